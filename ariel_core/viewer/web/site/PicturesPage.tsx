// The stored pictures of Compare or of Interpolation. `viewer/stored_pictures.py` makes them.

import { useState } from "preact/hooks";
import type { Choices, FigureData } from "../figures/data";
import { Figure } from "../figures/Figure";
import { useAbortable } from "../panel/hooks";
import { Alert, Select } from "../panel/inputs";
import type { StoredPictures } from "./data";
import { fetched } from "./files";

interface Picture {
  finding?: string;
  caption?: string;
  figure: FigureData;
  curve?: FigureData;
  table?: string; // HTML, which Python has escaped
}

interface Props {
  stored: StoredPictures;
  choices: Choices;
  choose(change: Choices): void;
}

/**
 * The menus, and the file that the choices lead to. Each menu offers what is stored for the choices
 * before it, and is left out if that is nothing. A link may name an option by its label.
 */
function narrowed({ controls, pictures }: StoredPictures, choices: Choices) {
  let left = pictures;
  const menus = controls.map(({ name, label, labels = {}, usual }, i) => {
    const options = [...new Set(left.map((picture) => picture.choices[i]))];
    const isAsked = (text = "") => text && text.toLowerCase() === choices[name]?.toLowerCase();
    const asked = options.find((option) => isAsked(option) || isAsked(labels[option]));
    const value = asked ?? usual ?? options[0];
    left = left.filter((picture) => picture.choices[i] === value);
    const isStored = pictures.some(
      ({ choices: own }) => isAsked(own[i]) || isAsked(labels[own[i]]),
    );
    const missing = isStored ? "" : choices[name];
    return { name, label, labels, options, value, missing };
  });
  return { menus: menus.filter(({ value }) => value), file: left[0].file };
}

export function PicturesPage({ stored, choices, choose }: Props) {
  const { menus, file } = narrowed(stored, choices);
  const [loaded, setLoaded] = useState<{ file: string; picture?: Picture; problem?: string }>();
  useAbortable([file], (signal) => {
    fetched(file)
      .then(async (response) => ({ file, picture: await response.json() }))
      .catch((error) => ({ file, problem: error.message }))
      .then((result) => signal.aborted || setLoaded(result));
  });
  const { picture, problem } = loaded ?? {};
  const shared = { choices, choose, isDark: matchMedia("(prefers-color-scheme: dark)").matches };
  return (
    <div class="stored" aria-busy={loaded?.file !== file}>
      <div class="toolbar">
        <h1>{stored.title}</h1>
        {menus.map(({ name, label, labels, options, value }) => (
          <Select
            label={label}
            value={value}
            options={options.map((option) => [option, labels[option] ?? option])}
            onChange={(option) => choose({ [name]: option, pick: "", lasso: "" })}
          />
        ))}
      </div>
      {menus.map(
        ({ missing, labels, value }) =>
          missing && (
            <Alert>
              Only the app can show “{missing}”. This is “{labels[value] ?? value}”.
            </Alert>
          ),
      )}
      {problem && <Alert>{problem}</Alert>}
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
