// From text to tokens and back, as in `language/vocabulary.py` and `language/spelling.py`.

import { grouped } from "../text/format";
import { nearest } from "../text/matching";
import { Refusal } from "../text/refusal";
import { NormalForm, SPACES } from "./normal-form";
import type { Card } from "./package";

const MAX_CHARACTERS = 50_000;

/** A closed list of words or of letters; or words, then 256 bytes and a mark that ends a spelling. */
export class Vocabulary {
  readonly labels: readonly string[];
  /** The end marker and the words come before this token. */
  readonly firstByte: number;
  private readonly wordEnd: number;
  private readonly words: Map<string, number>;
  readonly normalForm: NormalForm;

  constructor(private readonly card: Card) {
    this.labels = card.labels;
    this.firstByte = card.labels.length - (card.isSpelled ? 257 : 0);
    this.wordEnd = this.firstByte + 256;
    this.words = new Map(card.labels.slice(1, this.firstByte).map((word, i) => [word, i + 1]));
    this.normalForm = new NormalForm(card.characters);
  }

  get space(): string {
    return this.card.about.unit === "letter" ? "" : " ";
  }

  /** What is typed after a token, before the next. */
  spaceAfter(token: number): string {
    return this.normalForm.isUnspaced(this.labels[token]) ? "" : this.space;
  }

  split(text: string): string[] {
    const { length } = [...text];
    if (length > MAX_CHARACTERS) {
      const limit = `the limit is ${grouped(MAX_CHARACTERS)}`;
      throw new Refusal(`The sentence has ${grouped(length)} characters and ${limit}. Shorten it.`);
    }
    const words = this.normalForm.split(text);
    return this.space ? words : this.normalForm.capitals(words.join(""));
  }

  /** A user's sentence as tokens, or the reason why it cannot be. */
  tokenise(text: string): number[] {
    const tokens = this.encode(text);
    if (tokens.length <= this.card.maxLength) return tokens;
    const limit = `this model's limit is ${this.card.maxLength}`;
    throw new Refusal(
      `The sentence has ${grouped(tokens.length)} tokens and ${limit}. Shorten it.`,
    );
  }

  /** A spelling that lacks its mark is ended by the next word, or by the sentence's end. */
  decode(tokens: readonly number[]): string {
    const words: string[] = [];
    const spelling: number[] = [];
    for (const token of [...tokens, this.wordEnd]) {
      if (token >= this.firstByte && token < this.wordEnd) {
        spelling.push(token - this.firstByte);
        continue;
      }
      if (spelling.length) words.push(printable(spelling.splice(0)));
      if (token !== this.wordEnd) words.push(this.labels[token]);
    }
    return this.space ? this.normalForm.join(words) : words.join("");
  }

  isCanonical(tokens: readonly number[]): boolean {
    try {
      return String(this.encode(this.decode(tokens))) === String(tokens);
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }

  private encode(text: string): number[] {
    return this.split(text).flatMap((word) => this.words.get(word) ?? this.spell(word));
  }

  private spell(word: string): number[] {
    if (this.card.isSpelled) {
      return [...Array.from(utf8(word), (byte) => this.firstByte + byte), this.wordEnd];
    }
    const near = nearest([...word].slice(0, 40).join(""), this.words.keys(), 3);
    const offer = `The nearest words that it knows: ${near.map((w) => this.normalForm.quoted(w)).join(", ")}.`;
    throw new Refusal(`This model does not know ${this.normalForm.quoted(word)}. ${offer}`);
  }
}

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);
const escaped = (bytes: Iterable<number>): string =>
  Array.from(bytes, (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
const INVISIBLE = new RegExp(`(?! )[\\p{Cc}${SPACES}]`, "u");
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Bytes as text on one line, with half characters and invisible ones escaped. */
function printable(bytes: number[]): string {
  let text = "";
  for (let i = 0; i < bytes.length; ) {
    const size = bytes[i] < 0xc0 ? 1 : bytes[i] < 0xe0 ? 2 : bytes[i] < 0xf0 ? 3 : 4;
    const own = Uint8Array.from(bytes.slice(i, i + size));
    const character = decoder.decode(own);
    const isWhole = String(utf8(character)) === String(own);
    if (isWhole) text += INVISIBLE.test(character) ? escaped(own) : character;
    else text += escaped([bytes[i]]);
    i += isWhole ? own.length : 1;
  }
  return text;
}
