// Numbers and sentences as the page shows them.

export const EMPTY_LABEL = "⟨empty⟩";

export const shown = (sentence: string): string => sentence.replaceAll("\n", " ↵ ") || EMPTY_LABEL;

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

export const odds = (bits: number): string =>
  `probability ${powerOfTen(bits)} · ${bits.toFixed(1)} bits`;

/** A share that never rounds to all or nothing. */
export function percent(share: number): string {
  if (share < 1e-4) return "<0.01%";
  if (share > 0.999 && share < 1) return ">99.9%";
  return `${significant(100 * share, share < 0.1 ? 2 : 3)}%`;
}

/** "a", "a and b", or "a, b and c". */
export const listed = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);
