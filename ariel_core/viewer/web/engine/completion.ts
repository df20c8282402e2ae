// A text that is still being typed, as in `engine/completion.py`.

import type { Slab } from "../exact/box";
import { Refusal } from "../text/refusal";
import { encode } from "./coding/coder";
import { heaviestFirst, slabOf, type Work } from "./coding/prefixes";
import type { Language } from "./models/text-model";
import type { Answers } from "./questions";
import { loosely, respelled } from "./respelling";
import { checkLength } from "./text/vocabulary";

const OFFERED = 6;

/**
 * The slabs of the finished words, and what may follow them. A last word with no space after it
 * counts as finished only if it is the likeliest of the words that start like it.
 */
export function* complete(
  language: Language,
  text: string,
  literal = false,
): Work<Answers["complete"]> {
  const { tree, vocabulary } = language;
  const { labels, normalForm, space } = vocabulary;
  const fold = vocabulary.keepsCase ? loosely : String;

  /** The slabs of a prefix, and the widest of the next that start with the letters `begun`. */
  function* follow(tokens: number[], begun: string): Work<Slab[][]> {
    const [slabs, prefix] = yield* encode(tree, tokens);
    if (slabs.length < tokens.length) {
      const word = normalForm.quoted(labels[tokens[slabs.length]]);
      throw new Refusal(`No sentence of this model has ${word} there.`);
    }
    const edges = tree.cut(prefix);
    const fits = (token: number) => vocabulary.startsWith(token, begun, fold);
    return [slabs, heaviestFirst(edges, OFFERED, undefined, fits).map((t) => slabOf(edges, t))];
  }

  const [tokens, begun] = yield* splitTyped(language, checkLength(text), literal);
  let [slabs, offered] = yield* follow(tokens, begun);
  if (space && begun && offered.length && fold(labels[offered[0][0]]) === begun) {
    tokens.push(offered[0][0]);
    [slabs, offered] = yield* follow(tokens, "");
  }
  const suggestions = offered.map(([token, , weight, total]) => {
    const [label, ends] = [labels[token], token === tree.end];
    const after = ends || normalForm.isUnspaced(label) ? "" : space;
    const typed = vocabulary.decode(ends ? tokens : [...tokens, token]) + after;
    return { label, text: typed, probability: weight / total, ends };
  });
  return { slabs, suggestions };
}

/** The tokens of the finished words, as the model writes them, and the begun one. */
function* splitTyped(language: Language, text: string, literal: boolean): Work<[number[], string]> {
  const { tree, vocabulary } = language;
  if (!vocabulary.keepsCase) return vocabulary.splitTyped(text, tree.maxLength);
  const words = vocabulary.split(text);
  const begun = text.endsWith(" ") ? "" : loosely(words.pop() ?? "");
  return [language.tokens(yield* respelled(language, words, { literal })), begun];
}
