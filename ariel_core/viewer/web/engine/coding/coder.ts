// AriEL itself, as in `coding/coder.py`.

import type { Point, Slab } from "../../exact/box";
import { Fraction } from "../../exact/fraction";
import { type Prefix, slabOf, type Tokens, type Tree, tokenAt, type Work } from "./prefixes";

/** One cut on the way from a point to its sentence. */
export interface Step {
  prefix: Prefix;
  position: Fraction; // where the point fell, as a share of the side
  slab: Slab; // the one that held it
}

/**
 * The slabs of these tokens, and the prefix that they lead to. If a token has no slab, there are
 * fewer slabs than tokens.
 */
export function* encode(tree: Tree, tokens: Tokens, from = tree.root): Work<[Slab[], Prefix]> {
  let prefix = from;
  const slabs: Slab[] = [];
  for (const token of tokens) {
    const slab = slabOf(tree.cut(prefix), token);
    if (slab[2] === 0) break;
    slabs.push(slab);
    if (token !== tree.end) prefix = tree.extend(prefix, token);
    yield;
  }
  return [slabs, prefix];
}

/** Follow the slabs that hold the point, up to and including the end marker's. */
export function* decode(
  tree: Tree,
  point: Point,
  { mostCuts = Infinity, keep = true } = {},
): Work<Step[]> {
  let prefix = tree.root;
  const positions = [...point]; // relative to the box that is left
  const steps: Step[] = [];
  while (steps.length < mostCuts) {
    const axis = steps.length % point.length;
    const { top, bottom } = positions[axis];
    const edges = tree.cut(prefix);
    const mark = top * BigInt(edges[edges.length - 1]);
    const slab = slabOf(edges, tokenAt(edges, Number(mark / bottom)));
    steps.push({ prefix, position: positions[axis], slab });
    const [token, start, weight] = slab;
    if (token === tree.end) break;
    positions[axis] = new Fraction(mark - BigInt(start) * bottom, bottom * BigInt(weight));
    prefix = tree.extend(prefix, token, keep);
    yield;
  }
  return steps;
}

/** The decoded tokens, without the end marker. */
export const tokensOf = (steps: readonly Step[], { end }: Tree): number[] =>
  steps.map(({ slab }) => slab[0]).filter((token) => token !== end);
