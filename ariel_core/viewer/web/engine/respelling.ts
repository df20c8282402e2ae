// A search that forgives capitals, spacing and the final stop, as in `engine/respelling.py`.

import { encode } from "./coding/coder";
import { heaviestFirst, type Prefix, slabOf, type Work } from "./coding/prefixes";
import { appendTo } from "./collections";
import type { Language } from "./models/text-model";
import { folded } from "./probabilities/words";
import { bare } from "./text/as-written";
import { checkLength, type Vocabulary } from "./text/vocabulary";

const WIDTH = 8; // of the beam
const MOST_SIGNS = 3; // that a search adds at the end, as in ?!”

/** One way to write the words so far. */
interface Match {
  isAsTyped: boolean;
  probability: number;
  words: string[];
  prefix: Prefix;
}

/** A word without its case, and without the space before it. */
export const loosely = (word: string): string => folded(bare(word));

/**
 * The tokens of the sentence that a search for this text means. Words that cannot end a sentence
 * get the signs that let them, unless they are `literal`.
 */
export function* find(language: Language, text: string, literal = false): Work<number[]> {
  const { tree, vocabulary } = language;
  const written = vocabulary.keepsCase
    ? yield* respelled(language, vocabulary.split(checkLength(text)), { ends: true, literal })
    : text;
  const tokens = language.tokens(written);
  if (literal || language.hasGaps) return tokens;
  const [slabs, prefix] = yield* encode(tree, tokens);
  return slabs.length < tokens.length
    ? tokens
    : [...tokens, ...(finalSigns(language, prefix) ?? [])];
}

/** The signs that end a prefix, trying the likeliest first, or nothing if it needs a word. */
function finalSigns(language: Language, prefix: Prefix, most = MOST_SIGNS): number[] | undefined {
  const { tree, vocabulary } = language;
  const edges = tree.cut(prefix);
  if (slabOf(edges, tree.end)[2]) return [];
  const isSign = (token: number) => /^\s*\p{P}+$/u.test(vocabulary.labels[token]);
  for (const sign of most ? heaviestFirst(edges, WIDTH, undefined, isSign) : []) {
    const rest = finalSigns(language, tree.extend(prefix, sign), most - 1);
    if (rest) return [sign, ...rest];
  }
  return undefined;
}

/**
 * Typed words as the model writes them. They stay as they were typed if it can write them so, and
 * else the likeliest way wins. In a smoothed model it also wins over words with no capital at all,
 * unless they are `literal`. If no way has a box, this gives the one that goes furthest.
 */
export function* respelled(
  language: Language,
  words: string[],
  { ends = false, literal = false } = {},
): Work<string> {
  const { tree, vocabulary } = language;
  const { labels, normalForm: form } = vocabulary;
  if (words.length > tree.maxLength) return form.join(words);
  const variants = (word: string) => variantsIn(vocabulary).get(loosely(word)) ?? [];

  function waysToWrite(match: Match, word: string): [written: string, tokens: number[]][] {
    if (variants(word).length) return variants(word).map((token) => [labels[token], [token]]);
    const tokens = vocabulary.encode(form.join([...match.words, word])); // spelled, or refused
    return [[word, tokens.slice(match.prefix.length)]];
  }

  function inAKnownCase(word: string): string {
    const known = variants(word).map((token) => bare(labels[token]));
    if (!known.length || known.includes(bare(word))) return word;
    return word.slice(0, -bare(word).length) + known[0];
  }

  /** The match with one more word, or nothing if that has no box. */
  function* longer(match: Match, written: string, tokens: number[]): Work<Match[]> {
    const [slabs, prefix] = yield* encode(tree, tokens, match.prefix);
    const probability = slabs.reduce((p, [, , part, all]) => p * (part / all), match.probability);
    const words = [...match.words, written];
    return slabs.length < tokens.length ? [] : [{ ...match, probability, prefix, words }];
  }

  const hasCapitals = words.some((word) => word !== word.toLowerCase());
  const isMeant = literal || language.about.isCounted || hasCapitals;
  let matches: Match[] = [{ isAsTyped: isMeant, probability: 1, words: [], prefix: tree.root }];
  for (const [place, word] of words.entries()) {
    const found: Match[] = [];
    for (const match of matches) {
      for (const [written, tokens] of waysToWrite(match, word)) {
        const isAsTyped = match.isAsTyped && written === word;
        found.push(...(yield* longer({ ...match, isAsTyped }, written, tokens)));
      }
    }
    if (!found.length) {
      return form.join([...matches[0].words, ...words.slice(place).map(inAKnownCase)]);
    }
    matches = best(found);
  }
  const ended: Match[] = [];
  for (const match of ends ? matches : []) ended.push(...(yield* longer(match, "", [tree.end])));
  if (ends && !ended.length && !language.hasGaps) {
    ended.push(...matches.filter(({ prefix }) => finalSigns(language, prefix)));
  }
  return form.join(best(ended.length ? ended : matches)[0].words.slice(0, words.length));
}

/** The few best matches: those that are as typed, and then the others, each likeliest first. */
function best(matches: Match[]): Match[] {
  const ranked = matches.toSorted((a, b) => b.probability - a.probability);
  return [...ranked.filter((m) => m.isAsTyped), ...ranked.filter((m) => !m.isAsTyped)].slice(
    0,
    WIDTH,
  );
}

const allVariants = new WeakMap<Vocabulary, Map<string, number[]>>();

/** The tokens, by their loose spelling. */
function variantsIn(vocabulary: Vocabulary): Map<string, number[]> {
  let variants = allVariants.get(vocabulary);
  if (!variants) {
    variants = new Map();
    for (const [t, word] of vocabulary.labels.entries()) appendTo(variants, loosely(word), t);
    allVariants.set(vocabulary, variants);
  }
  return variants;
}
