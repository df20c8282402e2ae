// A recording's cuts as a language model. `models/recorded` is the reference, and explains.

import { gunzipSync } from "fflate";
import type { Tensors } from "./lstm";
import { readArrays } from "./package";
import type { State } from "./prefixes";
import { isPlain, type Shaping } from "./shaping";
import { toSteps } from "./weights";

/** The recorded tokens are odd. The even ones stand for the gaps between their slabs. */
export const isGap = (token: number): boolean => token % 2 === 0;

const sum = (values: Float64Array): number => values.reduce((a, b) => a + b, 0);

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
  root: RecordedCut;
  end: number;
  ids: Float64Array; // for entry i, which is token 2i + 1, the recorded model's own number
  pieces: Uint8Array[];
}

/** The state after a prefix that was opened. */
export interface RecordedState extends State {
  readonly cut: RecordedCut;
  readonly shaping: Shaping;
  readonly known: readonly number[]; // the explored tokens, with any that the map has cut away
}

/** Python has checked the file, as it does whenever a recording is loaded. */
export function readRecording(packed: Uint8Array): Recording {
  const { tensors, bytes } = readArrays(gunzipSync(packed));
  const runs = (name: keyof Tensors) => {
    let at = 0;
    return (length: number) => {
      at += length;
      return tensors[name].subarray(at - length, at);
    };
  };
  const [tokens, weights, gaps, corrections] = ["tokens", "weights", "gaps", "corrections"].map(
    runs,
  );
  const [tailWeights, tailCounts] = ["tail_weights", "tail_counts"].map(runs);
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
  let at = 0;
  const pieces = Array.from(tensors.piece_lengths, (length) => {
    at += length;
    return bytes.pieces.subarray(at - length, at);
  });
  return { root: cuts[0], end: tensors.end[0], ids: tensors.ids, pieces };
}

/** The cut after some tokens, if they were opened. */
export const cutAfter = (cut: RecordedCut | undefined, tokens: readonly number[]) =>
  tokens.reduce((before, token) => before?.after.get(token), cut);

/** The model whose first cut is `first`. */
export function replay(
  recording: Recording,
  first: RecordedCut | undefined,
  maxLength: number,
  table: Float64Array,
  shaping: Shaping,
): State {
  const { end } = recording;

  /** A prefix that was never opened is one whole gap, and after a gap the end marker takes all. */
  const only = (token: number): State => ({
    bytes: 0,
    explored: [],
    next: () => only(end),
    weigh: (row) => row.fill(0).fill(1, token, token + 1),
  });

  function at(cut: RecordedCut | undefined, length: number): State | RecordedState {
    if (!cut) return only(0);
    const { weights, gaps } = isPlain(shaping) ? cut : reshaped(cut, table, shaping);
    const isKnown = (token: number) =>
      length + 1 === maxLength || token === end || cut.after.has(token);
    return {
      cut,
      shaping,
      known: [...cut.tokens].filter(isKnown),
      bytes: 32 * weights.length,
      explored: [...cut.tokens].filter((token, i) => weights[i] > 0 && isKnown(token)),
      next: (token) => (isGap(token) ? only(end) : at(cut.after.get(token), length + 1)),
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
  return at(first, 0);
}

/** Each bin of the tail counts as so many equal tokens, and the gaps change in proportion. */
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
  const gaps = cut.gaps.map((gap) => Math.max(Math.floor(gap * growth), Number(gap * growth > 0)));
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
