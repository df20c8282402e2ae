// Logits as integer weights, by the recipe of `coding/weights.py` and with Python's own table.

import type { Shaping } from "./shaping";

const GRID = 64; // steps to a nat
const PIVOT = 2 ** 52 / GRID; // from here up, floats are 1 / GRID apart

/**
 * For each logit, its place in the table of exp: its distance from the largest, in steps of the
 * grid. Adding the pivot rounds to the grid, with ties to even.
 */
export function toSteps(logits: Float64Array, table: Float64Array): Uint16Array {
  let largest = -Infinity;
  for (let i = 0; i < logits.length; i++) if (logits[i] > largest) largest = logits[i];
  const steps = new Uint16Array(logits.length);
  for (let i = 0; i < logits.length; i++) {
    steps[i] = Math.min((largest - logits[i] + PIVOT - PIVOT) * GRID, table.length - 1);
  }
  return steps;
}

/** Top-k, top-p and min-p keep the weights above `lightest`, and the first `ties` that equal it. */
export interface Truncation {
  lightest: number;
  ties: number;
}

/** Keep the k heaviest, of those the fewest that hold the share p, and of those all near the top. */
export function truncation(
  weights: Float64Array,
  { top_k: k, top_p: p, min_p }: Shaping,
): Truncation {
  const ranked = weights
    .slice()
    .sort()
    .reverse()
    .subarray(0, k ?? weights.length);
  let kept = ranked.length;
  if (p < 1) {
    const total = ranked.reduce((sum, weight) => sum + weight);
    kept = 1;
    for (let sum = ranked[0]; sum / total < p; kept++) sum += ranked[kept];
  }
  while (ranked[kept - 1] / ranked[0] < min_p) kept--;
  const lightest = ranked[kept - 1];
  return { lightest, ties: kept - ranked.indexOf(lightest) };
}

export function truncate(weights: Float64Array, { lightest, ties }: Truncation): void {
  let room = ties;
  for (let i = 0; i < weights.length; i++) {
    if (weights[i] < lightest || (weights[i] === lightest && room-- <= 0)) weights[i] = 0;
  }
}
