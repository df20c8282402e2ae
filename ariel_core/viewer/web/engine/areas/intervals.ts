// 95% intervals for what is estimated from evenly spread samples.

import { type Interval, sum } from "./walk";

const Z = 1.959964;

/** Fay and Feuer's interval for the expectation of a sum, with the variance from differences. */
export function ofASum(terms: readonly number[], usualTerm: number): Interval {
  const [total, largest] = [sum(terms), terms.reduce((a, b) => Math.max(a, b), 0) || usualTerm];
  const variance = sum(terms.slice(1).map((term, i) => (term - terms[i]) ** 2)) / 2 + largest ** 2;
  return [gammaQuantile(total, variance, -Z), gammaQuantile(total + largest, variance, Z)];
}

function gammaQuantile(mean: number, variance: number, z: number): number {
  if (mean ** 2 === 0) return 0;
  const spread = variance / mean ** 2 / 9;
  return mean * Math.max(1 - spread + z * Math.sqrt(spread), 0) ** 3;
}

/** Wilson's interval. */
export function ofAShare(hits: number, n: number): Interval {
  const [centre, half] = [hits + Z ** 2 / 2, Z * Math.sqrt((hits * (n - hits)) / n + Z ** 2 / 4)];
  return [(centre - half) / (n + Z ** 2), (centre + half) / (n + Z ** 2)];
}

export const clipped = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);
