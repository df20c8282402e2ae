// One or more maps that a page has set up. They move together, and read the same point.

import { useMemo } from "preact/hooks";
import { overlayMarks } from "../canvas/marks";
import { Pane } from "../canvas/Pane";
import type { Snapshot } from "../canvas/picture";
import { readWindow } from "../view/link-parts";
import type { Stage } from "../view/stage";
import type { View } from "../view/view";
import { useReading } from "./context";
import { MoveButton, Notices, ReadingStatus, Undo, Zoom } from "./controls";
import { Share } from "./Share";

interface Props {
  view: View;
  stage: Stage;
}

export function StagedMaps({ view, stage }: Props) {
  const home = (now: View) => ({ ...now, window: readWindow(stage.home) });
  const maps = useMemo(() => stage.panes.map((): Snapshot | undefined => undefined), [stage]);
  return (
    <>
      <div class="toolbar">
        <span class="note hint">Click to read, scroll to zoom, and drag to pan.</span>
        <Zoom />
        <MoveButton title="Back to the opening view" move={home}>
          Start
        </MoveButton>
        <Undo />
        <Share view={view} maps={maps} />
      </div>
      <div class="body">
        {stage.panes.map((pane, i) => (
          <Staged
            view={view}
            pane={pane}
            onSnapshot={(snapshot) => maps.fill(snapshot, i, i + 1)}
          />
        ))}
        <Notices />
      </div>
    </>
  );
}

type PaneProps = Omit<Props, "stage"> & {
  pane: Stage["panes"][number];
  onSnapshot: (snapshot?: Snapshot) => void;
};

function Staged({ view, pane, onSnapshot }: PaneProps) {
  const { model, title, overlays, isFaded } = pane;
  const reading = useReading(model, view.point);
  // For a moment after the page has changed its cube, the view is still that of the old one.
  const marks = useMemo(
    () =>
      overlayMarks(overlays).filter(({ points }) => points[0].length === view.plane.anchor.length),
    [overlays, view.plane],
  );
  return (
    <section class="staged" aria-label={title || undefined}>
      <div class="headline">
        {title && <b class="name">{title}</b>}
        <ReadingStatus {...reading} />
      </div>
      <Pane
        view={{ ...view, model }}
        reading={reading.answer}
        marks={marks}
        tool="move"
        title={title}
        isFaded={isFaded}
        isWaiting={reading.isWaiting}
        onSnapshot={onSnapshot}
      />
    </section>
  );
}
