// A decoded square, as `comparison/planes/square.py` writes it.

import { clamp } from "../../canvas/geometry";
import type { Place, Rect } from "../../exact/plane";

export const NO_SENTENCE = -1;
export const OUTSIDE = "outside the cube"; // which is where there is none

export interface SquareData {
  side: number; // points along each side of the grid. The outermost lie on the edges
  runs: number[]; // an index of `texts`, then how often it repeats, and so on, from the lower left
  texts: string[];
  hues: (number | null)[]; // of each text, as are the next two
  shades: number[];
  valid: boolean[] | null; // null if nothing judges them
  rooms: [text: number, rect: Rect][]; // for labels, the largest first
  key: [words: string, hue: number][]; // the districts
  filled: number; // the share of the square that holds sentences
  validShare: number | null; // of that part
  alike: number | null; // the share of their words that neighbours have in common
}

const unpacked = new WeakMap<SquareData, Int32Array>();

/** The index of the text at each point of the grid, the lowest row first. */
export function cellsOf(data: SquareData): Int32Array {
  let cells = unpacked.get(data);
  if (!cells) {
    cells = new Int32Array(data.side ** 2);
    for (let i = 0, at = 0; i < data.runs.length; at += data.runs[i + 1], i += 2)
      cells.fill(data.runs[i], at, at + data.runs[i + 1]);
    unpacked.set(data, cells);
  }
  return cells;
}

/** A place's sentence, or null if it has none, and whether that is valid, if anything judges it. */
export type Reading = [text: string | null, isValid: boolean | null];

/** A place of the picture, in the units of a window on it. */
export const inWindow = ([left, right, bottom, top]: Rect, [x, y]: Place): Place => [
  (x - left) / (right - left),
  (y - bottom) / (top - bottom),
];

/** The index of the text at the point of the grid that is nearest to a place. */
export function textAt(data: SquareData, place: Place): number {
  const [column, row] = place.map((x) => Math.round(clamp(x) * (data.side - 1)));
  return cellsOf(data)[row * data.side + column];
}

/** What was decoded there. */
export function nearestReading(data: SquareData, place: Place): Reading {
  const text = textAt(data, place);
  return [data.texts[text] ?? null, data.valid?.[text] ?? null];
}

/** One space's square with what is said of it, as `comparison/planes/panels.py` writes it. */
export interface PlanePanel {
  square: SquareData;
  facts: [name: string, figure: string, value: number][];
  lost: [letter: string, copy: string][]; // those of the three sentences that do not come back
  wrong: string; // what a sentence that is not valid is called
}

export interface PlanesData {
  kind: "planes";
  sentences: string[]; // three, or none where the spaces are seen whole
  spaces: { name: string; colour: string; panel: PlanePanel | null }[];
  models?: string; // their name on the app's server, which then gives the panels
}
