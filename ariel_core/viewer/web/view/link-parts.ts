// The parts of a link, each written and read exactly. `docs/formats.md` describes them.

import type { Point } from "../exact/box";
import { asPoint, coordinate, decimalText, MAX_DIM } from "../exact/decimals";
import type { Window } from "../exact/plane";
import { Range } from "../exact/range";
import { grouped } from "../text/format";
import { located, quoted, Refusal } from "../text/refusal";
import { MAX_CORNERS, type Stroke } from "./view";

export const MAX_LENGTH = 60_000; // characters; the server turns a request of 64 KB away

export function checkLength(query: URLSearchParams, subject: string, wayOut: string): void {
  if (String(query).length <= MAX_LENGTH) return;
  const limit = `the limit of ${grouped(MAX_LENGTH)} characters`;
  throw new Refusal(`${subject} longer than ${limit}. ${wayOut}`);
}

export const broken = (name: string): string => `The link's '${name}' is broken: `;

/** Read every value that a query gives for a name. More than `most` are refused. */
export function each<T>(query: URLSearchParams, name: string, read: (text: string) => T, most = 1) {
  return located(broken(name), () => {
    const texts = query.getAll(name);
    if (texts.length > most) throw new Refusal(`there are more than ${most} of it.`);
    return texts.map((text) => read(text));
  });
}

export const one = <T>(query: URLSearchParams, name: string, read: (text: string) => T) =>
  each(query, name, read).at(0);

export const only = (query: URLSearchParams, names: readonly string[]) =>
  new URLSearchParams([...query].filter(([name]) => names.includes(name)));

type Part = string | number | boolean | readonly string[] | null | undefined;

/** Write the parts that have a value. A list repeats its name, and `true` is written as 1. */
export function queryOf(parts: Record<string, Part>): URLSearchParams {
  const texts = (part: Part) => [part === true ? 1 : part || []].flat().map(String);
  const pairs = Object.entries(parts).map(([name, part]) => texts(part).map((x) => [name, x]));
  return new URLSearchParams(pairs.flat());
}

export function integers(text: string, count?: number): number[] {
  const parts = text.split("_");
  if (parts.length !== (count ?? parts.length) || !parts.every((part) => /^\d{1,5}$/.test(part))) {
    const expected = count === 1 ? "a whole number" : `${count ?? "a row of"} whole numbers`;
    throw new Refusal(`${quoted(text)} is not ${expected} below 100,000.`);
  }
  return parts.map(Number);
}

export const writeWindow = (window: Window): string =>
  window.flatMap(({ low, high }) => [decimalText(low), decimalText(high)]).join("_");

export function readWindow(text: string): Window {
  const ends = text.split("_").map(coordinate);
  if (ends.length !== 4 || !ends[0].isBelow(ends[1]) || !ends[2].isBelow(ends[3])) {
    throw new Refusal("a window is four numbers: left below right, then bottom below top.");
  }
  return [new Range(ends[0], ends[1]), new Range(ends[2], ends[3])];
}

/** Write a point, with a run of equal coordinates only once, as in "0.5x12". */
export function writePoint(point: Point): string {
  const runs: [string, number][] = [];
  for (const text of point.map(decimalText)) {
    const last = runs.at(-1);
    if (last?.[0] === text) last[1]++;
    else runs.push([text, 1]);
  }
  return runs.map(([text, times]) => (times > 1 ? `${text}x${times}` : text)).join("_");
}

export function readPoint(text: string, dim: number): Point {
  const values: string[] = [];
  for (const run of text.split("_")) {
    const [value, ...rest] = run.split("x");
    const [times] = rest.length ? integers(rest.join("x"), 1) : [1];
    if (values.length + times > MAX_DIM) {
      throw new Refusal(`a point has ${dim} coordinates, and this has over ${MAX_DIM}.`);
    }
    values.push(...Array.from({ length: times }, () => value));
  }
  return asPoint(values, dim);
}

export const writeStroke = ({ size, corners }: Stroke): string =>
  [size, ...corners].flat().join("_");

export function readStroke(text: string, window?: Window): Stroke {
  const [width, height, ...numbers] = integers(text);
  if (!window) throw new Refusal("'drawn', the window that it was drawn in, is missing.");
  const count = numbers.length / 2;
  if (!width || !height || !Number.isInteger(count) || count < 2 || count > MAX_CORNERS) {
    throw new Refusal(`a stroke is a canvas size and then from 2 to ${MAX_CORNERS} corners.`);
  }
  const corners = Array.from({ length: count }, (_, i) => numbers.slice(2 * i, 2 * i + 2));
  return { window, size: [width, height], corners };
}

export function readAxes(text: string, dim: number): number[] {
  const axes = integers(text, Math.min(dim, 2));
  if (Math.max(...axes) < dim && axes[0] !== axes[1]) return axes;
  throw new Refusal(`the axes must differ, and be from 0 to ${dim - 1}.`);
}

export function readNumber(text: string): number {
  if (/^\d{1,10}(\.\d{0,20})?(e-\d{1,3})?$/.test(text)) return Number(text);
  throw new Refusal(`${quoted(text)} is not a number.`);
}

export function readChoice<T extends string>(text: string, choices: readonly T[]): T {
  const choice = choices.find((name) => name === text);
  if (choice) return choice;
  throw new Refusal(`${quoted(text)} is not one of ${choices.join(", ")}.`);
}
