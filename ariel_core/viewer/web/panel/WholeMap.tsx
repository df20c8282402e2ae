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
import { Asking } from "./Asking";
import { type Query, useAbout, useAnswer, useReading, useViewer } from "./context";
import { Field } from "./Field";
import { Headline, isTouch } from "./Headline";
import { ButtonGroup } from "./inputs";
import { LinePanel } from "./LinePanel";
import { CaptionRow, RecordingRow, titleOf } from "./MapTitle";
import { ModelSelect, useModels } from "./ModelSelect";
import { Notices } from "./map-controls";
import { PointPanel } from "./PointPanel";
import { PromptRow } from "./Prompt";
import { SearchBox } from "./SearchBox";
import { SettingsPanel } from "./SettingsPanel";
import { SidePanel } from "./SidePanel";
import { Toolbar } from "./Toolbar";

const TOOLS: [Tool, string, string][] = [
  ["line", "Line", "Drag to draw a straight line, and read the sentences on it"],
  ["freehand", "Freehand", "Drag to draw any path"],
  ["move", "Pan", "Drag to move the map. The right mouse button always does."],
];

export function WholeMap({ asking }: { asking?: Query | null }) {
  const { view, offers } = useViewer();
  const { model, plane, point, pins, line, other } = view;
  const [tool, setTool] = useState<Tool>(isTouch() ? "move" : "line");
  const [typed, setTyped] = useState<Partial<Query>>();
  const [query, models] = [asking && { ...asking, ...typed }, useModels()];
  const change = (part: Partial<Query>) => setTyped((now) => ({ ...now, ...part }));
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
      <Toolbar>
        {query ? <Asking query={query} onChange={change} /> : <SearchBox />}
        {!query && <ModelSelect label="Model" {...models} />}
      </Toolbar>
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
          {(tab === "line" || tab === "settings") && (
            <>
              <h3>What a drag does</h3>
              <ButtonGroup label="Drawing tool" value={tool} options={TOOLS} onChange={setTool} />
            </>
          )}
          {tab === "settings" && query && (
            <Field
              layout="setting"
              label="Reply's tokens"
              inputMode="numeric"
              value={query.length}
              onCommit={(length) => change({ length })}
            />
          )}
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
