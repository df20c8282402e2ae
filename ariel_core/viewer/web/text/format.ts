// Numbers and sentences as the page shows them.

import type { Beginning, Ending } from "../engine/questions";

export const EMPTY_LABEL = "⟨empty⟩";

export const UNEXPLORED = "⟨…⟩";
const HALF_A_CHARACTER = "◌";

/** Replace an engine's escapes, for invisible characters and for bytes that make none, by signs. */
const withoutBytes = (text: string): string =>
  text
    .replaceAll("\\x0a", "\n")
    .replaceAll("\\x09", "⇥")
    .replace(/(\\x[0189a-f][0-9a-f]|\\x7f)+/g, HALF_A_CHARACTER);

export const shown = (sentence: string): string =>
  withoutBytes(sentence).replaceAll("\n", " ↵ ") || EMPTY_LABEL;

export const shownPrefix = ({ text, ends }: Beginning): string =>
  ends ? shown(text) : `${shown(text)} …`;

/** A token's label, as the page shows it: without any space that a word brings along. */
export const shownToken = (label: string): string =>
  withoutBytes(label.trimStart()).replaceAll("\n", "↵");

export const grouped = (n: number): string => n.toLocaleString("en-US");

export const count = (n: number, noun: string): string =>
  `${grouped(n)} ${noun}${n === 1 ? "" : "s"}`;

const significant = (x: number, digits: number): number => Number(x.toPrecision(digits));

/** 2^-bits in writing, even where a float would be zero: "0.25", or "8.7 × 10⁻⁶⁰³". */
export function powerOfTen(bits: number): string {
  if (bits < 10) return String(significant(2 ** -bits, 3));
  const logarithm = -bits * Math.log10(2);
  const [digits, carry] = (10 ** (logarithm - Math.floor(logarithm))).toExponential(1).split("e");
  const power = String(-Math.floor(logarithm) - Number(carry));
  return `${digits} × 10⁻${[...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("")}`;
}

/** A text's probability in words. If it has an `ending`, that is of all texts that begin so. */
export function describeProbability(bits: number, ending?: Ending): string {
  const probability = `probability ${powerOfTen(bits)}`;
  if (ending === "cut off")
    return `cut off at the length limit: all that begins so has ${probability}`;
  if (ending) return `unexplored from here on: this part has ${probability}`;
  return `${probability} · ${bits.toFixed(1)} bits`;
}

/** A few bits, which are never rounded to none. */
export const inBits = (bits: number): string =>
  `${bits > 0 && bits < 0.005 ? "<0.01" : Number(bits.toFixed(2))} ${bits === 1 ? "bit" : "bits"}`;

export const MOST_BITS_FOR_A_PERCENTAGE = 13; // a label gives no percentage below about 0.01%

/** A share as a percentage, which never rounds to 0% or 100%. */
export function percent(exact: number): string {
  const share = significant(exact, 10); // a sum of floats may stray a little
  if (share > 0 && share < 1e-4) return "<0.01%";
  if (share > 0.999 && share < 1) return ">99.9%";
  return `${significant(100 * share, share < 0.1 ? 2 : 3)}%`;
}

/** A range such as "25% to 50%", or one figure if the two ends are written alike. */
export const percentRange = (ends: readonly number[]): string =>
  [...new Set(ends.map(percent))].join(" to ");

/** Join items as "a", "a and b", or "a, b and c". */
export const listed = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);
