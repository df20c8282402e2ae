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
import type { Language } from "../models/text-model";
import type { Measured } from "../questions";
import { walk } from "../search/walk";
import { among, type Phrases, type Verdict } from "./events";
import { exact } from "./results";

type Counted = { tokens: Tokens; area: number; verdict: Verdict };

/** Add up every sentence. None is cut off here: only Python can give a table a lower limit. */
export function* count({ tree }: Language, event: Phrases): Work<Measured[]> {
  const found = new Float64Array(event.size);

  function childrenOf(node: Counted, prefix: Prefix): Counted[] {
    const [{ rest = [] }, children] = [prefix.state, [] as Counted[]];
    for (const [token, , weight, total] of slabsAfter(tree, prefix)) {
      const tokens = rest.length ? [...rest, tree.end] : [token];
      const [verdict, area] = [event.following(tokens, node.verdict), node.area * (weight / total)];
      for (const i of among(verdict.found & node.verdict.undecided)) found[i] += area;
      if (verdict.undecided) children.push({ tokens: [...node.tokens, token], area, verdict });
    }
    return children;
  }

  yield* walk(tree, { tokens: [], area: 1, verdict: event.first }, childrenOf, undefined, 0);
  return Array.from(found, (area) => exact(area, 0));
}

/** Most prefixes have one way to go on, and need no pass over the vocabulary. */
function slabsAfter(tree: Tree, prefix: Prefix): Slab[] {
  if (prefix.state.only !== undefined) return [[prefix.state.only, 0, 1, 1]];
  const edges = tree.cut(prefix);
  return withSlabs(edges).map((token) => slabOf(edges, token));
}
