import { useState } from "preact/hooks";
import type { Tool } from "../canvas/gestures";
import { MAX_DIM } from "../exact/decimals";
import { quoted, Refusal } from "../text/refusal";
import { defaultSpec, setDim } from "../view/moves";
import { dimOf, isByAnswer, MEASURE_TABS, type Offer, offerOf, type Panel } from "../view/view";
import { useViewer } from "./context";
import { Field } from "./Field";
import { Gallery } from "./Gallery";
import { ButtonGroup, type Layout, Select } from "./inputs";
import { PanelButton, Undo } from "./map-controls";
import { changeModel } from "./Prompt";
import { SearchBox } from "./SearchBox";
import { Share } from "./Share";

const TOOLS: [Tool, string, string][] = [
  ["line", "Line", "Drag to draw a straight line, and read the sentences on it"],
  ["freehand", "Freehand", "Drag to draw any path"],
  ["move", "Pan", "Drag to move the map. The right mouse button always does."],
];

export function Toolbar({ tool, onTool }: { tool: Tool; onTool(tool: Tool): void }) {
  const { store, view, offers } = useViewer();
  const typeDim = (text: string) =>
    store.request(async (now, ask) => {
      if (/^\s*\d{1,9}\s*$/.test(text)) return setDim(now, ask, Number(text));
      throw new Refusal(
        `The dimension must be a whole number from 1 to ${MAX_DIM}, not ${quoted(text)}.`,
      );
    });

  return (
    <div class="toolbar">
      <SearchBox />
      <ModelSelect label="Model" among={offers.filter(({ gallery }) => !gallery)} />
      <Gallery />
      <Field
        label="d"
        inputMode="numeric"
        title={`The cube's number of axes, from 1 to ${MAX_DIM}`}
        value={String(dimOf(view))}
        onCommit={typeDim}
      />
      <ButtonGroup label="Drawing tool" value={tool} options={TOOLS} onChange={onTool} />
      <PanelButton
        tabs={[isByAnswer(view) ? "answers" : "measure", ...Object.keys(MEASURE_TABS)] as Panel[]}
        title="How likely some words are, what the model answers, and two maps side by side"
      >
        Measure
      </PanelButton>
      <Undo />
      <Share isWholeMap />
      <PanelButton tabs={["settings"]} title="Axes, colour, reshaping and pins">
        More
      </PanelButton>
    </div>
  );
}

type ModelSelectProps = { label: string; among: readonly Offer[]; layout?: Layout };

/** A menu of models. It shows the chosen one while that is still loading. */
export function ModelSelect({ among, ...select }: ModelSelectProps) {
  const { mover, view, offers } = useViewer();
  const [coming, setComing] = useState<string>();
  const { name } = view.model;
  const names = new Set([...among.map((offer) => offer.name), name]);
  const options = [...names].map((each) => [each, offerOf(offers, each).title ?? each] as const);

  async function choose(chosen: string): Promise<void> {
    mover.cancel(); // nothing that waits for the old model may hold up the new one
    setComing(chosen);
    if (chosen !== name) await changeModel(mover, defaultSpec(offerOf(offers, chosen)));
    setComing((now) => (now === chosen ? undefined : now));
  }

  return <Select {...select} value={coming ?? name} options={options} onChange={choose} />;
}
