// The probability of an event on a table of counts, as in `probabilities/counted.py`.

import type { Slab } from "../../exact/box";
import {
  type Prefix,
  slabOf,
  type Tokens,
  type Tree,
  type Work,
  withSlabs,
} from "../coding/prefixes";
import { sum } from "../collections";
import type { Language } from "../models/text-model";
import type { Measured } from "../questions";
import { walk } from "../search/walk";
import { type Judge, type Verdict, verdictOn } from "./events";
import { exact } from "./results";
import { type Outcomes, Tally } from "./tally";

type Counted = { tokens: Tokens; area: number; verdict: Verdict };

/** Add up every sentence. None is cut off here: only Python can give a table a lower limit. */
export function* count({ tree }: Language, event: Judge): Work<Outcomes<Measured>> {
  const tally = new Tally<[number]>(event.size);

  function childrenOf(node: Counted, prefix: Prefix): Counted[] {
    const [{ rest = [] }, children] = [prefix.state, [] as Counted[]];
    for (const [token, , weight, total] of slabsAfter(tree, prefix)) {
      const tokens = [...node.tokens, ...(rest.length ? [...rest, tree.end] : [token])];
      const verdict = verdictOn(event, tokens, { ...node.verdict, found: 0 }, node.tokens.length);
      const area = node.area * (weight / total);
      tally.add(verdict, [area]);
      if (verdict.undecided) children.push({ tokens, area, verdict });
    }
    return children;
  }

  yield* walk(tree, { tokens: [], area: 1, verdict: event.first }, childrenOf, undefined, 0);
  return tally.results(
    (terms) => sum(terms.flat()),
    ({ found }) => exact(found, 0),
  );
}

/** Most prefixes have one way to go on, and need no pass over the vocabulary. */
function slabsAfter(tree: Tree, prefix: Prefix): Slab[] {
  if (prefix.state.only !== undefined) return [[prefix.state.only, 0, 1, 1]];
  const edges = tree.cut(prefix);
  return withSlabs(edges).map((token) => slabOf(edges, token));
}
