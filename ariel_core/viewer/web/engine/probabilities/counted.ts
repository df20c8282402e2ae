// The probability of an event on a table of counts, where every sentence can be looked at.

import { onlyToken } from "../counts";
import type { Language } from "../language";
import type { Work } from "../prefixes";
import type { Measured } from "../questions";
import { among, type Phrases } from "./events";
import { exact } from "./results";

/** No sentence of a table is cut off here: only Python can give it a lower limit. */
export function* count({ tree }: Language, event: Phrases): Work<Measured[]> {
  const found = new Float64Array(event.size);
  const waiting = [{ prefix: tree.root, area: 1, verdict: event.first }];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const { prefix, area } = node;
    const { distinct, ofToken } = event.after({ ...node.verdict, found: 0 });
    // Most prefixes have one way to go on, and need no pass over the vocabulary.
    const only = onlyToken(prefix.state);
    for (const [token, share] of only === undefined ? slabsOf(tree.cut(prefix)) : [[only, 1]]) {
      const verdict = distinct[ofToken[token]];
      for (const i of among(verdict.found)) found[i] += area * share;
      if (!verdict.undecided) continue;
      const longer = yield* tree.extend(prefix, token, false);
      waiting.push({ prefix: longer, area: area * share, verdict });
    }
  }
  return Array.from(found, (area) => exact(area, 0));
}

function slabsOf(edges: Float64Array): [token: number, share: number][] {
  const [slabs, size] = [[] as [number, number][], edges.length - 1];
  for (let t = 0; t < size; t++) {
    if (edges[t + 1] > edges[t]) slabs.push([t, (edges[t + 1] - edges[t]) / edges[size]]);
  }
  return slabs;
}
