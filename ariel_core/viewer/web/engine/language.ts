// A language model with its vocabulary, as `models/text_model.py` has it.

import type { Slab } from "../exact/box";
import { located, Refusal } from "../text/refusal";
import { encode } from "./coder";
import { startCounts } from "./counts";
import { startLstm } from "./lstm";
import { startNGram } from "./ngram";
import type { Package, RecordingCard } from "./package";
import { END, heaviestFirst, type State, Tree, type Work } from "./prefixes";
import type { About, Named } from "./questions";
import { RecordedVocabulary, recordedVocabulary } from "./recorded-vocabulary";
import { cutAfter, isGap, type Recording, readRecording, replay } from "./recording";
import { changedOptions, describeShaping, PLAIN, type Shaping } from "./shaping";
import { tempered } from "./tempered";
import { type Vocabulary, Words } from "./vocabulary";
import { writable } from "./writable";

/** The state before the first word, of any model that is no recording. */
function startOf({ card, tensors }: Package, words: Words, temperature: number): State {
  const { counts, order, labels } = card;
  if (!counts) return writable(startLstm(tensors, temperature), words);
  if (!order) return startCounts(counts, tensors.exp, temperature);
  const first = writable(startNGram(counts, order, labels.length), words);
  return tempered(first, labels.length, tensors.exp, temperature);
}

export class Language {
  readonly about: About;
  readonly tree: Tree;
  readonly vocabulary: Vocabulary;

  /** A reshaped language keeps its `plain` one, to tell why a sentence has no box. */
  constructor(
    private readonly model: Package,
    private readonly shaping: Shaping = PLAIN,
    private readonly plain?: Language,
    private readonly prompt: readonly number[] = model.card.recording?.prompt ?? [],
    private readonly recording: Recording | undefined = model.cuts && readRecording(model.cuts),
  ) {
    const { card, tensors } = model;
    this.about = card.about;
    if (recording && card.recording) {
      const own = { ...card.recording, prompt };
      this.vocabulary = plain?.vocabulary ?? recordedVocabulary(card, recording, own);
      const cut = cutAfter(recording.root, prompt);
      const start = replay(recording, cut, card.maxLength, tensors.exp, shaping);
      const size = this.vocabulary.labels.length;
      this.tree = new Tree(start, size, card.maxLength, PLAIN, recording.end);
      return;
    }
    const words = plain?.vocabulary instanceof Words ? plain.vocabulary : new Words(card);
    const first = startOf(model, words, shaping.temperature);
    const start = prompt.reduce((state, token) => state.next(token), first);
    this.tree = new Tree(start, card.labels.length, card.maxLength, shaping);
    this.vocabulary = words;
  }

  reshaped(shaping: Shaping): Language {
    return new Language(this.model, shaping, this, this.prompt, this.recording);
  }

  /** A recording's own points are a sample of it only as it was recorded. */
  get sample(): RecordingCard["sample"] {
    return (!this.plain && !this.prompt.length && this.model.card.recording?.sample) || [];
  }

  tokens(text: string): number[] {
    return this.vocabulary.tokenise(text, this.tree.maxLength);
  }

  /** A text, with the reason why it stops if the model did not end it. */
  named(tokens: readonly number[]): Named {
    const [text, last] = [this.vocabulary.decode(tokens), tokens.at(-1)];
    if (this.recording && last !== undefined && isGap(last)) return { text, ending: "unexplored" };
    return tokens.length === this.tree.maxLength ? { text, ending: "cut off" } : { text };
  }

  /** The continuations of a prompt, which counts towards the length limit. */
  *given(prompt: string): Work<Language> {
    const { card } = this.model;
    const tokens = located("The prompt: ", () => this.tokens(prompt));
    if (!tokens.length) return this;
    const [maxLength, whole] = [card.maxLength - tokens.length, [...this.prompt, ...tokens]];
    if (this.recording && !cutAfter(this.recording.root, whole)) {
      const words = this.vocabulary.normalForm.quoted(prompt, 80);
      throw new Refusal(`The prompt: This recording has not explored what follows ${words}.`);
    }
    if (maxLength < 1) {
      const cause = `Its ${tokens.length} tokens leave no room to go on.`;
      throw new Refusal(`The prompt: ${cause} Shorten it.`);
    }
    const [slabs] = yield* encode(this.tree, tokens);
    if (slabs.length < tokens.length) {
      throw new Refusal(`The prompt: ${this.neverComes(tokens, slabs.length)}`);
    }
    // A parser judges only whole sentences.
    const about = { ...card.about, hasGrammar: false, countsAdjectives: false };
    const text = (card.prompt ?? "") + this.vocabulary.decode(tokens);
    const model = { ...this.model, card: { ...card, about, maxLength, prompt: text } };
    const language = new Language(model, PLAIN, undefined, whole, this.recording);
    about.example = this.recording ? "" : yield* language.greedy();
    return language;
  }

  /** An n-gram model's would often go round in a circle, so it stops before a word comes again. */
  private *greedy(): Work<string> {
    const tokens: number[] = [];
    for (let prefix = this.tree.root; ; ) {
      const [token] = heaviestFirst(this.tree.cut(prefix), 1);
      const isACircle = this.model.card.order && tokens.includes(token);
      if (token === END || isACircle) return this.vocabulary.decode(tokens);
      tokens.push(token);
      prefix = yield* this.tree.extend(prefix, token);
    }
  }

  /** A sentence's slabs, the end marker's last, or in words why it has probability zero. */
  *slabs(tokens: readonly number[]): Work<Slab[]> {
    const [slabs] = yield* encode(this.tree, [...tokens, this.tree.end]);
    if (slabs.length > tokens.length) return slabs;
    if (!this.plain && this.vocabulary instanceof RecordedVocabulary) {
      throw this.vocabulary.notHeld(this.vocabulary.decode(tokens), tokens);
    }
    if (!this.plain) throw new Refusal(this.neverComes(tokens, slabs.length));
    yield* this.plain.slabs(tokens); // it may never have had a box
    const { text, where, word } = this.inWords(tokens, slabs.length);
    // The first option that makes the same cut without those that act after it is to blame.
    let [acting, limit] = [PLAIN, ""];
    for (const name of changedOptions(this.shaping)) {
      acting = { ...acting, [name]: this.shaping[name] };
      limit = describeShaping(acting, [name]);
      const [sooner] = yield* encode(this.plain.reshaped(acting).tree, [...tokens, this.tree.end]);
      if (sooner.length === slabs.length) break;
    }
    const cause = `${where}, ${word} is outside ${limit}`;
    throw new Refusal(`${text} was cut away: ${cause}. Raise that limit to bring it back.`);
  }

  private neverComes(tokens: readonly number[], place: number): string {
    const { text, where, word } = this.inWords(tokens, place);
    const example = this.vocabulary.normalForm.quoted(this.about.example, 80);
    const offer = `Try a sentence of its language${this.prompt.length ? "" : `, such as ${example}`}.`;
    return `${text} has no box: in this model ${word} never comes ${where}. ${offer}`;
  }

  /** A sentence, one place in it, and the word at that place. */
  private inWords(tokens: readonly number[], place: number) {
    const { vocabulary } = this;
    const quoted = (words: string, limit?: number) => vocabulary.normalForm.quoted(words, limit);
    const before = quoted(vocabulary.decode(tokens.slice(0, place)), 80);
    const start = this.prompt.length ? "right after the prompt" : "at the start";
    return {
      text: quoted(vocabulary.decode(tokens), 80),
      where: place ? `after ${before}` : start,
      word: quoted(vocabulary.labels[tokens[place] ?? this.tree.end]),
    };
  }
}
