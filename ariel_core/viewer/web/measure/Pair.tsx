// Two maps side by side. A text that is pointed at or chosen in one is found in the other.

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Pane, type PaneProps } from "../canvas/Pane";
import type { Snapshot } from "../canvas/picture";
import type { Interval } from "../engine/probabilities/walk";
import { type ModelSpec, modelKey, type Named } from "../engine/questions";
import { bitsOf, cutCube, holds, type Point, shortCentre } from "../exact/box";
import { useAbout, useReading, useViewer, ViewerContext } from "../panel/context";
import { ReadingStatus } from "../panel/controls";
import { titleOf } from "../panel/Recording";
import { percent, shown, span } from "../text/format";
import { unlessRefused } from "../text/refusal";
import { visit } from "../view/moves";
import { secondSide, swapped } from "../view/pair";
import { dimOf, modelsOf, type Offer, type View } from "../view/view";
import { type Contrast, contrast } from "./contrast";
import { type Rounds, useRounds } from "./rounds";

/** Every move that is made in here is one of the second map. */
export function OnTheSecondMap({ children }: { children: ComponentChildren }) {
  const viewer = useViewer();
  const mover = useMemo(() => secondSide(viewer.store), [viewer.store]);
  return <ViewerContext.Provider value={{ ...viewer, mover }}>{children}</ViewerContext.Provider>;
}

export const useContrast = (view: View): Rounds<Contrast> =>
  useRounds(view.other ? String(modelsOf(view).map(modelKey)) : null, async function* (ask) {
    yield await contrast(ask, modelsOf(view));
  });

/** The one figure for how far apart the two are. */
export function Distance({ result, problem, isDone }: Rounds<Contrast>) {
  const [low, high] = result?.interval.map((end) => end.toFixed(2)) ?? [];
  let figure = problem ?? "being measured…";
  if (result && low === high) figure = low;
  else if (result?.isAtLeast) figure = `at least ${low}, and at most ${high}`;
  else if (result) figure = `${result.distance.toFixed(2)} (95% interval ${low} to ${high})`;
  return (
    <p class="introduction" aria-busy={!isDone}>
      <b>
        Total variation{result?.isCutShort && " up to the length limit"}: {figure}.
      </b>{" "}
      <span class="aside">
        0 is the same, and 1 is nothing in common. Point at a text to find it in the other map.
      </span>
    </p>
  );
}

interface Props extends Pick<PaneProps, "marks" | "tool" | "children"> {
  view: View;
  offers: readonly Offer[];
  maps: (Snapshot | undefined)[];
}

export function Pair({ view, offers, maps, marks, tool, children }: Props) {
  const views = [view, swapped(view)];
  const [hover, setHover] = useState<{ side: number; text?: Named }>();
  const chosen = views.map(({ model, point }) => useReading(model, point).answer);
  const pointed = (side: number) => (hover?.side === side && hover.text) || undefined;
  const propsOf = (side: number) => ({
    view: views[side],
    offer: offers.find(({ name }) => name === views[side].model.name),
    isSecond: side === 1,
    wanted: pointed(1 - side) ?? chosen[1 - side],
    onHover: (text?: Named) =>
      setHover((now) => (text || now?.side === side ? { side, text } : now)),
    onSnapshot: (snapshot?: Snapshot) => {
      maps[side] = snapshot;
    },
  });
  return (
    <div class="pair">
      <Side {...propsOf(0)} marks={marks} tool={tool}>
        {children}
      </Side>
      <OnTheSecondMap>
        <Side {...propsOf(1)} marks={NO_MARKS} tool="move" />
      </OnTheSecondMap>
    </div>
  );
}

const NO_MARKS = [] as const;

function Side({ view, offer, wanted, ...pane }: PaneProps & { offer?: Offer; wanted?: Named }) {
  const { mover } = useViewer();
  const { model, plane, window } = view;
  const { result: twin, isDone } = useTwin(model, dimOf(view), wanted);
  const point = wanted ? (twin?.point ?? null) : view.point;
  const reading = useReading(model, point);
  const isOutOfSight = point && !plane.axes.every((axis, i) => holds(window[i], point[axis]));
  const [tag, about] = [pane.isSecond ? "B" : "A", useAbout(model)];
  const name = about?.recording || about?.caption?.title ? "" : (offer?.title ?? model.name);
  const title = [titleOf(model, about), name].filter(Boolean).join(" · ");
  const bits = reading.answer && bitsOf(reading.answer.cuts.map(({ slab }) => slab));
  return (
    <section class="staged" aria-label={`Map ${tag}`}>
      <p class="title" dir="auto">
        <span class="tag">{tag}</span> {title}
      </p>
      <div class="headline">
        {wanted && twin && !twin.point ? (
          <output class="missing">
            <bdi>{shown(wanted.text)}</bdi> {whyMissing(twin.odds)}
          </output>
        ) : (
          <ReadingStatus {...reading} />
        )}
        {bits !== undefined && <span class="odds">{percent(2 ** -bits)}</span>}
        {isOutOfSight && (
          <button type="button" onClick={() => mover.request((now, ask) => visit(now, ask, point))}>
            Go there
          </button>
        )}
      </div>
      <Pane
        {...pane}
        view={{ ...view, point }}
        reading={reading.answer}
        title={`${tag}: ${title}`}
        isWaiting={reading.isWaiting || !isDone}
      />
    </section>
  );
}

function whyMissing([low, high]: Interval): string {
  if (low) return `and all that begins so has ${span([low, high])} here`;
  return high ? `is not explored here; it has at most ${percent(high)}` : "has no box here";
}

/** A text of the other map, in this one. An unexplored part there is no text to look for. */
function useTwin(model: ModelSpec, dim: number, wanted?: Named) {
  const isText = wanted && wanted.ending !== "unexplored";
  const key = isText ? JSON.stringify([modelKey(model), wanted.text, wanted.ending]) : null;
  return useRounds<{ odds: Interval; point?: Point }>(key, async function* (ask) {
    const [text, ends] = [wanted?.text ?? "", !wanted?.ending];
    const [odds] = await ask(model, { kind: "odds", texts: [{ text, ends }] });
    const slabs = odds[0]
      ? await ask(model, { kind: "find", text, literal: true }).catch(unlessRefused)
      : undefined;
    yield { odds, point: slabs && shortCentre(cutCube(slabs, dim)) };
  });
}
