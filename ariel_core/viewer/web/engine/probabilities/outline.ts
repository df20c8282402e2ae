// What a contrast needs of one model: its largest boxes, and some samples.

import type { Language } from "../language";
import type { Work } from "../prefixes";
import type { Beginning, Entry, Outline } from "../questions";
import { Search } from "./likeliest";
import { partsOf } from "./parts";
import { hasOneSpelling, textOf } from "./spellings";
import { type Cut, type Tokens, uniformNumbers, walk } from "./walk";

/** The largest boxes, each after its parent. A recording costs no steps, and gives more. */
export function* outline(language: Language, wanted: number): Work<Outline> {
  const count = language.about.recording ? 5 * wanted : wanted;
  const search = new Search(language, count, true);
  yield* search.run(count, Infinity);
  const [entries, places] = [[] as Entry[], new Map([["", -1]])];
  for (const [key, { tokens }] of search.opened) {
    const [{ text, ends }, parent] = [
      textOf(language, tokens),
      places.get(String(tokens.slice(0, -1))),
    ];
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

/** So many texts. The points that share a prefix are spread evenly over its next cut. */
export function* sample(language: Language, count: number): Work<Beginning[]> {
  const [texts, uniform] = [[] as Beginning[], uniformNumbers()];
  type Points = { tokens: Tokens; number: number };

  function open({ tokens, number }: Points, { shares }: Cut): Points[] {
    const [offset, children] = [uniform(), [] as Points[]];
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

  if (count) yield* walk<Points>(language, { tokens: [], number: count }, open);
  return texts;
}
