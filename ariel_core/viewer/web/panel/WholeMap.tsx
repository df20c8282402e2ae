// The map with all its controls. A click never changes the layout; the panel opens only when it is
// asked for, or when a line has been drawn.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Tool } from "../canvas/gestures";
import { lineMarks, pinMarks } from "../canvas/marks";
import { Pane } from "../canvas/Pane";
import type { Snapshot } from "../canvas/picture";
import { bitsOf, samePoint } from "../exact/box";
import { decimalText } from "../exact/decimals";
import { odds } from "../text/format";
import { pin, unpin } from "../view/moves";
import { dimOf, isHub, type Offer, pathOf, type View } from "../view/view";
import { useAnswer, useReading, useViewer } from "./context";
import { Notices, ReadingStatus, Undo } from "./controls";
import { LinePanel } from "./LinePanel";
import { PointPanel } from "./PointPanel";
import { PromptRow } from "./Prompt";
import { Settings } from "./Settings";
import { Share } from "./Share";
import { Toolbar } from "./Toolbar";

const TABS = { point: "Point", line: "Line", settings: "Settings and pins" };
type Tab = keyof typeof TABS;

const isTouch = (): boolean => matchMedia("(pointer: coarse)").matches;

/** The end of a prompt, to stand before its continuation. */
const lastWords = (prompt: string): string =>
  [...prompt].length > 30 ? `…${[...prompt].slice(-29).join("")}` : prompt;

export function WholeMap({ view, offers }: { view: View; offers: readonly Offer[] }) {
  const { store } = useViewer();
  const { model, plane, point, pins, line } = view;
  const [tool, setTool] = useState<Tool>(isTouch() ? "move" : "line");
  const [tab, setTab] = useState<Tab | null>(line && "line");
  useLayoutEffect(() => setTab((now) => (line ? "line" : now)), [line]);
  useLayoutEffect(
    () => setTab((now) => (now === "line" && !line && point ? "point" : now)),
    [point],
  );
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
  const hasPromptRow = isHub(offers, model.name) || model.prompt !== "";
  const toggle = (other: Tab) => setTab(tab === other ? null : other);

  return (
    <>
      <Toolbar view={view} offers={offers} tool={tool} onTool={setTool}>
        <Undo />
        <Share view={view} maps={maps} />
        <button
          type="button"
          title="Axes, colour, reshaping and pins"
          aria-expanded={tab === "settings"}
          onClick={() => toggle("settings")}
        >
          More
        </button>
      </Toolbar>
      {hasPromptRow && <PromptRow model={model} isHub={isHub(offers, model.name)} />}
      <div class="headline">
        {point && !model.chat && model.prompt && (
          <span class="odds" dir="auto">
            {lastWords(model.prompt)}
          </span>
        )}
        <ReadingStatus {...reading} />
        {point ? (
          <>
            <span class="odds">
              {reading.recent && odds(bitsOf(reading.recent.cuts.map(({ slab }) => slab)))}
            </span>
            <button type="button" aria-expanded={tab === "point"} onClick={() => toggle("point")}>
              How it is decoded
            </button>
            <button
              type="button"
              onClick={() => store.move((now) => (isPinned ? unpin(now, point) : pin(now)))}
            >
              {isPinned ? "Unpin" : "Pin"}
            </button>
          </>
        ) : (
          <Introduction view={view} tool={tool} />
        )}
      </div>
      <div class="body">
        <Pane
          view={view}
          reading={reading.answer}
          marks={marks}
          tool={tool}
          isWaiting={reading.isWaiting || crossing.isWaiting}
          onSnapshot={(snapshot) => maps.fill(snapshot)}
        >
          <Notices />
        </Pane>
        <aside hidden={!tab} aria-label="Panel">
          <div class="tabs" role="tablist">
            {(Object.keys(TABS) as Tab[]).map((id) => (
              <button
                type="button"
                role="tab"
                aria-selected={id === tab}
                onClick={() => setTab(id)}
              >
                {TABS[id]}
              </button>
            ))}
            <button
              type="button"
              class="close"
              aria-label="Close the panel"
              onClick={() => setTab(null)}
            >
              ×
            </button>
          </div>
          <div class="content" role="tabpanel" key={tab}>
            {tab === "point" && <PointPanel point={point} reading={reading.recent} />}
            {tab === "line" && <LinePanel view={view} crossing={crossing.answer} />}
            {tab === "settings" && <Settings view={view} offersPrompt={!hasPromptRow} />}
          </div>
        </aside>
      </div>
    </>
  );
}

function Introduction({ view, tool }: { view: View; tool: Tool }) {
  const { name, prompt, chat } = view.model;
  const whole = name.startsWith("questions") ? "question" : "sentence";
  const thing = chat ? "reply" : prompt ? "continuation" : whole;
  const what =
    dimOf(view) > 2
      ? `A slice through a cube in which every ${thing} owns a box.`
      : `Every ${thing} owns a box here, as large as it is likely.`;
  const drag = tool === "move" ? "drag to pan" : "drag a line";
  return (
    <p class="introduction">
      <b>{what}</b>{" "}
      {isTouch()
        ? "Tap to read, or pinch to zoom."
        : `Click to read, scroll to zoom, ${drag}, or start typing above.`}
    </p>
  );
}
