// Keeping a model from saying what nobody could type, as in `models/writable.py`.

import type { State } from "../coding/prefixes";
import { type After, AsWritten } from "../text/as-written";
import type { Vocabulary } from "../text/vocabulary";

/** Take away the slabs of words that would run together with the text before them. */
export function writable(first: State, { normalForm: form, labels, words }: Vocabulary): State {
  if (!(form instanceof AsWritten)) return first; // any word can then follow any other
  const tokens = words.map((_, i) => i + 1);
  const barred: Partial<Record<After, number[]>> = {};
  const barring = (state: State, after: After): State => ({
    bytes: state.bytes,
    next: (token) =>
      barring(
        state.next(token),
        token <= words.length ? form.ending(after, labels[token]) : "sign",
      ),
    weigh(weights) {
      state.weigh(weights);
      barred[after] ??= tokens.filter((token) => !form.canFollow(after, labels[token]));
      for (const token of barred[after]) weights[token] = 0;
    },
  });
  return barring(first, "nothing");
}
