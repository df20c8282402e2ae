// Whole sentences to label where the regions hold too few, as in `engine/landmarks.py`.

import { Fraction } from "../exact/fraction";
import { onPlane, type Place, type Plane, type Window } from "../exact/plane";
import { Branch } from "./branches";
import { decode } from "./coder";
import type { Language } from "./language";
import { heaviestFirst, slabOf, type Work } from "./prefixes";
import type { Landmark } from "./questions";

const PLAUSIBLE_END = 0.05; // of a cut

function landmark(language: Language, ended: Branch): Landmark {
  const tokens = ended.tokens.slice(0, -1);
  return { ...language.named(tokens), tokens, rect: ended.rect(), bits: ended.bits };
}

/** The sentence at each place in the window. */
export function* probe(
  language: Language,
  plane: Plane,
  window: Window,
  places: readonly Place[],
): Work<Landmark[]> {
  const found: Landmark[] = [];
  for (const place of places) {
    const shown = window.map(({ low, width }, i) => low.plus(Fraction.of(place[i]).times(width)));
    const steps = yield* decode(language.tree, onPlane(plane, shown), { keep: false });
    const ended = steps.reduce((branch, { slab }) => branch.child(slab), new Branch(plane, window));
    found.push(landmark(language, ended));
  }
  return found;
}

/** Beam search among the boxes that touch the window. It finds `count` if there are as many. */
export function* beam(
  language: Language,
  plane: Plane,
  window: Window,
  count: number,
): Work<Landmark[]> {
  const { tree } = language;
  const found: Landmark[] = [];
  let level = [{ score: 1, branch: new Branch(plane, window), prefix: tree.root }];
  while (level.length) {
    const room = count - found.length;
    const choices = level.flatMap((before) => {
      const edges = tree.cut(before.prefix);
      const shown = before.branch.span(before.branch.axis).tokens(edges);
      return heaviestFirst(edges, room, shown).map((token) => {
        const slab = slabOf(edges, token);
        return { score: before.score * (slab[2] / slab[3]), before, slab };
      });
    });
    level = [];
    let best = 0;
    for (const { score, before, slab } of choices
      .sort((a, b) => b.score - a.score)
      .slice(0, room)) {
      const branch = before.branch.child(slab);
      if (slab[0] === tree.end) found.push(landmark(language, branch));
      else {
        best ||= score;
        level.push({
          score: score / best,
          branch,
          prefix: yield* tree.extend(before.prefix, slab[0]),
        });
      }
    }
  }
  return found;
}

/** The likeliest whole text of a recording in each tile of a grid, the likeliest first. */
export function* recorded(
  language: Language,
  plane: Plane,
  window: Window,
  tiles: readonly number[],
): Work<Landmark[]> {
  const { tree } = language;
  const best = new Map<string, { score: number; found: Landmark }>();
  const waiting = [{ score: 1, branch: new Branch(plane, window), prefix: tree.root }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { branch, prefix } = next;
    const edges = tree.cut(prefix);
    const [first, stop] = branch.span(branch.axis).tokens(edges);
    const known = prefix.length === tree.maxLength ? [tree.end] : (prefix.state.explored ?? []);
    const slabs = known.filter((t) => t >= first && t < stop).map((t) => slabOf(edges, t));
    for (const slab of slabs) {
      const share = slab[2] / slab[3];
      const [score, child] = [next.score * share, branch.child(slab)];
      if (slab[0] !== tree.end) {
        waiting.push({ score, branch: child, prefix: yield* tree.extend(prefix, slab[0]) });
      } else if (share >= PLAUSIBLE_END) {
        const found = landmark(language, child);
        const middle = (side: number) => (found.rect[2 * side] + found.rect[2 * side + 1]) / 2;
        const tile = String(tiles.map((count, side) => Math.floor(middle(side) * count)));
        if (score > (best.get(tile)?.score ?? -1)) best.set(tile, { score, found });
      }
    }
  }
  return [...best.values()].sort((a, b) => b.score - a.score).map(({ found }) => found);
}
