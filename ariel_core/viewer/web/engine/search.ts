// Searching a map that keeps capitals and spacing, as in `engine/respelling.py`.

import { bare } from "./as-written";
import type { Language } from "./language";
import { type Prefix, slabOf, type Tree, type Work } from "./prefixes";
import { checkLength, loosely, type Vocabulary } from "./vocabulary";

const WIDTH = 8; // of the beam

/** One way to write the words so far. */
interface Match {
  isAsTyped: boolean;
  probability: number;
  words: string[];
  prefix: Prefix;
}

/** The tokens of the sentence that a search for this text means. */
export function* find(language: Language, text: string, literal = false): Work<number[]> {
  const { vocabulary } = language;
  if (!vocabulary.keepsCase) return language.tokens(text);
  const words = vocabulary.split(checkLength(text));
  return language.tokens(yield* respelled(language, words, { ends: true, literal }));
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

  const hasCapitals = words.some((word) => word !== word.toLowerCase());
  const isMeant = literal || language.about.isCounted || hasCapitals;
  let matches: Match[] = [{ isAsTyped: isMeant, probability: 1, words: [], prefix: tree.root }];
  for (const [place, word] of words.entries()) {
    const found: Match[] = [];
    for (const match of matches) {
      for (const [written, tokens] of waysToWrite(match, word)) {
        const isAsTyped = match.isAsTyped && written === word;
        const longer = { ...match, isAsTyped, words: [...match.words, written] };
        found.push(...(yield* followed(tree, longer, tokens)));
      }
    }
    if (!found.length) {
      return form.join([...matches[0].words, ...words.slice(place).map(inAKnownCase)]);
    }
    matches = best(found);
  }
  const ended = matches.flatMap((match) => {
    const share = ends ? shareOf(tree, match.prefix, tree.end) : 0;
    return share ? [{ ...match, probability: match.probability * share }] : [];
  });
  return form.join(best(ended.length ? ended : matches)[0].words);
}

/** The match after some more tokens, or nothing if they have no box. */
function* followed(tree: Tree, match: Match, tokens: readonly number[]): Work<Match[]> {
  let { probability, prefix } = match;
  for (const token of tokens) {
    const share = shareOf(tree, prefix, token);
    if (!share) return [];
    probability *= share;
    prefix = yield* tree.extend(prefix, token);
  }
  return [{ ...match, probability, prefix }];
}

function shareOf(tree: Tree, prefix: Prefix, token: number): number {
  const [, , weight, total] = slabOf(tree.cut(prefix), token);
  return weight / total;
}

const best = (matches: Match[]): Match[] =>
  matches
    .sort((a, b) => Number(b.isAsTyped) - Number(a.isAsTyped) || b.probability - a.probability)
    .slice(0, WIDTH);

const allVariants = new WeakMap<Vocabulary, Map<string, number[]>>();

/** The tokens, by their loose spelling. */
function variantsIn(vocabulary: Vocabulary): Map<string, number[]> {
  let variants = allVariants.get(vocabulary);
  if (!variants) {
    variants = new Map();
    for (const [token, word] of vocabulary.labels.map(loosely).entries()) {
      if (!variants.get(word)?.push(token)) variants.set(word, [token]);
    }
    allVariants.set(vocabulary, variants);
  }
  return variants;
}
