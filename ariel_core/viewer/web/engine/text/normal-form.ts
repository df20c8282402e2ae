// The normal form of a sentence, as `text/normal_form.py` gives it.

import { EMPTY_LABEL } from "../../text/format";
import { numbered, quoted } from "../../text/refusal";

/** Python's white space, for a character class. JavaScript's `\s` is another set. */
export const SPACES = "\\t-\\r\\x1c-\\x1f\\x85\\p{Z}";
const PUNCTUATION = '.,;:!?"()\\[\\]{}…¿¡“”«»。，？！、';
const EMPTY = new RegExp(`^[${SPACES}]*${EMPTY_LABEL}[${SPACES}]*$`, "u");
const UNSEEN = /[\xad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/g;

type Runs = readonly (readonly [first: number, last: number])[];

/** Python's classes of characters. Version 1 of the normal form has no `scripts`. */
export interface Characters {
  version: number;
  unassigned: Runs;
  unspaced: Runs;
  scripts: { punctuation: Runs; marks: Runs } | null;
}

export const written = (runs: Runs): string =>
  runs.map((run) => run.map((code) => `\\u{${code.toString(16)}}`).join("-")).join("");

export class NormalForm {
  private readonly known: RegExp;
  private readonly unknown: RegExp;
  private readonly word: RegExp;
  private readonly starts?: Record<"unspaced" | "punctuation" | "mark", RegExp>;

  /** Characters that Python's Unicode lacks get no case and are no digits here either. */
  constructor({ unassigned, unspaced: withoutSpaces, scripts }: Characters) {
    const unknown = written(unassigned);
    this.known = new RegExp(`[^${unknown}]+`, "gu");
    this.unknown = new RegExp(`[${unknown}]`, "gu");
    const digit = `(?![${unknown}])\\p{Nd}`;
    const unspaced = written(scripts ? withoutSpaces : []);
    const marks = written(scripts?.marks ?? []);
    const punctuation = PUNCTUATION + written(scripts?.punctuation ?? []);
    const inNumber = `(?<=${digit})[.,:${scripts ? "٫٬" : ""}](?=${digit})`;
    const spacedWord = `(?:[^${SPACES}\\p{Cc}${punctuation}${unspaced}]|${inNumber})+`;
    const lone = `[${unspaced}][${marks}]*|[${punctuation}]`;
    this.word = new RegExp(scripts ? `${lone}|${spacedWord}` : `${spacedWord}|${lone}`, "gu");
    if (!scripts) return;
    const start = (characters: string) => new RegExp(`^[${characters}]`, "u");
    this.starts = {
      unspaced: start(unspaced),
      punctuation: start(punctuation),
      mark: start(marks),
    };
  }

  /** Lower case, with punctuation as words of its own. */
  split(text: string): string[] {
    if (EMPTY.test(text)) return [];
    const plain = (this.starts ? text.replace(UNSEEN, "").replaceAll("‘", "'") : text)
      .replace(/[\ufeff\u200b]/g, "")
      .replaceAll("’", "'")
      .replace(/[\u2010\u2011]/g, "-");
    const lowered = plain.replace(this.known, (run) => {
      const lower = run.toLowerCase().normalize("NFC");
      return this.starts ? lower.replace(/i\u0307+/g, "i").normalize("NFC") : lower;
    });
    return lowered.match(this.word) ?? [];
  }

  /** With spaces, except beside a character of a script that has none. */
  join(words: readonly string[]): string {
    const { starts } = this;
    if (!starts) return words.join(" ");
    let [text, wasUnspaced, followsUnspaced] = ["", false, false];
    for (const word of words) {
      const isUnspaced = starts.unspaced.test(word);
      followsUnspaced = isUnspaced || (followsUnspaced && starts.punctuation.test(word));
      if (text && (starts.mark.test(word) || !(wasUnspaced || followsUnspaced))) text += " ";
      text += word;
      wasUnspaced = isUnspaced;
    }
    return text;
  }

  isUnspaced(word: string): boolean {
    return this.starts?.unspaced.test(word) ?? false;
  }

  /** A text for a message. Python escapes what it does not know. */
  quoted(text: string, limit?: number): string {
    return quoted(text, limit).replace(this.unknown, numbered);
  }

  /** Each letter as capitals. */
  capitals(text: string): string[] {
    return [...text].flatMap((letter) => {
      const capital = letter.toUpperCase();
      return (letter + capital).match(this.unknown) ? [letter] : [...capital];
    });
  }
}
