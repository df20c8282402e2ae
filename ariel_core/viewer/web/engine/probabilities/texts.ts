// The probabilities of given texts and prefixes, as in `probabilities/texts.py`.

import type { Work } from "../coding/prefixes";
import { appendTo } from "../collections";
import type { Language } from "../models/text-model";
import type { Beginning, Interval } from "../questions";
import { asBytes } from "../text/vocabulary";
import { walkAreas } from "./areas";
import { hasOneSpelling, keyOf, Spellings } from "./spellings";

/** The bounds on each probability: of all a whole text's spellings, or of a prefix's canonical one. */
export function* probabilitiesOf(
  language: Language,
  texts: readonly Beginning[],
): Work<Interval[]> {
  const canonical = texts.map(({ text }) => language.vocabulary.spellingOf(text));
  const paths = canonical.map((path, i) =>
    path && texts[i].ends ? [...path, language.tree.end] : path,
  );
  const [bounds, wholes] = [yield* ofPaths(language, paths), texts.filter(({ ends }) => ends)];
  if (hasOneSpelling(language) || !wholes.length) return bounds;
  const spellings = new Spellings(language);
  const letters = new Map(wholes.map((x) => [keyOf(x), asBytes(x.text).replaceAll(" ", "")]));
  const closed = yield* spellings.follow(letters, language.floor);
  return texts.map((text, i) => {
    if (!text.ends) return bounds[i];
    if (bounds[i][0]) spellings.add(text, canonical[i] ?? [], bounds[i]);
    const [low, high] = spellings.found(text);
    const inGaps = language.hasGaps ? high + (closed.get(keyOf(text)) ?? 0) : 0;
    return low ? [low, high] : [0, Math.min(Math.max(bounds[i][1], inGaps), 1)];
  });
}

/** The bounds on the box that each sequence of tokens leads to. */
function* ofPaths(language: Language, paths: (number[] | null)[]): Work<Interval[]> {
  const bounds = paths.map((path): Interval => (path?.length === 0 ? [1, 1] : [0, 0]));
  const widest = (most: number, share: number, token: number) =>
    share > most && language.isGap(token) ? share : most;
  const all = [...paths.keys()].filter((number) => paths[number]?.length);

  yield* walkAreas(language, { wanted: all, earlierGap: 0 }, (box, lows, highs) => {
    const [{ length }, inside] = [box.tokens, new Map<number, number[]>()];
    const gap = language.hasGaps
      ? Math.max(box.state.earlierGap, box.high * highs.reduce(widest, 0))
      : 0;
    // A longer subword may have led into an earlier gap, where a whole word cannot.
    const earlierGap = language.about.unit === "token" ? gap : 0;
    const isExplored = language.explored(box.tokens);
    for (const number of box.state.wanted) {
      const path = paths[number] ?? [];
      const token = path[length];
      const [low, high] = [box.low * lows[token], box.high * highs[token]];
      if (length === language.tree.maxLength) bounds[number] = [0, box.high];
      else if (language.isGap(token) || !high) bounds[number] = [0, gap];
      else if (length + 1 === path.length) bounds[number] = [low, high];
      else if (!isExplored(token)) bounds[number] = [0, Math.max(high, earlierGap)];
      else appendTo(inside, token, number);
    }
    return [...inside].map(([token, wanted]) => [token, { wanted, earlierGap }]);
  });
  return bounds;
}
