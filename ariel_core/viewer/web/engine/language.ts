// A language model with its vocabulary, as `models/text_model.py` has it.

import type { Slab } from "../exact/box";
import { Refusal } from "../text/refusal";
import { encode } from "./coder";
import { startCounts } from "./counts";
import { startLstm } from "./lstm";
import type { Package } from "./package";
import { END, Tree, type Work } from "./prefixes";
import { type About, PLAIN, type Shaping } from "./questions";
import { Vocabulary } from "./vocabulary";

export class Language {
  readonly about: About;
  readonly tree: Tree;
  readonly vocabulary: Vocabulary;

  /** A reshaped language keeps its `plain` one, to tell why a sentence has no box. */
  constructor(
    private readonly model: Package,
    private readonly shaping: Shaping = PLAIN,
    private readonly plain?: Language,
  ) {
    const { card, tensors } = model;
    const start = card.counts
      ? startCounts(card.counts, tensors.exp, shaping.temperature)
      : startLstm(tensors, shaping.temperature);
    this.about = card.about;
    this.tree = new Tree(start, card.labels.length, card.maxLength, shaping);
    this.vocabulary = plain?.vocabulary ?? new Vocabulary(card);
  }

  reshaped(shaping: Shaping): Language {
    return new Language(this.model, shaping, this);
  }

  /** A sentence's slabs, the end marker's last, or in words why it has probability zero. */
  *slabs(tokens: readonly number[]): Work<Slab[]> {
    const [slabs] = yield* encode(this.tree, [...tokens, END]);
    if (slabs.length > tokens.length) return slabs;
    const { vocabulary } = this;
    const quoted = (words: string, limit?: number) => vocabulary.normalForm.quoted(words, limit);
    const text = quoted(vocabulary.decode(tokens), 80);
    const before = quoted(vocabulary.decode(tokens.slice(0, slabs.length)), 80);
    const where = slabs.length ? `after ${before}` : "at the start";
    const word = quoted(vocabulary.labels[tokens[slabs.length] ?? END]);
    if (this.plain) {
      yield* this.plain.slabs(tokens); // it may never have had a box
      const { top_k, top_p } = this.shaping;
      const limits = [top_k && `top-k ${top_k}`, top_p < 1 && `top-p ${top_p}`].filter(Boolean);
      const cause = `${where}, ${word} is outside ${limits.join(" or ")}`;
      throw new Refusal(`${text} was cut away: ${cause}. Raise that limit to bring it back.`);
    }
    const offer = `Try a sentence of its language, such as ${quoted(this.about.example, 80)}.`;
    throw new Refusal(`${text} has no box: in this model ${word} never comes ${where}. ${offer}`);
  }
}
