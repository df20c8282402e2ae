// The map with all its controls. A click never changes the layout; the panel opens only when it is
// asked for, or when a line has been drawn.

import { useMemo, useState } from "preact/hooks";
import type { Tool } from "../canvas/gestures";
import { lineMarks, pinMarks } from "../canvas/marks";
import { Pane } from "../canvas/Pane";
import { decimalText } from "../exact/decimals";
import type { Path } from "../exact/path";
import { AnswersPanel, useChart } from "../measure/AnswersPanel";
import { ContrastPanel } from "../measure/ContrastPanel";
import { MeasurePanel } from "../measure/MeasurePanel";
import { Pair, PairHeadline, useContrast } from "../measure/Pair";
import { isHub, panelOf, pathOf } from "../view/view";
import { useAbout, useAnswer, useReading, useViewer } from "./context";
import { Headline, isTouch } from "./Headline";
import { LinePanel } from "./LinePanel";
import { CaptionRow, RecordingRow, titleOf } from "./MapTitle";
import { Notices } from "./map-controls";
import { PointPanel } from "./PointPanel";
import { PromptRow } from "./Prompt";
import { SettingsPanel } from "./SettingsPanel";
import { SidePanel } from "./SidePanel";
import { Toolbar } from "./Toolbar";

export function WholeMap() {
  const { view, offers } = useViewer();
  const { model, plane, point, pins, line, other } = view;
  const [tool, setTool] = useState<Tool>(isTouch() ? "move" : "line");
  const [about, reading, contrast] = [useAbout(model), useReading(model, point), useContrast()];

  const path = useMemo(() => pathOf(view), [line, line && !("ends" in line) && plane]);
  const question = useMemo(() => path && questionOf(path), [path]);
  const { answer: crossing, isWaiting } = useAnswer(model, question);
  const marks = useMemo(
    () => [...lineMarks(path, crossing), ...pinMarks(view)],
    [path, crossing, pins],
  );
  const hasPromptRow = isHub(offers, model.name) || model.prompt !== "";
  const [tab, chart] = [panelOf(view), useChart()];
  const pane = { marks, tool, answers: chart.painting, isWaiting: isWaiting || !chart.isDone };

  return (
    <>
      <Toolbar tool={tool} onTool={setTool} />
      <CaptionRow />
      {about?.recording && !other && <RecordingRow origin={about.recording} />}
      {hasPromptRow && <PromptRow />}
      {other ? (
        <PairHeadline {...contrast} />
      ) : (
        <Headline reading={reading} tool={tool} isByAnswer={Boolean(chart.painting)} />
      )}
      <div class="body">
        {other ? (
          <Pair {...pane} />
        ) : (
          <Pane {...pane} view={view} reading={reading} title={titleOf(model, about)}>
            <Notices />
          </Pane>
        )}
        <SidePanel>
          {tab === "point" && <PointPanel point={point} reading={reading.recent} />}
          {tab === "line" && <LinePanel crossing={crossing} />}
          {tab === "settings" && <SettingsPanel offersPrompt={!hasPromptRow} />}
          {tab === "measure" && <MeasurePanel />}
          {tab === "answers" && <AnswersPanel {...chart} />}
          {tab === "contrast" && <ContrastPanel contrast={contrast.result} />}
        </SidePanel>
      </div>
    </>
  );
}

/** The question of which sentences a path crosses. */
const questionOf = ({ corners, lengths }: Path) =>
  ({ kind: "path", corners: corners.map((corner) => corner.map(decimalText)), lengths }) as const;
