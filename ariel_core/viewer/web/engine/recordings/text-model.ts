// A recording as a model like any other, as in `recordings/text_model.py`.

import { located, Refusal } from "../../text/refusal";
import type { Package } from "../browser-file";
import { type Tokens, Tree, type Work } from "../coding/prefixes";
import { isPlain, PLAIN } from "../coding/shaping";
import { Language, type Stage } from "../models/text-model";
import type { Ending, Origin } from "../questions";
import { shareBounds } from "./bounds";
import { cutAfter, isGap, type Recording, readRecording, replay } from "./replay";
import { type RecordedVocabulary, recordedVocabulary } from "./vocabulary";

/** Return the model in a file, or nothing if the file holds no recording. */
export function openRecording({ card, tensors, cuts }: Package): Language | undefined {
  const { about, recording: own } = card;
  if (!cuts || !own || !about.recording) return;
  const prompt = about.recording.prompt + own.promptText;
  const whole = { ...card, prompt, about: { ...about, recording: { ...about.recording, prompt } } };
  const stage = { prompt: own.prompt, shaping: PLAIN };
  return new RecordedLanguage({ card: whole, tensors }, stage, readRecording(cuts, own));
}

class RecordedLanguage extends Language {
  declare readonly vocabulary: RecordedVocabulary;
  override readonly hasGaps = true;
  override readonly floor = 0; // a step costs nothing, and the cuts soon run out

  constructor(
    file: Package,
    stage: Stage,
    private readonly recording: Recording,
  ) {
    const [{ card, tensors }, { root, end }] = [file, recording];
    const vocabulary = stage.plain?.vocabulary ?? recordedVocabulary(card, recording, stage.prompt);
    const start = replay(cutAfter(root, stage.prompt), end, tensors.exp, stage.shaping);
    const tree = new Tree(start, vocabulary.labels.length, card.maxLength, PLAIN, end);
    super(file, stage, vocabulary, tree);
  }

  override ending(tokens: Tokens): Ending | undefined {
    return tokens.length && isGap(tokens[tokens.length - 1]) ? "unexplored" : super.ending(tokens);
  }

  override isGap(token: number): boolean {
    return isGap(token);
  }

  override explored(prefix: Tokens): (token: number) => boolean {
    const [cut, { end, maxLength }] = [this.cutAfter(prefix), this.tree];
    if (prefix.length + 1 === maxLength) return (token) => !isGap(token);
    return (token) => token === end || (!isGap(token) && Boolean(cut?.after.has(token)));
  }

  /** Where the tail lies after a reshaping is not known, so all of it is in the last gap. */
  override shareBounds(prefix: Tokens, shares: Float64Array): Float64Array[] {
    const { shaping } = this.stage;
    const cut = !isPlain(shaping) && !this.ending(prefix) && this.cutAfter(prefix);
    if (!cut) return [shares, shares];
    return shareBounds(cut, shaping, this.tree.end, this.about.recording as Origin).map((each) => {
      const row = new Float64Array(shares.length);
      for (const [i, token] of [...cut.tokens, row.length - 1].entries()) row[token] = each[i];
      return row;
    });
  }

  /** The points that were followed are a sample of the recording only as it was recorded. */
  override knownSample(): [Tokens, number][] {
    return this.stage.plain || this.stage.prompt.length ? [] : this.recording.card.sample;
  }

  override *given(prompt: string): Work<Language> {
    if (this.cutAfter(located("The prompt: ", () => this.tokens(prompt)))) {
      return yield* super.given(prompt);
    }
    const words = this.vocabulary.normalForm.quoted(prompt, 80);
    throw new Refusal(`The prompt: This recording has not explored what follows ${words}.`);
  }

  protected override at(file: Package, stage: Stage): Language {
    return new RecordedLanguage(file, stage, this.recording);
  }

  protected override noBox(tokens: Tokens): Refusal {
    return this.vocabulary.notHeld(this.vocabulary.decode(tokens), tokens);
  }

  private cutAfter(prefix: Tokens) {
    return cutAfter(cutAfter(this.recording.root, this.stage.prompt), prefix);
  }
}
