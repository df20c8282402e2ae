// From text to tokens and back, as in `text/vocabulary.py` and `text/spelling.py`.

import { grouped, UNEXPLORED } from "../../text/format";
import { nearest } from "../../text/matching";
import { Refusal } from "../../text/refusal";
import type { Card } from "../browser-file";
import type { Tokens } from "../coding/prefixes";
import { bare, normalFormOf } from "./as-written";
import { type NormalForm, SPACES } from "./normal-form";

const MAX_CHARACTERS = 50_000;

export function checkLength(text: string): string {
  const { length } = [...text];
  if (length <= MAX_CHARACTERS) return text;
  const limit = `the limit is ${grouped(MAX_CHARACTERS)}`;
  throw new Refusal(`The sentence has ${grouped(length)} characters and ${limit}. Shorten it.`);
}

/** A unit of text: words, letters or subwords. */
export abstract class Vocabulary {
  abstract readonly labels: readonly string[];
  /** The model's words that have a token of their own, from token 1 up. */
  readonly words: readonly string[];
  readonly normalForm: NormalForm;

  constructor(readonly card: Card) {
    this.words = card.labels.slice(1, card.isSpelled ? -257 : undefined);
    this.normalForm = normalFormOf(card.characters, card.prompt);
  }

  abstract encode(text: string): number[];
  abstract decode(tokens: Tokens): string;
  /** Whether a token could finish a word that has begun, when both are compared as `fold` has them. */
  abstract startsWith(token: number, begun: string, fold: (word: string) => string): boolean;
  /** What a token adds to a text, with a character for each byte. A word brings its spacing. */
  abstract piece(token: number): string;
  /** The canonical tokens of this very text, or null if no tokens write it so. */
  abstract spellingOf(text: string): number[] | null;

  /** Whether a text can have no other words than `words`. */
  get isClosed(): boolean {
    return !this.card.isSpelled;
  }

  get keepsCase(): boolean {
    return this.card.characters.version > 2;
  }

  get space(): string {
    return this.card.about.unit === "word" ? " " : "";
  }

  split(text: string): string[] {
    const words = this.normalForm.split(text);
    return this.space ? words : this.normalForm.capitals(words.join(""));
  }

  /** The tokens of a text that is being typed, and the start of an unfinished one. */
  splitTyped(text: string, most: number): [number[], string] {
    const words = this.space && !text.endsWith(" ") ? this.split(text) : [];
    const begun = words.pop() ?? "";
    return [this.tokenise(begun ? words.join(" ") : text.replace(/(?<! ) +$/, ""), most), begun];
  }

  /** Name the known words that are nearest to an unknown one, for a refusal. */
  offerNearest(word: string, known: Set<string>): string {
    const near = nearest([...word].slice(0, 40).join(""), known, 3);
    return `The nearest words that it knows: ${near.map((w) => this.normalForm.quoted(w)).join(", ")}.`;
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

  isCanonical(tokens: Tokens): boolean {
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
  private readonly firstByte = this.words.length + 1;
  private readonly wordEnd = this.firstByte + 256;
  private readonly tokens = new Map(this.words.map((word, i) => [word, i + 1]));

  /** The bytes of a spelling are not offered, nor the end marker in the middle of a word. */
  startsWith(token: number, begun: string, fold: (word: string) => string): boolean {
    if (!begun) return token < this.firstByte;
    return token > 0 && token < this.firstByte && fold(this.labels[token]).startsWith(begun);
  }

  encode(text: string): number[] {
    return this.split(text).flatMap((word) => this.tokens.get(word) ?? this.spell(word));
  }

  piece(token: number): string {
    const space = this.keepsCase ? "" : " ";
    if (token < this.firstByte) return asBytes(space + this.labels[token] + space);
    return token === this.wordEnd ? space : String.fromCharCode(token - this.firstByte);
  }

  spellingOf(text: string): number[] | null {
    const isKnown = this.card.isSpelled || this.split(text).every((word) => this.tokens.has(word));
    const tokens = isKnown ? this.encode(text) : [];
    return this.decode(tokens) === text ? tokens : null;
  }

  /** A spelling that lacks its mark is ended by the next word, or by the sentence's end. */
  decode(tokens: Tokens): string {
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
    const [typed, known] = [bare(word), new Set(this.words.map(bare))];
    const name = this.normalForm.quoted(typed);
    throw new Refusal(
      known.has(typed)
        ? `This model knows ${name} only with other spacing. Add or remove a space before it.`
        : `This model does not know ${name}. ${this.offerNearest(typed, known)}`,
    );
  }
}

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);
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
