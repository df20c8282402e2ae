// A text that is still being typed, as in `engine/completion.py`.

import type { Slab } from "../exact/box";
import { Refusal } from "../text/refusal";
import { encode } from "./coder";
import type { Language } from "./language";
import { heaviestFirst, slabOf, type Work } from "./prefixes";
import type { Answers } from "./questions";
import { RecordedPieces } from "./recorded-vocabulary";
import { respelled } from "./search";
import { checkLength } from "./vocabulary";

const OFFERED = 6;

/** The slabs of the finished words, and what may follow them. */
export function* complete(
  language: Language,
  text: string,
  literal = false,
): Work<Answers["complete"]> {
  const { tree, vocabulary } = language;
  checkLength(text);
  const [slabs, offered] =
    vocabulary instanceof RecordedPieces
      ? yield* afterPieces(language, vocabulary, text)
      : yield* afterWords(language, text, literal);
  const tokens = slabs.map(([token]) => token);
  const suggestions = offered.map(([token, , weight, total]) => ({
    label: vocabulary.labels[token],
    text:
      token === tree.end
        ? vocabulary.decode(tokens)
        : vocabulary.decode([...tokens, token]) + vocabulary.spaceAfter(token),
    probability: weight / total,
    ends: token === tree.end,
  }));
  return { slabs, suggestions };
}

/**
 * A last word with no space after it counts as finished only if it is the likeliest of the words
 * that start like it.
 */
function* afterWords(language: Language, text: string, literal: boolean): Work<[Slab[], Slab[]]> {
  const { vocabulary } = language;
  const words = vocabulary.split(text);
  const last = vocabulary.space && !text.endsWith(" ") ? (words.pop() ?? "") : "";
  const begun = vocabulary.asSearched(last);
  let finished = begun ? words.join(" ") : text.replace(/(?<! ) +$/, "");
  if (vocabulary.keepsCase) finished = yield* respelled(language, words, { literal });
  const tokens = language.tokens(finished);
  const [slabs, offered] = yield* follow(language, tokens, begun);
  const isFinished =
    begun && offered.length && vocabulary.asSearched(vocabulary.labels[offered[0][0]]) === begun;
  return isFinished ? yield* follow(language, [...tokens, offered[0][0]], "") : [slabs, offered];
}

/** In a recording of subwords, a text may stop inside a token. */
function* afterPieces(
  language: Language,
  vocabulary: RecordedPieces,
  text: string,
): Work<[Slab[], Slab[]]> {
  const [tokens, begun] = vocabulary.follow(text, true);
  const [slabs, offered] = yield* follow(language, tokens, begun);
  if (begun && !offered.length) throw vocabulary.notHeld(text, tokens);
  return [slabs, offered];
}

/** The slabs of a prefix, and the widest of the next that start with the letters `begun`. */
function* follow(
  { tree, vocabulary }: Language,
  tokens: number[],
  begun: string,
): Work<[Slab[], Slab[]]> {
  const [slabs, prefix] = yield* encode(tree, tokens);
  if (slabs.length < tokens.length) {
    const word = vocabulary.normalForm.quoted(vocabulary.labels[tokens[slabs.length]]);
    throw new Refusal(`No sentence of this model has ${word} there.`);
  }
  const edges = tree.cut(prefix);
  const fits = (token: number) => vocabulary.startsWith(token, begun);
  const offered = heaviestFirst(edges, OFFERED, undefined, fits);
  return [slabs, offered.map((token) => slabOf(edges, token))];
}
