// Going down the tree of prefixes level by level. `ariel_core/probabilities` is the reference for this
// folder, file by file, and explains the methods.

import type { Language } from "../language";
import type { Prefix, Work } from "../prefixes";
import type { RecordedState } from "../recording";
import { isPlain } from "../shaping";
import { shareBounds } from "./share-bounds";

export type Tokens = readonly number[];
export type Interval = readonly [low: number, high: number];

export const sum = (values: Iterable<number>): number => [...values].reduce((a, b) => a + b, 0);

/** The least and the most that each next token's share can be: one array, unless they are in doubt. */
export interface Cut {
  shares: Float64Array; // as the map draws them
  lows: Float64Array;
  highs: Float64Array;
  explored?: Tokens; // in a recording
}

const WORTH_KEEPING = 5; // tokens: a longer prefix would only push the map's own out of the cache

/**
 * Open the root, and then the children that each opened node gives, until there are none. `choose`
 * sees all the children of one level, and keeps those that are to be opened, in their order.
 * A cut's arrays are written again for the next node.
 */
export function* walk<Node extends { tokens: Tokens }>(
  language: Language,
  root: Node,
  open: (node: Node, cut: Cut) => Node[],
  choose = (level: Node[]) => level,
): Work<void> {
  const { tree } = language;
  const shares = new Float64Array(tree.cut(tree.root).length - 1);
  let [level, parents] = [[root], new Map<Tokens, Prefix>()];
  while (level.length) {
    const [children, theirParents] = [[] as Node[], new Map<Tokens, Prefix>()];
    for (const node of level) {
      const [before, { length }] = [parents.get(node.tokens), node.tokens];
      const prefix = before
        ? yield* tree.extend(before, node.tokens[length - 1], length < WORTH_KEEPING)
        : tree.root;
      const edges = tree.cut(prefix);
      const total = edges[shares.length];
      for (let t = 0; t < shares.length; t++) shares[t] = (edges[t + 1] - edges[t]) / total;
      for (const child of open(node, cutOf(language, prefix, shares))) {
        children.push(child);
        theirParents.set(child.tokens, prefix);
      }
      yield;
    }
    [level, parents] = [children.length ? choose(children) : [], theirParents];
  }
}

/** Where a reshaped recording's tail lies is not known, so all of it is in the last gap. */
function cutOf({ about, tree }: Language, { state, length }: Prefix, shares: Float64Array): Cut {
  const plain = { shares, lows: shares, highs: shares, explored: state.explored };
  if (!("cut" in state) || length === tree.maxLength) return plain;
  const { cut, shaping, known } = state as RecordedState;
  if (isPlain(shaping)) return plain;
  const { isFromServer = false, ends = 1 } = about.recording ?? {};
  const bounds = shareBounds(cut, shaping, { isFromServer, end: tree.end, ends });
  const [lows, highs] = bounds.map((each) => {
    const row = new Float64Array(shares.length);
    for (const [i, token] of [...cut.tokens, row.length - 1].entries()) row[token] = each[i];
    return row;
  });
  return { shares, lows, highs, explored: known };
}

/** Lehmer's generator, with Python's start. */
export function uniformNumbers(): () => number {
  const modulus = 2 ** 31 - 1;
  let state = 20_030_136;
  return () => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
}
