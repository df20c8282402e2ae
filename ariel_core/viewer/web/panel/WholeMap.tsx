// The map with all its controls. A click never changes the layout; the panel opens only when it is
// asked for, or when a line has been drawn.

import { useMemo, useRef, useState } from "preact/hooks";
import type { Tool } from "../canvas/gestures";
import { lineMarks, pinMarks } from "../canvas/marks";
import { Pane } from "../canvas/Pane";
import type { Snapshot } from "../canvas/picture";
import type { About, ModelSpec } from "../engine/questions";
import { describeShaping } from "../engine/shaping";
import { samePoint } from "../exact/box";
import { decimalText } from "../exact/decimals";
import { pin, unpin } from "../view/moves";
import { isHub, type Offer, type Panel, panelOf, pathOf, type View } from "../view/view";
import { useAbout, useAnswer, useReading, useViewer } from "./context";
import { MoveButton, Notices, Undo } from "./controls";
import { Headline, isTouch } from "./Headline";
import { LinePanel } from "./LinePanel";
import { PointPanel } from "./PointPanel";
import { PromptRow } from "./Prompt";
import { modelOf, promptOf, RecordingRow } from "./Recording";
import { Settings } from "./Settings";
import { Share } from "./Share";
import { SidePanel } from "./SidePanel";
import { Toolbar } from "./Toolbar";

/** For a saved picture, which has no other way to say what it is a map of. */
function titleOf(model: ModelSpec, about?: About): string {
  const origin = about?.recording;
  const made = origin ? [promptOf(origin), modelOf(origin), ...origin.options] : [];
  return [...made, model.prompt, describeShaping(model)].filter(Boolean).join(" · ");
}

export function WholeMap({ view, offers }: { view: View; offers: readonly Offer[] }) {
  const { store } = useViewer();
  const { model, plane, point, pins, line } = view;
  const [tool, setTool] = useState<Tool>(isTouch() ? "move" : "line");
  const tab = panelOf(view);
  const maps = useRef<(Snapshot | undefined)[]>([undefined]).current;

  const reading = useReading(model, point);
  const path = useMemo(() => pathOf(view), [line, line && !("ends" in line) && plane]);
  const along = useMemo(
    () =>
      path &&
      ({
        kind: "path",
        corners: path.corners.map((corner) => corner.map(decimalText)),
        lengths: path.lengths,
      } as const),
    [path],
  );
  const crossing = useAnswer(model, along);
  const marks = useMemo(
    () => [...lineMarks(path, crossing.answer), ...pinMarks(view)],
    [path, crossing.answer, pins],
  );
  const isPinned = point && pins.some((other) => samePoint(other, point));
  const [about, isLive] = [useAbout(model), isHub(offers, model.name)];
  const offer = offers.find(({ name }) => name === model.name);
  const hasPromptRow = isLive || model.prompt !== "";
  const toggle = (other: Panel) => store.showPanel(tab === other ? "closed" : other);

  return (
    <>
      <Toolbar view={view} offers={offers} tool={tool} onTool={setTool}>
        <Undo />
        <Share view={view} maps={maps} offer={offer} page={isLive ? "by a recording" : "at once"} />
        <button
          type="button"
          title="Axes, colour, reshaping and pins"
          aria-expanded={tab === "settings"}
          onClick={() => toggle("settings")}
        >
          More
        </button>
      </Toolbar>
      {about?.recording && <RecordingRow view={view} origin={about.recording} offer={offer} />}
      {hasPromptRow && <PromptRow model={model} isHub={isLive} />}
      <Headline {...{ view, about, reading, tool }} notice={offer?.gallery?.notice}>
        <button type="button" aria-expanded={tab === "point"} onClick={() => toggle("point")}>
          How it is decoded
        </button>
        <MoveButton move={(now) => (isPinned ? unpin(now, point) : pin(now))}>
          {isPinned ? "Unpin" : "Pin"}
        </MoveButton>
      </Headline>
      <div class="body">
        <Pane
          view={view}
          reading={reading.answer}
          marks={marks}
          tool={tool}
          title={titleOf(model, about)}
          isWaiting={reading.isWaiting || crossing.isWaiting}
          onSnapshot={(snapshot) => maps.fill(snapshot)}
        >
          <Notices />
        </Pane>
        <SidePanel tab={tab}>
          {tab === "point" && <PointPanel point={point} reading={reading.recent} />}
          {tab === "line" && <LinePanel view={view} crossing={crossing.answer} />}
          {tab === "settings" && <Settings view={view} offersPrompt={!hasPromptRow} />}
        </SidePanel>
      </div>
    </>
  );
}
