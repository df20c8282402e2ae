// Keeping a model from saying what nobody could type, as in `models/writable.py`.

import { type After, AsWritten } from "./as-written";
import type { State } from "./prefixes";
import type { Words } from "./vocabulary";

/** Under a form that does not keep the spacing, any word can follow any other. */
export function writable(first: State, { normalForm: form, labels, firstByte }: Words): State {
  if (!(form instanceof AsWritten)) return first;
  const words = Array.from({ length: firstByte - 1 }, (_, i) => i + 1);
  const barred: Partial<Record<After, number[]>> = {};
  const barring = (state: State, after: After): State => ({
    bytes: state.bytes,
    next: (token) =>
      barring(state.next(token), token < firstByte ? form.ending(after, labels[token]) : "sign"),
    weigh(weights) {
      state.weigh(weights);
      barred[after] ??= words.filter((token) => !form.canFollow(after, labels[token]));
      for (const token of barred[after]) weights[token] = 0;
    },
  });
  return barring(first, "nothing");
}
