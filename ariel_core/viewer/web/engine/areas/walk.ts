// Going down the tree of prefixes level by level. `ariel_core/areas` is the reference for this
// folder, file by file, and explains the methods.

import type { Prefix, Tree, Work } from "../prefixes";

export type Tokens = readonly number[];
export type Interval = readonly [low: number, high: number];

export const sum = (values: Iterable<number>): number => [...values].reduce((a, b) => a + b, 0);

const WORTH_KEEPING = 5; // tokens: a longer prefix would only push the map's own out of the cache

/**
 * Open the root, and then the children that each opened node gives, until there are none. `choose`
 * sees all the children of one level, and keeps those that are to be opened, in their order.
 * `shares` is written again for the next node. `explored` is given by a recording.
 */
export function* walk<Node extends { tokens: Tokens }>(
  tree: Tree,
  root: Node,
  open: (node: Node, shares: Float64Array, explored?: Tokens) => Node[],
  choose = (level: Node[]) => level,
): Work<void> {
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
      for (const child of open(node, shares, prefix.state.explored)) {
        children.push(child);
        theirParents.set(child.tokens, prefix);
      }
      yield;
    }
    [level, parents] = [children.length ? choose(children) : [], theirParents];
  }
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
