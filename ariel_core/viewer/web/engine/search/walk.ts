// Going down the tree of prefixes level by level. `search/walk.py` is the reference, and explains.

import type { Prefix, Tokens, Tree, Work } from "../coding/prefixes";

const WORTH_CACHING = 4; // tokens: a longer prefix would only push the map's own out of the cache

/**
 * Open the root, and then the children that each opened node gives, until there are none. `choose`
 * sees all the children of one level, and returns those that are to be opened, or copies of them.
 */
export function* walk<Node extends { tokens: Tokens }>(
  tree: Tree,
  root: Node,
  childrenOf: (node: Node, prefix: Prefix) => Node[],
  choose = (level: Node[]) => level,
  longestCached = WORTH_CACHING,
): Work<void> {
  let frontier = new Map<Tokens, Prefix>(); // the model's state after each node's parent
  for (let level = [root]; level.length; ) {
    const [parents, children] = [frontier, [] as Node[]];
    frontier = new Map();
    for (const node of level) {
      const [parent, { length }] = [parents.get(node.tokens), node.tokens];
      const prefix = parent
        ? tree.extend(parent, node.tokens[length - 1], length <= longestCached)
        : tree.root;
      for (const child of childrenOf(node, prefix)) {
        children.push(child);
        frontier.set(child.tokens, prefix);
      }
      yield;
    }
    level = children.length ? choose(children) : [];
  }
}

/** Return the largest items and the others, each in their order. Ties go to the first. */
export function largest<T>(items: T[], count: number, size: (item: T) => number): [T[], T[]] {
  if (items.length <= count) return [items, []];
  const ranked = new Float64Array(items.map(size)).sort().reverse();
  const [least, kept, others] = [ranked[count - 1] ?? Infinity, [] as T[], [] as T[]];
  let ties = count ? count - ranked.indexOf(least) : 0;
  for (const item of items) {
    (size(item) > least || (size(item) === least && ties-- > 0) ? kept : others).push(item);
  }
  return [kept, others];
}
