// A walk that keeps track of each box's area. `probabilities/areas.py` is the reference.

import type { Prefix, Tokens, Work } from "../coding/prefixes";
import type { Language } from "../models/text-model";
import { walk } from "../search/walk";

export interface Area<T> {
  tokens: Tokens;
  low: number;
  high: number;
  state: T; // whatever the search carries from a prefix to its children
}

export type Children<T> = [token: number, state: T][];

/** Do `walk`, where `visit` is given each opened box and the bounds on its slabs' shares. */
export function walkAreas<T>(
  language: Language,
  state: T,
  visit: (box: Area<T>, lows: Float64Array, highs: Float64Array) => Children<T>,
  choose?: (level: Area<T>[]) => Area<T>[],
): Work<void> {
  function childrenOf(box: Area<T>, prefix: Prefix): Area<T>[] {
    const [lows, highs] = language.shareBounds(box.tokens, language.tree.shares(prefix));
    return visit(box, lows, highs).map(([token, state]) => {
      const [low, high] = [box.low * lows[token], box.high * highs[token]];
      return { tokens: [...box.tokens, token], low, high, state };
    });
  }
  return walk(language.tree, { tokens: [], low: 1, high: 1, state }, childrenOf, choose);
}
