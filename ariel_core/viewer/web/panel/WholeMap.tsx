// The map with all its controls. A click never changes the layout; the panel opens only when it is
// asked for, or when a line has been drawn.

import { useMemo, useState } from "preact/hooks";
import type { Tool } from "../canvas/gestures";
import { lineMarks, pinMarks } from "../canvas/marks";
import { Pane } from "../canvas/Pane";
import type { Snapshot } from "../canvas/picture";
import { samePoint } from "../exact/box";
import { decimalText } from "../exact/decimals";
import { ContrastPanel } from "../measure/ContrastPanel";
import { LikeliestPanel } from "../measure/LikeliestPanel";
import { MeasurePanel } from "../measure/MeasurePanel";
import { Distance, Pair, useContrast } from "../measure/Pair";
import { pin, unpin } from "../view/moves";
import {
  isHub,
  MEASURING,
  modelsOf,
  type Offer,
  type Panel,
  panelOf,
  pathOf,
  type View,
} from "../view/view";
import { CaptionRow } from "./Caption";
import { useAbout, useAnswer, useReading, useViewer } from "./context";
import { MoveButton, Notices, Undo } from "./controls";
import { Headline, isTouch } from "./Headline";
import { LinePanel } from "./LinePanel";
import { PointPanel } from "./PointPanel";
import { PromptRow } from "./Prompt";
import { RecordingRow, titleOf } from "./Recording";
import { Settings } from "./Settings";
import { Share } from "./Share";
import { SidePanel } from "./SidePanel";
import { Toolbar } from "./Toolbar";

export function WholeMap({ view, offers }: { view: View; offers: readonly Offer[] }) {
  const { store } = useViewer();
  const { model, plane, point, pins, line, other } = view;
  const [tool, setTool] = useState<Tool>(isTouch() ? "move" : "line");
  const tab = panelOf(view);
  const maps = useMemo(() => modelsOf(view).map((): Snapshot | undefined => undefined), [!other]);
  const contrasted = useContrast(view);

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
  const used = offers.filter(({ name }) => modelsOf(view).some((each) => each.name === name));
  const hasLive = used.some(({ name }) => isHub(used, name));
  const hasPromptRow = isLive || model.prompt !== "";
  const isMeasuring = MEASURING.includes(tab);
  const toggle = (panel: Panel) => store.showPanel(tab === panel ? "closed" : panel);

  return (
    <>
      <Toolbar view={view} offers={offers} tool={tool} onTool={setTool}>
        <button
          type="button"
          title="How likely some words are, the likeliest texts, and two maps side by side"
          aria-expanded={isMeasuring}
          onClick={() => toggle(isMeasuring ? tab : "measure")}
        >
          Measure
        </button>
        <Undo />
        <Share
          view={view}
          maps={maps}
          offers={used}
          page={!hasLive ? "at once" : other ? undefined : "by a recording"}
        />
        <button
          type="button"
          title="Axes, colour, reshaping and pins"
          aria-expanded={tab === "settings"}
          onClick={() => toggle("settings")}
        >
          More
        </button>
      </Toolbar>
      <CaptionRow view={view} />
      {about?.recording && !other && (
        <RecordingRow view={view} origin={about.recording} offer={offer} />
      )}
      {hasPromptRow && <PromptRow model={model} isHub={isLive} />}
      {other ? (
        <div class="headline">
          <Distance {...contrasted} />
          <button
            type="button"
            aria-expanded={tab === "contrast"}
            onClick={() => toggle("contrast")}
          >
            What changed
          </button>
        </div>
      ) : (
        <Headline {...{ view, about, reading, tool }} notice={offer?.gallery?.notice}>
          <button type="button" aria-expanded={tab === "point"} onClick={() => toggle("point")}>
            How it is decoded
          </button>
          <MoveButton move={(now) => (isPinned ? unpin(now, point) : pin(now))}>
            {isPinned ? "Unpin" : "Pin"}
          </MoveButton>
        </Headline>
      )}
      <div class="body">
        {other ? (
          <Pair {...{ view, offers, maps, marks, tool }}>
            <Notices />
          </Pair>
        ) : (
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
        )}
        <SidePanel tab={tab}>
          {tab === "point" && <PointPanel point={point} reading={reading.recent} />}
          {tab === "line" && <LinePanel view={view} crossing={crossing.answer} />}
          {tab === "settings" && <Settings view={view} offersPrompt={!hasPromptRow} />}
          {tab === "measure" && <MeasurePanel view={view} />}
          {tab === "likeliest" && <LikeliestPanel view={view} />}
          {tab === "contrast" && <ContrastPanel view={view} offers={offers} found={contrasted} />}
        </SidePanel>
      </div>
    </>
  );
}
