import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Tool } from "../canvas/gestures";
import type { ModelSpec } from "../engine/questions";
import { MAX_DIM } from "../exact/decimals";
import { quoted, Refusal } from "../text/refusal";
import { chosen, setDim, setModel } from "../view/moves";
import type { Mover } from "../view/store";
import { dimOf, type Offer, type View } from "../view/view";
import { useViewer } from "./context";
import { Field } from "./Field";
import { Gallery } from "./Gallery";
import { ButtonGroup, Select } from "./plain";
import { Search } from "./Search";

const TOOLS: [Tool, string, string][] = [
  ["line", "Line", "Drag to draw a straight line, and read the sentences on it"],
  ["freehand", "Freehand", "Drag to draw any path"],
  ["move", "Pan", "Drag to move the map. The right mouse button always does."],
];

interface Props {
  view: View;
  offers: readonly Offer[];
  tool: Tool;
  onTool: (tool: Tool) => void;
  children: ComponentChildren;
}

/** Move to the cube of another model or prompt, with the latest version of its borders. */
export const change = (mover: Mover, model: (now: ModelSpec) => ModelSpec) =>
  mover.request((now, ask) => setModel(now, ask, model({ ...now.model, borders: undefined })));

export function Toolbar({ view, offers, tool, onTool, children }: Props) {
  const { store } = useViewer();
  const [coming, setComing] = useState<Offer>();
  const { name } = view.model;
  const names = new Set([...offers.filter((each) => !each.gallery).map((each) => each.name), name]);
  const titleOf = (each: string) => offers.find((offer) => offer.name === each)?.title ?? each;
  const options = [...names].map((each) => [each, titleOf(each)] as const);

  async function choose(chosenName: string): Promise<void> {
    const offer = offers.find((other) => other.name === chosenName) ?? { name: chosenName };
    store.cancel(); // nothing that waits for the old model may hold up the new one
    setComing(offer);
    if (chosenName !== name) await change(store, () => chosen(offer));
    setComing((now) => (now === offer ? undefined : now));
  }

  const typeDim = (text: string) =>
    store.request(async (now, ask) => {
      if (/^\s*\d{1,9}\s*$/.test(text)) return setDim(now, ask, Number(text));
      throw new Refusal(
        `The dimension must be a whole number from 1 to ${MAX_DIM}, not ${quoted(text)}.`,
      );
    });

  return (
    <div class="toolbar">
      <Search view={view} />
      <Select label="Model" value={coming?.name ?? name} options={options} onChange={choose} />
      <Gallery view={view} offers={offers} />
      <span class="labelled">
        <Field
          id="dim"
          label="d"
          class="short"
          inputMode="numeric"
          title={`The cube's number of axes, from 1 to ${MAX_DIM}`}
          value={String(dimOf(view))}
          onCommit={typeDim}
        />
      </span>
      <ButtonGroup label="Drawing tool" value={tool} options={TOOLS} onChange={onTool} />
      {children}
    </div>
  );
}
