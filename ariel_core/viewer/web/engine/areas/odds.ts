// What one model says of texts and prefixes that may have come from another.

import type { Language } from "../language";
import type { Work } from "../prefixes";
import type { Beginning } from "../questions";
import { isGap } from "../recording";
import { type Interval, type Tokens, walk } from "./walk";

interface Node {
  tokens: Tokens;
  area: number;
  wanted: number[]; // the texts that lie inside, by number
  widestGap: number; // on the way here, since a longer subword may have led into it
}

/** The least and the most that each probability can be, in the text's usual tokens. */
export function* oddsOf(language: Language, texts: readonly Beginning[]): Work<Interval[]> {
  const { tree, vocabulary } = language;
  const paths = texts.map(({ text, ends }) => {
    const tokens = vocabulary.exactly(text);
    return tokens && ends ? [...tokens, tree.end] : tokens;
  });
  const odds = paths.map((path): Interval => (path?.length === 0 ? [1, 1] : [0, 0]));

  function open(node: Node, shares: Float64Array, explored?: Tokens): Node[] {
    const [{ length }, inside] = [node.tokens, new Map<number, Node>()];
    const widest = (most: number, share: number, t: number) =>
      isGap(t) ? Math.max(most, share) : most;
    const gap = explored ? Math.max(node.widestGap, node.area * shares.reduce(widest, 0)) : 0;
    const widestGap = language.about.unit === "token" ? gap : 0;
    for (const number of node.wanted) {
      const path = paths[number] ?? [];
      const [token, area] = [path[length], node.area * shares[path[length]]];
      if (length === tree.maxLength && token !== tree.end) odds[number] = [0, node.area];
      else if (explored && (isGap(token) || !area)) odds[number] = [0, gap];
      else if (length + 1 === path.length) odds[number] = [area, area];
      else if (area) {
        const child = inside.get(token) ?? {
          tokens: [...node.tokens, token],
          area,
          wanted: [],
          widestGap,
        };
        child.wanted.push(number);
        inside.set(token, child);
      }
    }
    return [...inside.values()];
  }

  const wanted = [...paths.keys()].filter((number) => paths[number]?.length);
  yield* walk<Node>(tree, { tokens: [], area: 1, wanted, widestGap: 0 }, open);
  return odds;
}
