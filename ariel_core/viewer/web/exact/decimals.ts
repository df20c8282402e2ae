// Points as people write them: exact decimals in, exact decimals out. As in `coding/points.py`.

import { count, grouped } from "../text/format";
import { located, quoted, Refusal } from "../text/refusal";
import type { Point } from "./box";
import { bitLength, Fraction, ONE, ZERO } from "./fraction";

export const MAX_DIM = 1024;
const MAX_DIGITS = 20_000;

export function checkDim(dim: number): number {
  if (Number.isInteger(dim) && dim >= 1 && dim <= MAX_DIM) return dim;
  throw new Refusal(`The dimension must be from 1 to ${MAX_DIM}, not ${quoted(String(dim))}.`);
}

/** A decimal from 0 to 1, such as "0.25" or "2.5e-1". */
export function coordinate(text: string): Fraction {
  const outside = () => new Refusal(`${quoted(text)} is not a number from 0 to 1.`);
  const parts = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text.trim());
  if (!parts) throw outside();
  const [, sign, whole, decimals = "", exponent = "0"] = parts;
  const places = decimals.length - Number(exponent);
  if (places < -MAX_DIGITS) throw outside();
  if (places > MAX_DIGITS) {
    throw new Refusal(`${quoted(text)} has more than ${grouped(MAX_DIGITS)} decimal places.`);
  }
  const [digits, power] = [BigInt(sign + whole + decimals), 10n ** BigInt(Math.abs(places))];
  const x = places < 0 ? new Fraction(digits * power) : new Fraction(digits, power);
  if (x.isBelow(ZERO) || ONE.isBelow(x)) throw outside();
  return x;
}

export function asPoint(texts: string[], dim = texts.length): Point {
  if (texts.length !== dim) {
    const needs = `so a point needs ${count(dim, "coordinate")}`;
    throw new Refusal(`The dimension is ${dim}, ${needs}; this one has ${texts.length}.`);
  }
  return texts.map((text, axis) => located(`On axis ${axis}, `, () => coordinate(text)));
}

/** The numbers of a typed row, such as "[0.5, 0.25]" or "0,5;0,25;". */
export function splitNumbers(row: string): string[] {
  const text = row
    .replace(/ +/g, " ")
    .replace(/(["']),\s*(?=["'])/g, "$1;") // quoted cells may hold decimal commas
    .replace(/["'\ufeff]/g, "")
    .trim()
    .replace(/^[[(]+|[\]),; \t]+$/g, "")
    .trim();
  const cells = text.split(/ *[;\t] *| +/);
  if (cells.length > 1 && cells.every((cell) => /^\d+(,\d+)?(e-?\d+)?$/i.test(cell))) {
    return cells.map((cell) => cell.replace(",", "."));
  }
  return text ? text.split(/\s*[,;]\s*|\s+/) : [];
}

const written = new WeakMap<Fraction, string>(); // a view is written out at every move

/** Every digit of a fraction that has a finite decimal form. */
export function decimalText(x: Fraction): string {
  let text = written.get(x);
  if (text === undefined) {
    const places = bitLength(x.bottom);
    const digits = String((x.top * 10n ** BigInt(places)) / x.bottom).padStart(places + 1, "0");
    let stop = digits.length;
    while (stop > 1 && digits[stop - 1] === "0") stop--;
    text = stop > 1 ? `${digits[0]}.${digits.slice(1, stop)}` : digits[0];
    written.set(x, text);
  }
  return text;
}

/** The decimal with the fewest places within `tolerance` of x. A tie rounds to even. */
export function shorten(x: Fraction, tolerance: Fraction): Fraction {
  const zeros = -(tolerance.log2() + 1) * Math.log10(2);
  for (let power = 10n ** BigInt(Math.max(0, Math.trunc(zeros) - 1)); ; power *= 10n) {
    const [down, rest] = [(x.top * power) / x.bottom, (x.top * power) % x.bottom];
    const isUp = 2n * rest > x.bottom || (2n * rest === x.bottom && down % 2n === 1n);
    const error = new Fraction(isUp ? x.bottom - rest : rest, x.bottom * power);
    if (!tolerance.isBelow(error)) return new Fraction(isUp ? down + 1n : down, power);
  }
}
