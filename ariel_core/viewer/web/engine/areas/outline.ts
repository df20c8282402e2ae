// What a contrast needs of one model: its largest boxes, and some samples.

import type { Language } from "../language";
import type { Work } from "../prefixes";
import type { Beginning, Entry } from "../questions";
import { Search } from "./likeliest";
import { type Tokens, uniformNumbers, walk } from "./walk";

/** The largest boxes, each after its parent. A recording costs no steps, and gives more. */
export function* outline(language: Language, wanted: number): Work<Entry[]> {
  const count = language.about.recording ? 5 * wanted : wanted;
  const search = new Search(language, count, true);
  yield* search.run(count, Infinity);
  const [entries, places] = [[] as Entry[], new Map<string, number>()];
  for (const [key, { tokens }] of search.opened) {
    const parent = tokens.length ? places.get(String(tokens.slice(0, -1))) : -1;
    if (parent === undefined || (tokens.length && !language.vocabulary.isCanonical(tokens)))
      continue;
    const { text, ending } = language.named(tokens);
    const place = tokens.length ? entries.length : -1;
    places.set(key, place);
    if (tokens.length) entries.push({ text, ends: false, parent, isWhole: Boolean(ending) });
    if (search.texts.has(key) && !ending) {
      entries.push({ text, ends: true, parent: place, isWhole: true });
    }
    yield;
  }
  return entries;
}

/** So many texts. The points that share a prefix are spread evenly over its next cut. */
export function* sample(language: Language, count: number): Work<Beginning[]> {
  const [texts, uniform] = [[] as Beginning[], uniformNumbers()];
  type Points = { tokens: Tokens; number: number };

  function open({ tokens, number }: Points, shares: Float64Array): Points[] {
    const [offset, children] = [uniform(), [] as Points[]];
    for (let token = 0, passed = 0, before = 0; token < shares.length; token++) {
      passed += shares[token];
      const inside = Math.min(Math.floor(offset + number * passed), number) - before;
      before += inside;
      if (inside && token === language.tree.end) {
        const { text, ending } = language.named(tokens);
        texts.push(...Array(inside).fill({ text, ends: !ending }));
      } else if (inside) children.push({ tokens: [...tokens, token], number: inside });
    }
    return children;
  }

  if (count) yield* walk<Points>(language.tree, { tokens: [], number: count }, open);
  return texts;
}
