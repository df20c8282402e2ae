import type { ComponentChildren } from "preact";
import { isByAnswer, MEASURE_TABS, type Panel } from "../view/view";
import { useViewer } from "./context";
import { PanelButton, Undo } from "./map-controls";
import { Share } from "./Share";

/** The row above the map. Its `children` are a text box and a menu of models. */
export function Toolbar({ children }: { children: ComponentChildren }) {
  const { view } = useViewer();
  return (
    <div class="toolbar">
      {children}
      <PanelButton
        tabs={[isByAnswer(view) ? "answers" : "measure", ...Object.keys(MEASURE_TABS)] as Panel[]}
        title="How likely some words are, what the model answers, and two maps side by side"
      >
        Measure
      </PanelButton>
      <Undo />
      <Share isWholeMap />
      <PanelButton tabs={["settings"]} title="What a drag does, axes, colour, reshaping and pins">
        More
      </PanelButton>
    </div>
  );
}
