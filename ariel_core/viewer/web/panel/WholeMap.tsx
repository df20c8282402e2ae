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
import { type Query, useAnswer, useReading, useViewer } from "./context";
import { Headline, isTouch } from "./Headline";
import { ButtonGroup, Field } from "./inputs";
import { LinePanel } from "./LinePanel";
import { MapTitle, titlePartsOf } from "./MapTitle";
import { Notices } from "./map-controls";
import { PointPanel } from "./PointPanel";
import { PromptField, PromptNote } from "./Prompt";
import { SettingsPanel } from "./SettingsPanel";
import { SidePanel } from "./SidePanel";
import { Toolbar } from "./Toolbar";

const TOOLS: [Tool, string, string][] = [
  ["line", "Line", "Drag to draw a straight line, and read the sentences on it"],
  ["freehand", "Freehand", "Drag to draw any path"],
  ["move", "Pan", "Drag to move the map. The right mouse button always does."],
];

export function WholeMap() {
  const { view, offers, asking, about } = useViewer();
  const { model, plane, point, pins, line, other } = view;
  const [tool, setTool] = useState<Tool>(isTouch() ? "move" : "line");
  const [typed, setTyped] = useState<Partial<Query>>();
  const query = asking ? { ...asking, ...typed } : undefined;
  const change = (part: Partial<Query>) => setTyped({ ...typed, ...part });
  const [reading, contrast, chart] = [useReading(model, point), useContrast(), useChart()];

  const path = useMemo(() => pathOf(view), [line, line && !("ends" in line) && plane]);
  const question = useMemo(() => path && questionOf(path), [path]);
  const { answer: crossing, isWaiting } = useAnswer(model, question);
  const marks = useMemo(
    () => [...lineMarks(path, crossing), ...pinMarks(view)],
    [path, crossing, pins],
  );
  const hasPromptRow = !other && (isHub(offers, model.name) || model.prompt !== "");
  const pane = { marks, tool, answers: chart.painting, isWaiting: isWaiting || !chart.isDone };

  const tools = (
    <div class="field">
      <span>On a drag</span>
      <ButtonGroup label="Drawing tool" value={tool} options={TOOLS} onChange={setTool} />
    </div>
  );
  const setLength = (length: string) => change({ length });
  const length = query && (
    <Field label="Reply's tokens" value={query.length} onCommit={setLength} />
  );
  const tab = panelOf(view);
  const tabs = {
    point: <PointPanel reading={reading.recent} />,
    line: [tools, <LinePanel crossing={crossing} />],
    settings: [tools, length, <SettingsPanel offersPrompt={!hasPromptRow} />],
    measure: <MeasurePanel />,
    answers: <AnswersPanel {...chart} />,
    contrast: <ContrastPanel contrast={contrast.result} />,
  };

  return (
    <>
      <div class="controls">
        <Toolbar query={query} onQuery={change} />
        <MapTitle />
        {hasPromptRow && (
          <div class="row note">
            <PromptField />
            <PromptNote />
          </div>
        )}
        {other && <PairHeadline {...contrast} />}
        {!other && <Headline reading={reading} tool={tool} isByAnswer={Boolean(chart.painting)} />}
      </div>
      <div class="body">
        {other ? (
          <Pair {...pane} />
        ) : (
          <Pane
            {...pane}
            view={view}
            reading={reading}
            title={titlePartsOf(model, about).join(" · ")}
          >
            <Notices />
          </Pane>
        )}
        {tab !== "closed" && <SidePanel tab={tab}>{tabs[tab]}</SidePanel>}
      </div>
    </>
  );
}

/** The question of which sentences a path crosses. */
const questionOf = ({ corners, lengths }: Path) =>
  ({ kind: "path", corners: corners.map((corner) => corner.map(decimalText)), lengths }) as const;
