// How two models differ. Each may be in another engine, so this is put together from what each says
// of itself. `probabilities/contrast.py` is the reference, and explains.

import { sum } from "../engine/collections";
import { clipped, narrowed, ofASum } from "../engine/probabilities/confidence";
import { leastDistance } from "../engine/probabilities/parts";
import { keyOf } from "../engine/probabilities/spellings";
import type { Ask, Beginning, Entry, Interval, ModelSpec } from "../engine/questions";

const ROWS = 30;
const EXPLAINS = 0.75; // a prefix is left out of the table if one box inside has this much of its change
const ROUNDING = 1e-9;
const LITTLE = 0.001; // an area of cut-off texts that is not worth a remark

export interface Row extends Beginning {
  odds: readonly Interval[]; // under the first model and under the second
}

export interface Contrast {
  rows: Row[];
  distance: number;
  interval: Interval;
  isAtLeast: boolean; // a model with gaps gives proven bounds, and the distance is the lower one
  isCutShort: boolean; // some of the texts that were compared are cut off
}

type RowOf = (text: Beginning) => Row;

export async function contrast(ask: Ask, models: readonly ModelSpec[]): Promise<Contrast> {
  const abouts = await Promise.all(models.map((model) => ask(model, { kind: "about" })));
  const [count, samples] = abouts.some(({ isSlow }) => isSlow) ? [40, 24] : [300, 200];
  const hasGaps = abouts.some((about) => about.hasGaps);
  const [first, second] = await Promise.all(
    models.map((model, side) =>
      ask(model, { kind: "outline", count, samples: side || hasGaps ? 0 : samples }),
    ),
  );
  const outlines = [first.entries, second.entries];
  const rowOf = await lookUp(ask, models, [...outlines.flat(), ...first.samples]);
  const [ours, theirs] = outlines.map((each) => each.filter(({ isWhole }) => isWhole).map(rowOf));
  const cutOff = [ours, theirs].flatMap((each, i) => each.map((x) => (x.ends ? 0 : x.odds[i][0])));
  const isCutShort = sum(cutOff) > LITTLE || first.samples.some(({ ends }) => !ends);
  const listed = new Set([...ours, ...theirs.filter(({ ends }) => ends)]);
  const byLookUp = first.hasOneSpelling && second.hasOneSpelling ? outlines : [];
  const low = Math.max(
    leastDistance([first.parts, second.parts]),
    ...byLookUp.map((entries, side) => excess(entries, rowOf, side)),
  );
  const high = Math.max(1 - sum([...listed].map(({ odds: [a, b] }) => Math.min(a[0], b[0]))), low);
  const hasSubwords = abouts.some(({ unit }) => unit === "token");
  const rows = changedMost(outlines, rowOf, hasSubwords ? insideAWord(outlines, rowOf) : []);
  if (hasGaps) return { rows, distance: low, interval: [low, high], isAtLeast: true, isCutShort };
  const others = first.samples.map(rowOf).filter((row) => !listed.has(row));
  const [distance, ends] = estimated([...listed], others);
  const interval = narrowed(ends, low, high);
  return { rows, distance: clipped(distance, ...interval), interval, isAtLeast: false, isCutShort };
}

/** The distance and its interval, from the listed texts and a sample of the first's others. */
function estimated(listed: Row[], others: Row[]): [number, Interval] {
  const [surely, possibly] = [1, 0].map((end) =>
    sum(listed.map(({ odds: [a, b] }) => Math.max(a[0] - b[end], 0))),
  );
  const rest = 1 - sum(listed.map(({ odds: [a] }) => a[0]));
  if (rest < ROUNDING) return [surely, [surely, possibly]];
  const each = rest / Math.max(others.length, 1);
  const terms = (end: number, unknown: number) =>
    others.map(({ odds: [a, b] }) => (a[0] ? each * Math.max(1 - b[end] / a[0], 0) : unknown));
  const [lows, highs] = [terms(1, 0), terms(0, each)];
  return [surely + sum(lows), [surely + ofASum(lows, each)[0], possibly + ofASum(highs, each)[1]]];
}

/** Ask both models for all the texts' probabilities. Equal texts get the very same row. */
async function lookUp(ask: Ask, models: readonly ModelSpec[], all: Beginning[]): Promise<RowOf> {
  const texts = [
    ...new Map(all.map(({ text, ends }) => [keyOf({ text, ends }), { text, ends }])).values(),
  ];
  const answers = await Promise.all(
    models.map((model) => ask(model, { kind: "probabilities", texts })),
  );
  const rows = new Map(
    texts.map((text, i) => [keyOf(text), { ...text, odds: answers.map((odds) => odds[i]) }]),
  );
  return (text) => rows.get(keyOf(text)) as Row;
}

/** A lower bound on the distance: the most by which one side surely exceeds the other. */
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

/** The change in a row's probability that is certain. It is positive for a gain. */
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
