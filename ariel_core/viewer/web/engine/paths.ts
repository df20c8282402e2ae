// The sentences along a path, each with its exact share of the way, as in `engine/paths.py`.

import { bitsOf, cutCube } from "../exact/box";
import { Fraction, HALF, ONE, ZERO } from "../exact/fraction";
import type { Path } from "../exact/path";
import { decode, tokensOf } from "./coding/coder";
import type { Tree, Work } from "./coding/prefixes";
import type { Language } from "./models/text-model";
import type { Crossing } from "./questions";

const PROBES = 101;
const MOST = 300;
const ROUNDS = 4;
const LISTABLE = new Fraction(4, 5); // if even probes cover less, there are too many boxes
const SLIVER = new Fraction(1, 2000); // a narrower gap is left alone

/** One visit to one sentence's box. */
interface Stretch {
  start: Fraction;
  stop: Fraction;
  tokens: number[];
  bits: number;
}

const covered = (found: Stretch[]): Fraction =>
  found.reduce((sum, { start, stop }) => sum.plus(stop.minus(start)), ZERO);

/** The path is probed at even steps, and then in the widest gaps that the boxes found leave. */
export function* walkPath(language: Language, path: Path): Work<Crossing> {
  const { tree } = language;
  const even = Array.from({ length: PROBES }, (_, i) => new Fraction(i, PROBES - 1));
  let found = yield* probe(tree, path, even, []);
  const isSelection = covered(found).isBelow(LISTABLE);
  for (let round = 0; round < ROUNDS && !isSelection; round++) {
    const times = found
      .slice(1)
      .map((next, i) => ({ start: found[i].stop, width: next.start.minus(found[i].stop) }))
      .filter(({ width }) => !width.isBelow(SLIVER))
      .sort((a, b) => b.width.compare(a.width) || b.start.compare(a.start))
      .slice(0, Math.max(0, MOST - found.length))
      .map(({ start, width }) => start.plus(width.times(HALF)));
    found = yield* probe(tree, path, times, found);
  }
  const stretches = found.map(({ start, stop, tokens, bits }) => {
    const share = stop.minus(start).toNumber();
    return { ...language.named(tokens), start: start.toNumber(), share, bits };
  });
  return { stretches, isSelection, unlisted: ONE.minus(covered(found)).toNumber() };
}

/** The known stretches and those at these times, in the path's order and each once. */
function* probe(tree: Tree, path: Path, times: Fraction[], known: Stretch[]): Work<Stretch[]> {
  const found = [...known];
  for (const t of times) {
    const steps = yield* decode(tree, path.at(t));
    const slabs = steps.map(({ slab }) => slab);
    const box = cutCube(slabs, path.corners[0].length).slice(0, slabs.length);
    const [start, stop] = path.stay(box, t);
    // A box that is only touched in passing does not count, unless the path ends in it.
    if (start.equals(stop) && !start.equals(ZERO) && !start.equals(ONE)) continue;
    found.push({ start, stop, tokens: tokensOf(steps, tree), bits: bitsOf(slabs) });
    yield;
  }
  const order = (a: Stretch, b: Stretch) => a.start.compare(b.start) || a.stop.compare(b.stop);
  return found.sort(order).filter((stretch, i) => i === 0 || order(found[i - 1], stretch) !== 0);
}
