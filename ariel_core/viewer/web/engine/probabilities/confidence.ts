// 95% intervals for estimates from evenly spread samples, as in `probabilities/confidence.py`.

import { sum } from "../collections";
import type { Interval } from "../questions";

const Z = 1.959964;

/** What an interval needs to know of some terms, none of which is negative. */
export type Spread = { total: number; variance: number; largest: number };

/** Describe so many terms. Those that are not given are zero. */
export function spreadOf(terms: readonly number[], count: number): Spread {
  const [total, largest] = [sum(terms), terms.reduce((a, b) => Math.max(a, b), 0)];
  const mean = total / Math.max(count, 1);
  const variance = sum(terms.map((x) => (x - mean) ** 2)) + (count - terms.length) * mean ** 2;
  return { total, variance, largest };
}

export const ofASum = (terms: readonly number[], possibleTerm: number): Interval =>
  ofSums([spreadOf(terms, terms.length)], possibleTerm);

/** Fay and Feuer's interval for the expectation of a sum, allowing for one unseen term. */
export function ofSums(parts: readonly Spread[], possibleTerm: number): Interval {
  const [total, variance] = [sum(parts.map((x) => x.total)), sum(parts.map((x) => x.variance))];
  const largest = Math.max(...parts.map((x) => x.largest));
  const unseen = Math.max(largest, possibleTerm);
  return [
    gammaQuantile(total, variance + largest ** 2, -Z),
    gammaQuantile(total + unseen, variance + unseen ** 2, Z),
  ];
}

function gammaQuantile(mean: number, variance: number, z: number): number {
  if (mean ** 2 === 0) return 0;
  const spread = variance / mean ** 2 / 9;
  return mean * Math.max(1 - spread + z * Math.sqrt(spread), 0) ** 3;
}

/** Wilson's interval with the continuity correction. */
export function ofAShare(hits: number, n: number): Interval {
  const wilson = (k: number, z: number) =>
    (k + z ** 2 / 2 + z * Math.sqrt((k * (n - k)) / n + z ** 2 / 4)) / (n + z ** 2);
  return [hits ? wilson(hits - 0.5, -Z) : 0, hits < n ? wilson(hits + 0.5, Z) : 1];
}

/** The part of an interval within proven bounds, or those bounds if it lies outside them. */
export function narrowed(interval: Interval, low: number, high: number): Interval {
  const [first, last] = [Math.max(interval[0], low), Math.min(interval[1], high)];
  return first <= last ? [first, last] : [low, high];
}

export const clipped = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);
