// A temperature for a model that has only weights, as `temper` in `coding/shaping.py`.

import type { State } from "./prefixes";
import { toSteps } from "./weights";

const NO_SLAB = 0xffff;

/** Weights to the power 1 / temperature. No slab is lost, and none is made. */
export function tempered(state: State, size: number, table: Float64Array, by: number): State {
  if (by === 1) return state;
  const plain = new Float64Array(size);
  state.weigh(plain);
  const logits = plain.map((weight) => Math.log(weight) / by);
  const steps = toSteps(logits, table).map((step, token) => (plain[token] ? step : NO_SLAB));
  return replayed(state, steps, table, by);
}

/** This is a function of its own so that its closure, which is cached, holds only the steps. */
const replayed = (state: State, steps: Uint16Array, table: Float64Array, by: number): State => ({
  bytes: state.bytes + steps.byteLength,
  next: (token) => tempered(state.next(token), steps.length, table, by),
  weigh(weights) {
    for (let i = 0; i < steps.length; i++) weights[i] = steps[i] === NO_SLAB ? 0 : table[steps[i]];
  },
});
