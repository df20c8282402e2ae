// A language model with its vocabulary, as `models/text_model.py` has it.

import type { Slab } from "../../exact/box";
import { located, Refusal } from "../../text/refusal";
import type { Package } from "../browser-file";
import { encode } from "../coding/coder";
import { heaviestFirst, type Tokens, Tree, type Work } from "../coding/prefixes";
import { changedOptions, describeShaping, PLAIN, type Shaping } from "../coding/shaping";
import { tempered } from "../coding/tempered";
import type { About, Ending, Named } from "../questions";
import { type Vocabulary, Words } from "../text/vocabulary";
import { startCounts } from "./counts";
import { startLstm } from "./lstm";
import { startNGram } from "./ngram";
import { writable } from "./writable";

/** What has been done to a model since it was opened. */
export interface Stage {
  prompt: Tokens;
  shaping: Shaping;
  plain?: Language; // a reshaped model's, to tell why a sentence has no box
}

function treeOf({ card, tensors }: Package, words: Vocabulary, { prompt, shaping }: Stage): Tree {
  const [{ counts, order, labels }, { temperature }] = [card, shaping];
  function first() {
    if (!counts) return writable(startLstm(tensors, temperature), words);
    if (!order) return startCounts(counts, tensors.exp, temperature);
    const plain = writable(startNGram(counts, order, labels.length), words);
    return tempered(plain, labels.length, tensors.exp, temperature);
  }
  const start = prompt.reduce((state, token) => state.next(token), first());
  return new Tree(start, labels.length, card.maxLength, shaping);
}

/** The answers here are those of a trained or counted model. A recording has a subclass. */
export class Language {
  /** Whether parts of its cube are unexplored. */
  readonly hasGaps: boolean = false;
  /** The least area of a box that is searched for other spellings of a text. */
  readonly floor: number = 1e-4;

  constructor(
    private readonly file: Package,
    protected readonly stage: Stage = { prompt: [], shaping: PLAIN },
    readonly vocabulary: Vocabulary = stage.plain?.vocabulary ?? new Words(file.card),
    readonly tree = treeOf(file, vocabulary, stage),
    readonly about: About = file.card.about,
  ) {}

  /** Why a text stops, unless the model ended it. */
  ending(tokens: Tokens): Ending | undefined {
    return tokens.length === this.tree.maxLength ? "cut off" : undefined;
  }

  /** Whether a token's slab stands for many tokens of which nothing is known. */
  isGap(_token: number): boolean {
    return false;
  }

  /** Return a test of whether anything is known of what a next token's slab holds. */
  explored(_prefix: Tokens): (token: number) => boolean {
    return () => true;
  }

  /** The least and the most that each of a cut's shares can be: one array, if there is no doubt. */
  shareBounds(_prefix: Tokens, shares: Float64Array): Float64Array[] {
    return [shares, shares];
  }

  /** The texts at any evenly spread points that are known to avoid the gaps, with their counts. */
  knownSample(): [Tokens, number][] {
    return [];
  }

  tokens(text: string): number[] {
    return this.vocabulary.tokenise(text, this.tree.maxLength);
  }

  named(tokens: Tokens): Named {
    const [text, ending] = [this.vocabulary.decode(tokens), this.ending(tokens)];
    return ending ? { text, ending } : { text };
  }

  reshaped(shaping: Shaping): Language {
    return this.at(this.file, { ...this.stage, shaping, plain: this });
  }

  /** Return a model of the same class at another stage. */
  protected at(file: Package, stage: Stage): Language {
    return new Language(file, stage);
  }

  /** The continuations of a prompt, which counts towards the length limit. */
  *given(prompt: string): Work<Language> {
    const { card } = this.file;
    const tokens = located("The prompt: ", () => this.tokens(prompt));
    if (!tokens.length) return this;
    const maxLength = card.maxLength - tokens.length;
    if (maxLength < 1) {
      const cause = `Its ${tokens.length} tokens leave no room to go on.`;
      throw new Refusal(`The prompt: ${cause} Shorten it.`);
    }
    const [slabs] = yield* encode(this.tree, tokens);
    if (slabs.length < tokens.length) {
      throw new Refusal(`The prompt: ${this.noBox(tokens, slabs.length).message}`);
    }
    // A parser judges only whole sentences.
    const about = { ...card.about, hasGrammar: false, countsAdjectives: false };
    const text = (card.prompt ?? "") + this.vocabulary.decode(tokens);
    const file = { ...this.file, card: { ...card, about, maxLength, prompt: text } };
    const language = this.at(file, { prompt: [...this.stage.prompt, ...tokens], shaping: PLAIN });
    about.example = this.hasGaps ? "" : yield* language.greedy(); // which might end in a gap
    return language;
  }

  /** The text of the likeliest token at each step. An n-gram model's ends before it would repeat. */
  private *greedy(): Work<string> {
    const tokens: number[] = [];
    for (let prefix = this.tree.root; ; ) {
      const [token] = heaviestFirst(this.tree.cut(prefix), 1);
      const isACircle = this.file.card.order && tokens.includes(token);
      if (token === this.tree.end || isACircle) return this.vocabulary.decode(tokens);
      tokens.push(token);
      prefix = this.tree.extend(prefix, token);
      yield;
    }
  }

  /** A sentence's slabs, the end marker's last. If it has no box, a refusal says why. */
  *slabs(tokens: Tokens): Work<Slab[]> {
    const [slabs] = yield* encode(this.tree, [...tokens, this.tree.end]);
    if (slabs.length > tokens.length) return slabs;
    const { plain, shaping } = this.stage;
    if (!plain) throw this.noBox(tokens, slabs.length);
    yield* plain.slabs(tokens); // it may never have had a box
    const { text, where, word } = this.inWords(tokens, slabs.length);
    // The first option that makes the same cut without those that act after it is to blame.
    let [acting, limit] = [PLAIN, ""];
    for (const name of changedOptions(shaping)) {
      acting = { ...acting, [name]: shaping[name] };
      limit = describeShaping(acting, [name]);
      const [sooner] = yield* encode(plain.reshaped(acting).tree, [...tokens, this.tree.end]);
      if (sooner.length === slabs.length) break;
    }
    const cause = `${where}, ${word} is outside ${limit}`;
    throw new Refusal(`${text} was cut away: ${cause}. Raise that limit to bring it back.`);
  }

  protected noBox(tokens: Tokens, place: number): Refusal {
    const { text, where, word } = this.inWords(tokens, place);
    const example = this.vocabulary.normalForm.quoted(this.about.example, 80);
    const offer = `Try a sentence of its language${this.stage.prompt.length ? "" : `, such as ${example}`}.`;
    return new Refusal(`${text} has no box: in this model ${word} never comes ${where}. ${offer}`);
  }

  /** A sentence, one place in it, and the word at that place. */
  private inWords(tokens: Tokens, place: number) {
    const { vocabulary } = this;
    const quoted = (words: string, limit?: number) => vocabulary.normalForm.quoted(words, limit);
    const before = quoted(vocabulary.decode(tokens.slice(0, place)), 80);
    const start = this.stage.prompt.length ? "right after the prompt" : "at the start";
    return {
      text: quoted(vocabulary.decode(tokens), 80),
      where: place ? `after ${before}` : start,
      word: quoted(vocabulary.labels[tokens[place] ?? this.tree.end]),
    };
  }
}
