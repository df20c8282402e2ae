// What a contrast needs of one model, as in `probabilities/contrast.py`. The page compares the two.

import type { Prefix, Tokens, Work } from "../coding/prefixes";
import type { Language } from "../models/text-model";
import type { Beginning, Entry, Outline } from "../questions";
import { walk } from "../search/walk";
import { LargestBoxes } from "./likeliest";
import { partsOf } from "./parts";
import { hasOneSpelling, textOf } from "./spellings";
import { uniformNumbers } from "./uniform";

/** The largest boxes, each after its parent. A model with gaps costs no steps, and gives more. */
export function* outline(language: Language, wanted: number): Work<Outline> {
  const count = language.hasGaps ? 5 * wanted : wanted;
  const search = new LargestBoxes(language, count, true);
  yield* search.run(count, Infinity);
  const [entries, places] = [[] as Entry[], new Map([["", -1]])];
  for (const [key, { tokens }] of search.opened) {
    const { text, ends } = textOf(language, tokens);
    const parent = places.get(String(tokens.slice(0, -1)));
    if (tokens.length && parent !== undefined && language.vocabulary.isCanonical(tokens)) {
      places.set(key, entries.length);
      entries.push({ text, ends: false, parent, isWhole: !ends });
    }
    if (search.texts.has(key) && ends) {
      entries.push({ text, ends, parent: places.get(key) ?? -1, isWhole: true });
    }
    yield;
  }
  return { entries, parts: partsOf(language, search), hasOneSpelling: hasOneSpelling(language) };
}

/** Draw so many texts. The points that share a prefix are spread evenly over its next cut. */
export function* sample(language: Language, count: number): Work<Beginning[]> {
  const [texts, uniform] = [[] as Beginning[], uniformNumbers()];
  type Points = { tokens: Tokens; number: number };

  function childrenOf({ tokens, number }: Points, prefix: Prefix): Points[] {
    const [shares, offset, children] = [language.tree.shares(prefix), uniform(), [] as Points[]];
    for (let token = 0, passed = 0, before = 0; token < shares.length; token++) {
      passed += shares[token];
      const inside = Math.min(Math.floor(offset + number * passed), number) - before;
      before += inside;
      if (inside && token === language.tree.end) {
        texts.push(...Array(inside).fill(textOf(language, tokens)));
      } else if (inside) children.push({ tokens: [...tokens, token], number: inside });
    }
    return children;
  }

  if (count) yield* walk(language.tree, { tokens: [], number: count }, childrenOf);
  return texts;
}
