// The table of `models/counts.py`: a token's weight is the number of sentences that go on with it.

import { END, type State } from "./prefixes";
import { toSteps } from "./weights";

export type Counts = [tokens: number[], count: number][];

interface CountedState extends State {
  readonly tokens: readonly number[]; // that can come next
}

/** The token that must come next in a table's state, if there is only one. */
export function onlyToken(state: State): number | undefined {
  const { tokens } = state as CountedState;
  return tokens.length === 1 ? tokens[0] : undefined;
}

/** The state after `length` tokens. It holds the counted sentences that start with them. */
export function startCounts(
  counts: Counts,
  table: Float64Array,
  temperature: number,
  length = 0,
): CountedState {
  const groups = new Map<number, Counts>();
  for (const entry of counts) {
    const token = entry[0][length] ?? END;
    const group = groups.get(token) ?? [];
    group.push(entry);
    groups.set(token, group);
  }
  const tokens = [...groups.keys()];
  let sums = Float64Array.from(groups.values(), (group) => group.reduce((n, [, m]) => n + m, 0));
  if (temperature !== 1) {
    const logits = sums.map((sum) => Math.log(sum) / temperature);
    sums = Float64Array.from(toSteps(logits, table), (step) => table[step]);
  }
  return {
    tokens,
    bytes: 8 * counts.length + 100 * groups.size,
    next: (token) => startCounts(groups.get(token) ?? [], table, temperature, length + 1),
    weigh(weights) {
      weights.fill(0);
      for (const [i, token] of tokens.entries()) weights[token] = sums[i];
    },
  };
}
