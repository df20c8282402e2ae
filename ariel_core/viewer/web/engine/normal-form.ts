// The normal form of a sentence, as `split_words` in `language/vocabulary.py` gives it.

import { EMPTY_LABEL } from "../text/format";
import { numbered, quoted } from "../text/refusal";

/** Python's white space, for a character class. JavaScript's `\s` is another set. */
export const SPACES = "\\t-\\r\\x1c-\\x1f\\x85\\p{Z}";
const MARKS = '.,;:!?"()\\[\\]{}…¿¡“”«»。，？！、';
const EMPTY = new RegExp(`^[${SPACES}]*${EMPTY_LABEL}[${SPACES}]*$`, "u");

export class NormalForm {
  private readonly known: RegExp;
  private readonly unknown: RegExp;
  private readonly word: RegExp;

  /** Characters that Python's Unicode lacks get no case and are no digits here either. */
  constructor(unassigned: readonly (readonly [first: number, last: number])[]) {
    const written = (code: number) => `\\u{${code.toString(16)}}`;
    const unknown = unassigned.map((run) => run.map(written).join("-")).join("");
    const digit = `(?![${unknown}])\\p{Nd}`;
    this.known = new RegExp(`[^${unknown}]+`, "gu");
    this.unknown = new RegExp(`[${unknown}]`, "gu");
    this.word = new RegExp(
      `(?:[^${SPACES}\\p{Cc}${MARKS}]|(?<=${digit})[.,:](?=${digit}))+|[${MARKS}]`,
      "gu",
    );
  }

  /** Lower case, with punctuation as words of its own. */
  split(text: string): string[] {
    if (EMPTY.test(text)) return [];
    const plain = text
      .replace(/[\ufeff\u200b]/g, "")
      .replaceAll("’", "'")
      .replace(/[\u2010\u2011]/g, "-");
    const lowered = plain.replace(this.known, (run) => run.toLowerCase().normalize("NFC"));
    return lowered.match(this.word) ?? [];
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
