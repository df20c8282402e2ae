// The probability of an event on a table of counts, as in `probabilities/counted.py`.

import type { Prefix, Tokens, Work } from "../coding/prefixes";
import type { Language } from "../language";
import type { Measured } from "../questions";
import { walk } from "../search/walk";
import { among, type Phrases, type Verdict } from "./events";
import { exact } from "./results";

type Counted = { tokens: Tokens; area: number; verdict: Verdict };

/** Add up every sentence. None is cut off here: only Python can give a table a lower limit. */
export function* count({ tree }: Language, event: Phrases): Work<Measured[]> {
  const found = new Float64Array(event.size);

  function childrenOf(node: Counted, prefix: Prefix): Counted[] {
    const [{ distinct, ofToken }, children] = [event.after(node.verdict), [] as Counted[]];
    const add = (token: number, area: number) => {
      const verdict = distinct[ofToken[token]];
      for (const i of among(verdict.found & node.verdict.undecided)) found[i] += area;
      if (verdict.undecided) children.push({ tokens: [...node.tokens, token], area, verdict });
    };
    const { only } = prefix.state; // most prefixes have one way to go on
    if (only !== undefined) add(only, node.area);
    const shares = only === undefined ? tree.shares(prefix) : [];
    for (let t = 0; t < shares.length; t++) if (shares[t]) add(t, node.area * shares[t]);
    return children;
  }

  yield* walk(tree, { tokens: [], area: 1, verdict: event.first }, childrenOf, undefined, 0);
  return Array.from(found, (area) => exact(area, 0));
}
