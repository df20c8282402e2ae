// The table of `models/kinds/counts.py`: a token's weight is how many sentences go on with it.

import { END, type State } from "../coding/prefixes";
import { toSteps } from "../coding/weights";
import { appendTo } from "../collections";

export type Counts = [tokens: number[], count: number][];

/** The state after `length` tokens. It holds the counted sentences that start with them. */
export function startCounts(
  counts: Counts,
  table: Float64Array,
  temperature: number,
  length = 0,
): State {
  const groups = new Map<number, Counts>();
  for (const entry of counts) appendTo(groups, entry[0][length] ?? END, entry);
  const tokens = [...groups.keys()];
  let sums = Float64Array.from(groups.values(), (group) => group.reduce((n, [, m]) => n + m, 0));
  if (temperature !== 1) {
    const logits = sums.map((sum) => Math.log(sum) / temperature);
    sums = Float64Array.from(toSteps(logits, table), (step) => table[step]);
  }
  return {
    only: tokens.length === 1 ? tokens[0] : undefined,
    rest: counts.length === 1 ? counts[0][0].slice(length) : undefined,
    bytes: 8 * counts.length + 100 * groups.size,
    next: (token) => startCounts(groups.get(token) ?? [], table, temperature, length + 1),
    weigh(weights) {
      weights.fill(0);
      for (const [i, token] of tokens.entries()) weights[token] = sums[i];
    },
  };
}
