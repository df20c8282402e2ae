// The axes in plain words.

import { useMemo } from "preact/hooks";
import type { About, Reading } from "../engine/questions";
import { decimalText, shorten } from "../exact/decimals";
import { Fraction } from "../exact/fraction";
import { isInWindow, isOnPlane, placeOf, pointAt, sameWindow, WHOLE } from "../exact/plane";
import { useAbout, useReading } from "../panel/context";
import { powerOfTen, shownToken, UNEXPLORED } from "../text/format";
import { dimOf, type View } from "../view/view";
import type { Layer } from "./layers";

export interface AxisCaption {
  title: string; // across: word 4, now “foldable”
  detail: string; // axis 3 · showing 0.016 of it
  low: string;
  high: string;
}

const END = "⟨end⟩";
export const SLOW_LOOK_AHEAD = 16; // tokens that a slow model decodes to name the axes

export function Axis({ side, caption }: { side: string; caption?: AxisCaption }) {
  return (
    <div class={`axis ${side}`}>
      <span>{caption?.low}</span>
      <span class="title">
        <b>{caption?.title}</b> <span>{caption?.detail}</span>
      </span>
      <span>{caption?.high}</span>
    </div>
  );
}

/** The axes' captions, with the words at the chosen point if it is in sight, or else the middle. */
export function useAxisCaptions(view: View, layer?: Layer, reading?: Reading): AxisCaption[] {
  const { model, plane, window, point } = view;
  const about = useAbout(model);
  const shared = layer?.scene.shared.length ?? 0;
  const isInSight = useMemo(
    () => point && isOnPlane(plane, point) && isInWindow(placeOf(plane, window, point)),
    [point, plane, window],
  );
  const middle = useMemo(() => {
    const isWholeCube = dimOf(view) <= 2 && layer && sameWindow(layer.window, WHOLE);
    return layer && !isInSight && !isWholeCube ? pointAt(plane, layer.window, [0.5, 0.5]) : null;
  }, [layer?.window, layer?.mapId, isInSight]);
  const length = about?.isSlow ? Math.max(shared + 2, SLOW_LOOK_AHEAD) : undefined;
  const { recent } = useReading(model, middle, length);
  const now = isInSight ? reading : recent;
  return useMemo(
    () => (about ? plane.axes.map((_, side) => captionOf(view, side, shared, about, now)) : []),
    [about, plane, window, shared, now],
  );
}

/** What a cut decides and what it gives in a reading, such as: word 4, now “foldable”. */
export function describeCut(index: number, about: About, reading?: Reading): string {
  const cut = reading?.cuts[index];
  // A spelled word takes several cuts, and from there on they no longer count words.
  const isSpelling = reading?.cuts.slice(0, index + 1).some(({ label }) => /^‹.+›$/.test(label));
  const what = `${isSpelling ? "token" : about.unit} ${index + 1}`;
  // The coder closes an unexplored or cut-off text with an end marker that the model never gave.
  const isGiven = cut && ![UNEXPLORED, END].includes(cut.label);
  if (reading?.ending && !isGiven) return `${what}, ${reading.ending} here`;
  if (cut) return `${what}, now “${shownToken(cut.label)}”`;
  return reading?.cuts.at(-1)?.label === END ? `${what}, after this sentence's end` : what;
}

/** Caption an axis. It decides every d-th token, and is named for the first not `shared`. */
function captionOf(view: View, side: number, shared: number, about: About, reading?: Reading) {
  const [axis, range, dim] = [view.plane.axes[side], view.window[side], dimOf(view)];
  const turns = (cuts: number) => Math.max(0, Math.ceil((cuts - axis) / dim));
  const lastTurn = reading ? Math.max(turns(reading.cuts.length) - 1, 0) : Infinity;
  const cut = describeCut(axis + dim * Math.min(turns(shared), lastTurn), about, reading);
  const decided = [0, 1, 2].map((turn) => axis + 1 + turn * dim).join(", ");
  const others = dim < 12 ? ` decides ${about.unit}s ${decided} …` : "";
  const bits = -range.width.log2();
  const zoom = bits > 1e-9 ? ` · showing ${powerOfTen(bits)} of it` : "";
  const [low, high] = [range.low, range.high].map((end) => {
    const digits = decimalText(shorten(end, range.width.over(new Fraction(200))));
    return digits.length <= 12 ? digits : `${digits.slice(0, 5)}…${digits.slice(-5)}`;
  });
  return {
    title: `${side ? "up" : "across"}: ${cut}`,
    detail: `axis ${axis}${others}${zoom}`,
    low,
    high,
  };
}
