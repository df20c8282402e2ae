// The axes in plain words.

import type { About, Reading } from "../engine/questions";
import { decimalText, shorten } from "../exact/decimals";
import { Fraction } from "../exact/fraction";
import type { Range } from "../exact/range";
import { powerOfTen, shownToken } from "../text/format";

export const SIDES = ["across", "up"];

export interface Caption {
  title: string; // across: word 4, now “foldable”
  detail: string; // axis 3 · showing 0.016 of it
  low: string;
  high: string;
}

/** What the cut at this place decides, and what it gives in a reading. */
export function decision(place: number, about: About, reading?: Reading): string {
  const cut = reading?.cuts[place];
  // A spelled word takes several cuts, and from there on they no longer count words.
  const isSpelling = reading?.cuts.slice(0, place + 1).some(({ label }) => /^‹.+›$/.test(label));
  const what = `${isSpelling ? "token" : about.unit} ${place + 1}`;
  if (cut) return `${what}, now “${shownToken(cut.label)}”`;
  return reading?.cuts.at(-1)?.label === "⟨end⟩" ? `${what}, after this sentence's end` : what;
}

/** An axis decides every d-th token. Name the first of those on which the view is undecided. */
export function caption(
  side: number,
  axis: number,
  dim: number,
  range: Range,
  shared: number,
  about: About,
  reading?: Reading,
): Caption {
  const turns = (cuts: number) => Math.max(0, Math.ceil((cuts - axis) / dim));
  const lastTurn = reading ? Math.max(turns(reading.cuts.length) - 1, 0) : Infinity;
  const place = axis + dim * Math.min(turns(shared), lastTurn);
  const others =
    dim < 12
      ? ` decides ${about.unit}s ${axis + 1}, ${axis + 1 + dim}, ${axis + 1 + 2 * dim} …`
      : "";
  const bits = -range.width.log2();
  const zoom = bits > 1e-9 ? ` · showing ${powerOfTen(bits)} of it` : "";
  const brief = (end: Fraction) => {
    const digits = decimalText(shorten(end, range.width.over(new Fraction(200))));
    return digits.length <= 12 ? digits : `${digits.slice(0, 5)}…${digits.slice(-5)}`;
  };
  const title = `${SIDES[side]}: ${decision(place, about, reading)}`;
  return {
    title,
    detail: `axis ${axis}${others}${zoom}`,
    low: brief(range.low),
    high: brief(range.high),
  };
}
