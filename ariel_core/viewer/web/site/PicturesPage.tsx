// The stored pictures of Compare or of Interpolation. `viewer/stored_pictures.py` makes them.

import { useState } from "preact/hooks";
import type { FigureData, FigureProps } from "../figures/data";
import { Figure } from "../figures/Figure";
import { useAbortable } from "../panel/hooks";
import { Alert, Select } from "../panel/inputs";
import { fetched } from "./files";

interface Picture {
  finding?: string;
  caption?: string;
  figure: FigureData;
  curve?: FigureData;
  table?: string; // HTML, which Python has escaped
}

/** Stored pictures, each under its own choice for every one of the controls. */
export interface StoredPictures {
  title: string;
  controls: { name: string; label: string; labels?: Record<string, string>; usual?: string }[];
  pictures: { choices: string[]; file: string }[];
}

type Props = StoredPictures & Omit<FigureProps<never>, "data">;

/**
 * The menus, and the file that the choices lead to. Each menu offers what is stored for the choices
 * before it, and is left out if that is nothing. A link may name an option by its label.
 */
function narrowed({ controls, pictures, choices }: Props) {
  let left = pictures;
  const menus = controls.map(({ name, label, labels = {}, usual }, i) => {
    const options = [...new Set(left.map((picture) => picture.choices[i]))];
    const isAsked = (text = "") => text && text.toLowerCase() === choices[name]?.toLowerCase();
    const isNamed = (option: string) => isAsked(option) || isAsked(labels[option]);
    const value = options.find(isNamed) ?? usual ?? options[0];
    left = left.filter((picture) => picture.choices[i] === value);
    const isStored = pictures.some((picture) => isNamed(picture.choices[i]));
    const instead = `Only the app can show “${choices[name]}”. This is “${labels[value] ?? value}”.`;
    return { name, label, labels, options, value, problem: choices[name] && !isStored && instead };
  });
  return { menus: menus.filter(({ value }) => value), file: left[0].file };
}

export function PicturesPage(props: Props) {
  const [{ title, choices, choose, isDark }, { menus, file }] = [props, narrowed(props)];
  const [loaded, setLoaded] = useState<{ file: string; picture?: Picture; problem?: string }>();
  useAbortable([file], (signal) => {
    fetched(file)
      .then(async (response) => ({ file, picture: await response.json() }))
      .catch((error) => ({ file, problem: error.message }))
      .then((result) => signal.aborted || setLoaded(result));
  });
  const [picture, shared] = [loaded?.picture, { choices, choose, isDark }];
  return (
    <div class="stored" aria-busy={loaded?.file !== file}>
      <div class="toolbar">
        <h1>{title}</h1>
        {menus.map(({ name, label, labels, options, value }) => (
          <Select
            label={label}
            value={value}
            options={options.map((option) => [option, labels[option] ?? option])}
            onChange={(option) => choose({ [name]: option, pick: "", lasso: "" })}
          />
        ))}
      </div>
      {[...menus, loaded].map((each) => each?.problem && <Alert>{each.problem}</Alert>)}
      {picture && (
        <>
          {picture.finding && <p class="finding">{picture.finding}</p>}
          <div class="columns">
            {picture.curve && <Figure data={picture.curve} {...shared} />}
            <div class="figure">
              <Figure data={picture.figure} {...shared} />
            </div>
          </div>
          <p class="note">{picture.caption}</p>
          <div dangerouslySetInnerHTML={{ __html: picture.table ?? "" }} />
        </>
      )}
    </div>
  );
}
