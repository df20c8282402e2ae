// Two maps side by side. A text that is pointed at or chosen in one is found in the other.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Pane, type PaneProps } from "../canvas/Pane";
import { type Interval, type ModelSpec, modelKey, type Named } from "../engine/questions";
import { bitsOf, cutCube, holds, type Point, shortCentre, slabsOf } from "../exact/box";
import { OnMap, type Task, useAbout, useReading, useTask, useViewer } from "../panel/context";
import { Button } from "../panel/inputs";
import { titlePartsOf } from "../panel/MapTitle";
import { Notices, PanelButton, ReadingStatus } from "../panel/map-controls";
import { percent, percentRange, shown } from "../text/format";
import { unlessRefused } from "../text/refusal";
import { visit } from "../view/moves";
import { secondMover, swapped } from "../view/pair";
import { dimOf, modelsOf, offerOf } from "../view/view";
import { type Contrast, contrast } from "./contrast";

/** Gives its children the second map as their `view`, and makes their moves on that map. */
export function OnTheSecondMap({ children }: { children: ComponentChildren }) {
  const { view, store } = useViewer();
  return <OnMap {...{ view: swapped(view), mover: secondMover(store), children }} />;
}

export function useContrast(): Task<Contrast> {
  const models = modelsOf(useViewer().view);
  return useTask(models.length > 1 ? String(models.map(modelKey)) : null, async function* (ask) {
    yield await contrast(ask, models);
  });
}

/** The line above a pair: the total variation distance between its maps. */
export function PairHeadline({ result, problem, isDone }: Task<Contrast>) {
  const [low, high] = result?.interval.map((end) => end.toFixed(2)) ?? [];
  let figure = problem ?? "being measured…";
  if (result && low === high) figure = low;
  else if (result?.isAtLeast) figure = `at least ${low}, and at most ${high}`;
  else if (result) figure = `${result.distance.toFixed(2)} (95% interval ${low} to ${high})`;
  return (
    <div class="headline">
      <p class="introduction" aria-busy={!isDone}>
        <b>
          Total variation{result?.isCutShort && " up to the length limit"}: {figure}.
        </b>{" "}
        <span class="aside">
          0 is the same, and 1 is nothing in common. Point at a text to find it in the other map.
        </span>
      </p>
      <PanelButton tab="contrast">What changed</PanelButton>
    </div>
  );
}

export function Pair({ marks, tool, ...both }: Omit<PaneProps, "view">) {
  const { view } = useViewer();
  const [hover, setHover] = useState<{ side: number; text?: Named }>();
  const chosen = [view, swapped(view)].map(({ model, point }) => useReading(model, point).answer);
  const propsOf = (side: number) => ({
    ...both,
    wanted: (hover?.side === 1 - side && hover.text) || chosen[1 - side],
    onHover: (text?: Named) =>
      setHover((now) => (text || now?.side === side ? { side, text } : now)),
  });
  return (
    <div class="pair">
      <Side {...propsOf(0)} marks={marks} tool={tool}>
        <Notices />
      </Side>
      <OnTheSecondMap>
        <Side {...propsOf(1)} isSecond />
      </OnTheSecondMap>
    </div>
  );
}

/** One map of a pair. It shows the `wanted` text of the other in place of its own chosen point. */
function Side({ wanted, ...pane }: Omit<PaneProps, "view"> & { wanted?: Named }) {
  const { mover, view } = useViewer();
  const { model, plane, window } = view;
  const { result: twin, isDone } = useTwin(model, dimOf(view), wanted);
  const point = wanted ? (twin?.point ?? null) : view.point;
  const reading = useReading(model, point);
  const isOutOfSight =
    wanted && point && !plane.axes.every((axis, i) => holds(window[i], point[axis]));
  const tag = pane.isSecond ? "B" : "A";
  const title = useTitle(model, view.other?.model ?? model);
  const bits = reading.answer && bitsOf(slabsOf(reading.answer));
  const go = () => point && mover.request((now, ask) => visit(now, ask, point));
  return (
    <section class="staged" aria-label={`Map ${tag}`}>
      <p class="title" dir="auto">
        <span class="tag">{tag}</span> {title}
      </p>
      <div class="headline">
        {wanted && twin && !twin.point ? (
          <output class="introduction">
            <b dir="auto">{shown(wanted.text)}</b> {whyMissing(twin.odds)}
          </output>
        ) : (
          <ReadingStatus {...reading} />
        )}
        {bits !== undefined && <span class="odds">{percent(2 ** -bits)}</span>}
        {isOutOfSight && <Button onClick={go}>Go there</Button>}
      </div>
      <Pane
        {...pane}
        view={{ ...view, point }}
        reading={reading}
        title={`${tag}: ${title}`}
        isWaiting={pane.isWaiting || !isDone}
      />
    </section>
  );
}

/** A map's title, with what sets it apart from the other map first, since the end may be cut off. */
function useTitle(model: ModelSpec, other: ModelSpec): string {
  const { offers } = useViewer();
  const [own, theirs] = [model, other].map((each) =>
    titlePartsOf(each, useAbout(each), offerOf(offers, each.name).title ?? each.name),
  );
  return own.sort((a, b) => Number(theirs.includes(a)) - Number(theirs.includes(b))).join(" · ");
}

function whyMissing([low, high]: Interval): string {
  if (low) return `and all that begins so has ${percentRange([low, high])} here`;
  return high ? `is not explored here; it has at most ${percent(high)}` : "has no box here";
}

/** Find a text of the other map in this one: its probability, and any point of its box. */
function useTwin(model: ModelSpec, dim: number, wanted?: Named) {
  const isText = wanted && wanted.ending !== "unexplored";
  const key = isText ? JSON.stringify([modelKey(model), wanted.text, wanted.ending]) : null;
  return useTask<{ odds: Interval; point?: Point }>(key, async function* (ask) {
    const [text, ends] = [wanted?.text ?? "", !wanted?.ending];
    const [odds] = await ask(model, { kind: "probabilities", texts: [{ text, ends }] });
    const slabs = odds[0]
      ? await ask(model, { kind: "find", text, literal: true }).catch(unlessRefused)
      : undefined;
    yield { odds, point: slabs && shortCentre(cutCube(slabs, dim)) };
  });
}
