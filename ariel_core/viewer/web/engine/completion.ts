// A text that is still being typed, as in `mapping/completion.py`.

import type { Slab } from "../exact/box";
import { Refusal } from "../text/refusal";
import { encode } from "./coder";
import type { Language } from "./language";
import { END, heaviestFirst, slabOf, type Work } from "./prefixes";
import type { Answers } from "./questions";

const OFFERED = 6;

/**
 * The slabs of the finished words, and what may follow them. A last word with no space after it
 * counts as finished only if it is the likeliest of the words that start like it.
 */
export function* complete(language: Language, text: string): Work<Answers["complete"]> {
  const { vocabulary } = language;
  const words = vocabulary.split(text);
  const begun = vocabulary.space && !text.endsWith(" ") ? (words.pop() ?? "") : "";
  const tokens = vocabulary.tokenise(begun ? words.join(" ") : text);
  let [slabs, offered] = yield* follow(language, tokens, begun);
  if (begun && offered.length && vocabulary.labels[offered[0][0]] === begun) {
    tokens.push(offered[0][0]);
    [slabs, offered] = yield* follow(language, tokens, "");
  }
  const suggestions = offered.map(([token, , weight, total]) => ({
    label: vocabulary.labels[token],
    text:
      token === END
        ? vocabulary.decode(tokens)
        : vocabulary.decode([...tokens, token]) + vocabulary.spaceAfter(token),
    probability: weight / total,
    ends: token === END,
  }));
  return { slabs, suggestions };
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
  const fits = (token: number) => vocabulary.labels[token].startsWith(begun);
  const offered = heaviestFirst(
    edges,
    OFFERED,
    [begun ? END + 1 : END, vocabulary.firstByte],
    fits,
  );
  return [slabs, offered.map((token) => slabOf(edges, token))];
}
