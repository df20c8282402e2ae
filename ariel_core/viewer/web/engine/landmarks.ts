// Whole sentences to label where the regions hold too few, as in `engine/landmarks.py`.

import type { Slab } from "../exact/box";
import { Fraction } from "../exact/fraction";
import { onPlane, type Place } from "../exact/plane";
import { decode } from "./coding/coder";
import {
  heaviestFirst,
  type Prefix,
  slabOf,
  type Tokens,
  type Work,
  withSlabs,
} from "./coding/prefixes";
import type { Language } from "./models/text-model";
import type { Landmark } from "./questions";
import type { Branch } from "./search/branches";
import { walk } from "./search/walk";

const PLAUSIBLE_END = 0.05; // of a cut

interface InView {
  tokens: Tokens;
  score: number;
  branch(): Branch; // most candidates are dropped before theirs is needed
}

const childOf = (score: number, parent: Branch, slab: Slab): InView => ({
  tokens: [...parent.tokens, slab[0]],
  score: score * (slab[2] / slab[3]),
  branch: () => parent.child(slab),
});

function landmark(language: Language, ended: Branch): Landmark {
  const tokens = ended.tokens.slice(0, -1);
  return { ...language.named(tokens), tokens, rect: ended.rect(), bits: ended.bits };
}

/** The sentence at each place in the window. */
export function* probe(language: Language, root: Branch, places: Place[]): Work<Landmark[]> {
  const [{ plane, window }, found] = [root, [] as Landmark[]];
  for (const place of places) {
    const shown = window.map(({ low, width }, i) => low.plus(Fraction.of(place[i]).times(width)));
    const steps = yield* decode(language.tree, onPlane(plane, shown), { keep: false });
    const ended = steps.reduce((branch, { slab }) => branch.child(slab), root);
    found.push(landmark(language, ended));
  }
  return found;
}

/** Beam search among the boxes that touch the window. It finds `count` if there are as many. */
export function* beam(language: Language, root: Branch, count: number): Work<Landmark[]> {
  const [{ tree }, found] = [language, [] as InView[]];

  function childrenOf(node: InView, prefix: Prefix): InView[] {
    const [branch, edges] = [node.branch(), tree.cut(prefix)];
    const tokens = heaviestFirst(
      edges,
      count - found.length,
      branch.span(branch.axis).tokens(edges),
    );
    return tokens.map((token) => childOf(node.score, branch, slabOf(edges, token)));
  }

  function choose(level: InView[]): InView[] {
    const kept = level.sort((a, b) => b.score - a.score).slice(0, count - found.length);
    found.push(...kept.filter(({ tokens }) => tokens.at(-1) === tree.end));
    const going = kept.filter(({ tokens }) => tokens.at(-1) !== tree.end);
    return going.map((node) => ({ ...node, score: node.score / going[0].score }));
  }

  yield* walk(tree, { tokens: [], score: 1, branch: () => root }, childrenOf, choose, Infinity);
  return found.map((node) => landmark(language, node.branch()));
}

/** The likeliest whole text in each tile of a grid, the likeliest first, for a model with gaps. */
export function* explored(
  language: Language,
  root: Branch,
  tiles: readonly number[],
): Work<Landmark[]> {
  const [{ tree }, best] = [language, new Map<string, InView>()];

  function childrenOf(node: InView, prefix: Prefix): InView[] {
    const [branch, edges, children] = [node.branch(), tree.cut(prefix), [] as InView[]];
    const shown = withSlabs(edges, branch.span(branch.axis).tokens(edges));
    for (const token of shown.filter(language.explored(node.tokens))) {
      const slab = slabOf(edges, token);
      const child = childOf(node.score, branch, slab);
      if (token !== tree.end) children.push(child);
      else if (slab[2] / slab[3] >= PLAUSIBLE_END) {
        const rect = child.branch().rect();
        const middle = (side: number) => (rect[2 * side] + rect[2 * side + 1]) / 2;
        const tile = String(tiles.map((count, side) => Math.floor(middle(side) * count)));
        if (child.score > (best.get(tile)?.score ?? -1)) best.set(tile, child);
      }
    }
    return children;
  }

  yield* walk(tree, { tokens: [], score: 1, branch: () => root }, childrenOf, undefined, Infinity);
  const ranked = [...best.values()].sort((a, b) => b.score - a.score);
  return ranked.map((node) => landmark(language, node.branch()));
}
