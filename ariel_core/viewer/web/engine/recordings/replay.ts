// A recording's cuts as a language model. `recordings/replay.py` and `recordings/cuts.py` explain.

import { gunzipSync } from "fflate";
import { type RecordingCard, readArrays } from "../browser-file";
import type { State } from "../coding/prefixes";
import { isPlain, type Shaping } from "../coding/shaping";
import { toSteps } from "../coding/weights";
import { sum } from "../collections";

/** The recorded tokens are odd. The even ones stand for the gaps between their slabs. */
export const isGap = (token: number): boolean => token % 2 === 0;

export interface RecordedCut {
  tokens: Float64Array;
  weights: Float64Array;
  gaps: Float64Array; // the weight before each slab, and after the last
  corrections: Float64Array;
  tailWeights: Float64Array;
  tailCounts: Float64Array;
  total: number;
  after: Map<number, RecordedCut>; // by token, the cuts that were opened next
}

export interface Recording {
  card: RecordingCard;
  root: RecordedCut;
  end: number;
  ids: Float64Array; // for entry i, which is token 2i + 1, the recorded model's own number
  pieces: Uint8Array[];
}

/** Read a file of cuts. Python has checked it, as it does whenever a recording is loaded. */
export function readRecording(packed: Uint8Array, card: RecordingCard): Recording {
  const { tensors, bytes } = readArrays(gunzipSync(packed));
  const names = ["tokens", "weights", "gaps", "corrections", "tail_weights", "tail_counts"];
  const [tokens, weights, gaps, corrections, tailWeights, tailCounts] = names.map((name) =>
    reader(tensors[name]),
  );
  const cuts = Array.from(tensors.slab_counts, (slabs, row): RecordedCut => {
    const widths = { weights: weights(slabs), gaps: gaps(slabs + 1) };
    return {
      ...widths,
      tokens: tokens(slabs),
      corrections: corrections(slabs),
      tailWeights: tailWeights(tensors.bin_counts[row]),
      tailCounts: tailCounts(tensors.bin_counts[row]),
      total: sum(widths.weights) + sum(widths.gaps),
      after: new Map(),
    };
  });
  for (const [i, parent] of tensors.parents.entries()) {
    cuts[parent].after.set(tensors.last_tokens[i], cuts[i + 1]);
  }
  const pieces = Array.from(tensors.piece_lengths, reader(bytes.pieces));
  return { card, root: cuts[0], end: tensors.end[0], ids: tensors.ids, pieces };
}

/** Return a function that gives the next so many items of an array. */
function reader<T>(array: { subarray(start: number, stop: number): T }): (length: number) => T {
  let at = 0;
  return (length) => {
    at += length;
    return array.subarray(at - length, at);
  };
}

/** The cut after some tokens, if they were opened. */
export const cutAfter = (cut: RecordedCut | undefined, tokens: readonly number[]) =>
  tokens.reduce((before, token) => before?.after.get(token), cut);

/** The model's state at a cut. A prefix that was never opened is one whole gap. */
export function replay(
  cut: RecordedCut | undefined,
  end: number,
  table: Float64Array,
  shaping: Shaping,
): State {
  if (!cut) return forced(0, end);
  const { weights, gaps } = isPlain(shaping) ? cut : reshaped(cut, table, shaping);
  return {
    bytes: 32 * weights.length,
    next: (token) =>
      isGap(token) ? forced(end, end) : replay(cut.after.get(token), end, table, shaping),
    weigh(row) {
      row.fill(0);
      for (let i = 0; i < weights.length; i++) {
        row[cut.tokens[i] - 1] = gaps[i];
        row[cut.tokens[i]] = weights[i];
      }
      row[row.length - 1] = gaps[weights.length];
    },
  };
}

/** A state in which one token takes all, and after it the end marker. */
const forced = (token: number, end: number): State => ({
  bytes: 0,
  next: () => forced(end, end),
  weigh: (row) => row.fill(0).fill(1, token, token + 1),
});

/** A cut's widths under a reshaping. The gaps grow or shrink as the tail's bins do in all. */
function reshaped(cut: RecordedCut, table: Float64Array, shaping: Shaping) {
  const kept = cut.tokens.length;
  let weights = Float64Array.of(...cut.weights, ...cut.tailWeights);
  const counts = Float64Array.of(...cut.weights.map(() => 1), ...cut.tailCounts);
  if (shaping.temperature !== 1) {
    const logits = weights.map(
      (weight, i) => (Math.log(weight) + (cut.corrections[i] ?? 0)) / shaping.temperature,
    );
    weights = Float64Array.from(toSteps(logits, table), (step) => table[step]);
  }
  const sums = survivors(weights, counts, shaping).map((count, i) => count * weights[i]);
  const growth = sum(sums.subarray(kept)) / Math.max(sum(cut.gaps), 1);
  const gaps = cut.gaps.map((gap) => (gap * growth ? Math.max(Math.floor(gap * growth), 1) : 0));
  return { weights: sums.subarray(0, kept), gaps };
}

/** How many tokens of each weight are left by top-k, top-p and min-p. */
function survivors(weights: Float64Array, counts: Float64Array, { top_k, top_p, min_p }: Shaping) {
  const order = [...weights.keys()].sort((a, b) => weights[b] - weights[a]);
  const left = counts.slice();
  let room = top_k ?? Infinity;
  for (const i of order) {
    left[i] = Math.min(left[i], room);
    room -= left[i];
  }
  const total = sum(left.map((count, i) => count * weights[i]));
  let before = 0;
  for (const i of top_p < 1 ? order : []) {
    const needed = Math.max(Math.ceil((top_p * total - before) / weights[i]), 1);
    const isReached = before / total < top_p;
    before += left[i] * weights[i];
    left[i] = isReached ? Math.min(left[i], needed) : 0;
  }
  return left.map((count, i) => (weights[i] / weights[order[0]] < min_p ? 0 : count));
}
