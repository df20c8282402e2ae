// One or more maps that a page has set up. They move together, and read the same point.

import { useMemo } from "preact/hooks";
import { Pane } from "../canvas/Pane";
import { asPoint } from "../exact/decimals";
import { readWindow } from "../view/link-parts";
import type { Stage } from "../view/stage";
import { dimOf, type View } from "../view/view";
import { useReading, useViewer } from "./context";
import { MoveButton, Notices, ReadingStatus, Undo, windowButtons, ZOOMS } from "./map-controls";
import { Share } from "./Share";

export function StagedMaps({ stage }: { stage: Stage }) {
  const home = (now: View) => ({ ...now, window: readWindow(stage.home) });
  return (
    <>
      <div class="controls toolbar">
        <span class="note hint">Click to read, scroll to zoom, and drag to pan.</span>
        {windowButtons(ZOOMS)}
        <MoveButton title="Back to the opening view" move={home}>
          Start
        </MoveButton>
        <Undo />
        <Share more={stage.shared} />
      </div>
      <div class="body">
        {stage.panes.map((pane) => (
          <StagedMap {...pane} />
        ))}
        <Notices />
      </div>
    </>
  );
}

function StagedMap({ model, title, overlays, isFaded }: Stage["panes"][number]) {
  const { view } = useViewer();
  const reading = useReading(model, view.point);
  // For a moment after the page has changed its cube, the view is still that of the old one.
  const marks = useMemo(() => {
    const fitting = overlays.filter(({ points }) => points[0].length === dimOf(view));
    return fitting.map((mark) => ({ ...mark, points: mark.points.map((x) => asPoint(x)) }));
  }, [overlays, dimOf(view)]);
  return (
    <section class="staged" aria-label={title || undefined}>
      <div class="headline">
        {title && <b class="name">{title}</b>}
        <ReadingStatus {...reading} />
      </div>
      <Pane view={{ ...view, model }} {...{ reading, marks, title, isFaded }} />
    </section>
  );
}
