// How two models differ. Each may be in another engine, so this is put together from what each says
// of itself. `areas/contrast.py` is the reference, and explains.

import { clipped, ofASum } from "../engine/areas/intervals";
import { type Interval, sum } from "../engine/areas/walk";
import type { Ask, Beginning, Entry, ModelSpec } from "../engine/questions";

const ROWS = 30;
const EXPLAINS = 0.75; // a prefix is left out of the table if one box inside has this much of its change
const ROUNDING = 1e-9;

export interface Row extends Beginning {
  odds: readonly Interval[]; // under the first model and under the second
}

export interface Contrast {
  rows: Row[];
  distance: number;
  interval: Interval;
  isAtLeast: boolean; // a recording gives proven bounds, and the distance is the lower one
}

type RowOf = (text: Beginning) => Row;

export async function contrast(ask: Ask, models: readonly ModelSpec[]): Promise<Contrast> {
  const abouts = await Promise.all(models.map((model) => ask(model, { kind: "about" })));
  const [count, samples] = abouts.some(({ isSlow }) => isSlow) ? [40, 24] : [300, 200];
  const hasGaps = abouts.some(({ recording }) => recording);
  const [first, second] = await Promise.all(
    models.map((model, side) =>
      ask(model, { kind: "outline", count, samples: side || hasGaps ? 0 : samples }),
    ),
  );
  const outlines = [first.entries, second.entries];
  const rowOf = await weighed(ask, models, [...outlines.flat(), ...first.samples]);
  const wholes = outlines.flat().filter(({ isWhole }) => isWhole);
  const listed = new Set(wholes.map(rowOf));
  const overAll = (value: (a: number, b: number) => number) =>
    sum([...listed].map(({ odds: [a, b] }) => value(a[0], b[0])));
  const low = Math.max(...outlines.map((entries, side) => excess(entries, rowOf, side)));
  const high = Math.max(1 - overAll(Math.min), low);
  const hasSubwords = abouts.some(({ unit }) => unit === "token");
  const rows = changedMost(outlines, rowOf, hasSubwords ? insideAWord(outlines, rowOf) : []);
  if (hasGaps) return { rows, distance: low, interval: [low, high], isAtLeast: true };

  const beyond = (a: number, b: number) => Math.max(a - b, 0);
  const [exact, rest] = [overAll(beyond), 1 - overAll((a) => a)];
  const others = first.samples.map(rowOf).filter((row) => !listed.has(row) && row.odds[0][0]);
  const terms = others.map(({ odds: [[a], [b]] }) => ((rest / others.length) * beyond(a, b)) / a);
  const ends =
    rest < ROUNDING ? [sum(terms), sum(terms)] : ofASum(terms, rest / Math.max(others.length, 1));
  const [distance, least, most] = [sum(terms), ...ends].map((x) => clipped(exact + x, 0, high));
  return { rows, distance, interval: [least, most], isAtLeast: false };
}

/** Ask both models about all the texts. Equal texts get the very same row. */
async function weighed(ask: Ask, models: readonly ModelSpec[], all: Beginning[]): Promise<RowOf> {
  const keyOf = ({ text, ends }: Beginning) => `${Number(ends)}${text}`;
  const texts = [
    ...new Map(all.map(({ text, ends }) => [keyOf({ text, ends }), { text, ends }])).values(),
  ];
  const answers = await Promise.all(models.map((model) => ask(model, { kind: "odds", texts })));
  const rows = new Map(
    texts.map((text, i) => [keyOf(text), { ...text, odds: answers.map((odds) => odds[i]) }]),
  );
  return (text) => rows.get(keyOf(text)) as Row;
}

/** The most that one side surely gives to a set of boxes beyond what the other can give it. */
function excess(entries: readonly Entry[], rowOf: RowOf, side: number): number {
  const inside = new Float64Array(entries.length + 1); // the whole square's is first
  for (let i = entries.length - 1; i >= 0; i--) {
    const { odds } = rowOf(entries[i]);
    inside[entries[i].parent + 1] += Math.max(odds[side][0] - odds[1 - side][1], inside[i + 1]);
  }
  return Math.min(inside[0], 1);
}

/** Each box that lies in another, with that other and the side whose outline has them. */
const nested = (outlines: Entry[][], rowOf: RowOf) =>
  outlines.flatMap((entries, side) =>
    entries
      .filter(({ parent }) => parent >= 0)
      .map((entry) => ({ inner: rowOf(entry), outer: rowOf(entries[entry.parent]), side })),
  );

/** Prefixes that mostly go on with more of their word. "Em …" would seem to include "Emma". */
function insideAWord(outlines: Entry[][], rowOf: RowOf): Row[] {
  const balance = new Map<Row, number>();
  for (const { inner, outer, side } of nested(outlines, rowOf)) {
    const isOneWord = /^[\p{L}\p{N}]{2}/u.test(inner.text.slice(outer.text.length - 1));
    balance.set(outer, (balance.get(outer) ?? 0) + inner.odds[side][0] * (isOneWord ? 1 : -1));
  }
  return [...balance].filter(([, more]) => more > 0).map(([row]) => row);
}

/** The least that a change can be: upward if positive. */
export const changeIn = ({ odds: [a, b] }: Row): number =>
  Math.max(b[0] - a[1], 0) - Math.max(a[0] - b[1], 0);

function changedMost(outlines: Entry[][], rowOf: RowOf, leftOut: Row[]): Row[] {
  const explained = nested(outlines, rowOf)
    .filter(({ inner, outer }) => changeIn(inner) / changeIn(outer) >= EXPLAINS)
    .map(({ outer }) => outer);
  const unwanted = new Set([...leftOut, ...explained]);
  return [...new Set(outlines.flat().map(rowOf))]
    .filter((row) => Math.abs(changeIn(row)) > ROUNDING && !unwanted.has(row))
    .sort((a, b) => Math.abs(changeIn(b)) - Math.abs(changeIn(a)))
    .slice(0, ROWS);
}
