// From text to tokens and back, as in `text/vocabulary.py` and `text/spelling.py`.

import { grouped, UNEXPLORED } from "../text/format";
import { nearest } from "../text/matching";
import { Refusal } from "../text/refusal";
import { bare, normalFormOf } from "./as-written";
import { type NormalForm, SPACES } from "./normal-form";
import type { Card } from "./package";
import { folded } from "./probabilities/words";

const MAX_CHARACTERS = 50_000;

export function checkLength(text: string): string {
  const { length } = [...text];
  if (length <= MAX_CHARACTERS) return text;
  const limit = `the limit is ${grouped(MAX_CHARACTERS)}`;
  throw new Refusal(`The sentence has ${grouped(length)} characters and ${limit}. Shorten it.`);
}

/** The same for all that differ only in case, or in the space before them. */
export const loosely = (word: string): string => folded(bare(word));

export abstract class Vocabulary {
  abstract readonly labels: readonly string[];
  readonly normalForm: NormalForm;

  constructor(readonly card: Card) {
    const prompt = (card.about.recording?.prompt ?? "") + (card.prompt ?? "");
    this.normalForm = normalFormOf(card.characters, prompt);
  }

  abstract encode(text: string): number[];
  abstract decode(tokens: readonly number[]): string;
  /** Whether a token can be offered after these first letters of a word. */
  abstract startsWith(token: number, begun: string): boolean;

  /** What a token adds to a text, with a character for each byte. A word brings its spacing. */
  abstract addedBy(token: number): string;
  /** The tokens of this very text, if the model could write it. What a recording lacks is a gap. */
  abstract exactly(text: string): number[] | null;

  get keepsCase(): boolean {
    return this.card.characters.version > 2;
  }

  /** A word as a search compares it. */
  asSearched(word: string): string {
    return this.keepsCase ? loosely(word) : word;
  }

  get space(): string {
    return this.card.about.unit === "word" ? " " : "";
  }

  /** What is typed after a token, before the next. */
  spaceAfter(token: number): string {
    return this.normalForm.isUnspaced(this.labels[token]) ? "" : this.space;
  }

  split(text: string): string[] {
    const words = this.normalForm.split(text);
    return this.space ? words : this.normalForm.capitals(words.join(""));
  }

  /** A user's sentence as tokens, or the reason why it cannot be. */
  tokenise(text: string, most: number): number[] {
    const tokens = this.encode(checkLength(text));
    if (tokens.length <= most) return tokens;
    const limit = `this model's limit is ${most}`;
    throw new Refusal(
      `The sentence has ${grouped(tokens.length)} tokens and ${limit}. Shorten it.`,
    );
  }

  isCanonical(tokens: readonly number[]): boolean {
    const text = this.decode(tokens);
    try {
      return text.endsWith(UNEXPLORED) || String(this.encode(text)) === String(tokens);
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }
}

/** A closed list of words or of letters; or words, then 256 bytes and a mark that ends a spelling. */
export class Words extends Vocabulary {
  readonly labels = this.card.labels;
  /** The end marker and the words come before this token. */
  readonly firstByte = this.labels.length - (this.card.isSpelled ? 257 : 0);
  private readonly wordEnd = this.firstByte + 256;
  private readonly words = new Map(
    this.labels.slice(1, this.firstByte).map((word, i) => [word, i + 1]),
  );

  /** The bytes of a spelling are not offered, nor the end marker in the middle of a word. */
  startsWith(token: number, begun: string): boolean {
    if (!token) return !begun;
    return (
      token < this.firstByte && (!begun || this.asSearched(this.labels[token]).startsWith(begun))
    );
  }

  encode(text: string): number[] {
    return this.split(text).flatMap((word) => this.words.get(word) ?? this.spell(word));
  }

  addedBy(token: number): string {
    const space = this.keepsCase ? "" : " ";
    if (token < this.firstByte) return asBytes(space + this.labels[token] + space);
    return token === this.wordEnd ? space : String.fromCharCode(token - this.firstByte);
  }

  exactly(text: string): number[] | null {
    const isKnown = this.card.isSpelled || this.split(text).every((word) => this.words.has(word));
    const tokens = isKnown ? this.encode(text) : [];
    return this.decode(tokens) === text ? tokens : null;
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
      if (spelling.length) words.push(printable(spelling.splice(0), this.keepsCase));
      if (token !== this.wordEnd) words.push(this.labels[token]);
    }
    return this.space ? this.normalForm.join(words) : words.join("");
  }

  private spell(word: string): number[] {
    if (this.card.isSpelled) {
      return [...Array.from(utf8(word), (byte) => this.firstByte + byte), this.wordEnd];
    }
    throw this.unknown(bare(word));
  }

  private unknown(word: string): Refusal {
    const known = new Set([...this.words.keys()].map(bare));
    if (known.has(word)) {
      const cause = `This model knows ${this.normalForm.quoted(word)} only with other spacing.`;
      return new Refusal(`${cause} Add or remove a space before it.`);
    }
    const near = nearest([...word].slice(0, 40).join(""), known, 3);
    const offer = `The nearest words that it knows: ${near.map((w) => this.normalForm.quoted(w)).join(", ")}.`;
    return new Refusal(`This model does not know ${this.normalForm.quoted(word)}. ${offer}`);
  }
}

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);
/** A text's bytes, as a string with a character for each. */
export const asBytes = (text: string): string =>
  /^[ -~]*$/.test(text)
    ? text
    : Array.from(utf8(text), (byte) => String.fromCharCode(byte)).join("");
const escaped = (bytes: Iterable<number>): string =>
  Array.from(bytes, (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
const INVISIBLE = new RegExp(`(?! )[\\p{Cc}${SPACES}]`, "gu");
const BREAKS = /[\p{Cc}\u2028\u2029]/gu;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Bytes as text on one line, with half characters and invisible ones escaped. */
const printable = (bytes: number[], keepsSpaces: boolean): string =>
  escapeHalves(Uint8Array.from(bytes)).replace(keepsSpaces ? BREAKS : INVISIBLE, (character) =>
    escaped(utf8(character)),
  );

/** Bytes as text, as Python's "backslashreplace" gives it. */
export function escapeHalves(bytes: Uint8Array): string {
  const whole = decoder.decode(bytes);
  if (!whole.includes("\ufffd")) return whole;
  let text = "";
  for (let i = 0; i < bytes.length; ) {
    const size = bytes[i] < 0xc0 ? 1 : bytes[i] < 0xe0 ? 2 : bytes[i] < 0xf0 ? 3 : 4;
    const own = bytes.subarray(i, i + size);
    const character = decoder.decode(own);
    const isWhole = String(utf8(character)) === String(own);
    text += isWhole ? character : escaped([bytes[i]]);
    i += isWhole ? own.length : 1;
  }
  return text;
}
