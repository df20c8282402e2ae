// The normal forms that keep a sentence as its author wrote it, as in `text/as_written.py`.

import { type Characters, NormalForm, SPACES, written } from "./normal-form";

const JOINER = "['’\\-\\u2010\\u2011.,:]"; // one of these between two letters is part of a word
const BREAKS = "\\p{Cc}\\u2028\\u2029";
const LINE_BREAK = new RegExp(`(?<! ) *[${BREAKS}][ ${BREAKS}]*`, "gu");
const FIRST_SPACES = new RegExp(`^[${SPACES}]+`, "u");
const LAST_SPACES = new RegExp(`(?<![${SPACES}])[${SPACES}]+$`, "u");
const IS_A_JOINER = new RegExp(`^${JOINER}$`, "u");
const LETTERS_TO_A_SPACE = 10; // with more, spaces part clauses, as in Thai, and not words

/** How a text ends, as far as that decides what can be written next. */
export type After = "nothing" | "word" | "joiner" | "sign";

/** A word without the spaces before it. */
export const bare = (word: string): string => word.replace(FIRST_SPACES, "");

/** `prompt` is the text that a model's sentences continue. */
export const normalFormOf = (characters: Characters, prompt = ""): NormalForm =>
  characters.version > 2 ? new AsWritten(characters, prompt) : new NormalForm(characters);

/** A word or a sign brings the spaces before it along, and a first word is given one. */
export class AsWritten extends NormalForm {
  private readonly letter: RegExp;
  private readonly piece: RegExp;
  private readonly barred: Record<After, RegExp>; // the starts of the words that cannot come next
  private readonly start: After;
  private readonly splitsCharacters: boolean;

  constructor(characters: Characters, prompt: string) {
    super(characters);
    const { version, unspaced, scripts } = characters;
    this.splitsCharacters = version === 3;
    const alone = written([...(scripts?.punctuation ?? []), ...(version === 3 ? unspaced : [])]);
    const marks = written(scripts?.marks ?? []);
    const letter = `(?:[0-9A-Za-z${marks}]|[^${SPACES}!-~${alone}])`;
    const word = `${letter}(?:${JOINER}?${letter})*`;
    const starting = (pattern: string) => new RegExp(`^(?:${pattern})`, "u");
    this.letter = starting(letter);
    this.piece = new RegExp(`[${SPACES}]*(?:${word}|[^${SPACES}][${marks}]*)`, "gu");
    this.barred = {
      nothing: starting(`${letter}|(?! ${letter})[${SPACES}]`),
      word: starting(`${JOINER}?${letter}`),
      joiner: this.letter,
      sign: starting("(?!)"),
    };
    const words = prompt.match(this.piece) ?? [];
    this.start = [...words].reduce<After>((after, each) => this.ending(after, each), "nothing");
  }

  override split(typed: string): string[] {
    const text = this.trimmed(typed.replace(LINE_BREAK, " "));
    return (this.impliesASpace(text) ? ` ${text}` : text).match(this.piece) ?? [];
  }

  override join(words: readonly string[]): string {
    const text = words.join("");
    const isImplied = text.startsWith(" ") && this.impliesASpace(text.slice(1));
    return this.trimmed(isImplied ? text.slice(1) : text);
  }

  override isUnspaced(word: string): boolean {
    return this.splitsCharacters && super.isUnspaced(word);
  }

  /** How a text ends once a word or a sign has been added. */
  ending(after: After, word: string): After {
    if (this.letter.test(bare(word))) return "word";
    return after === "word" && IS_A_JOINER.test(word) ? "joiner" : "sign";
  }

  /** Whether the two would be told apart when the text is read again. */
  canFollow(after: After, word: string): boolean {
    return !this.barred[after].test(word);
  }

  private impliesASpace(text: string): boolean {
    return this.start !== "sign" && this.letter.test(text);
  }

  private trimmed(text: string): string {
    return (this.start === "nothing" ? bare(text) : text).replace(LAST_SPACES, "");
  }
}

/** Version 4 if the author has put spaces between the words of a script that needs none. */
export function versionFor(text: string, { unspaced, scripts }: Characters): number {
  const letter = `[${written(unspaced)}](?<![${written(scripts?.punctuation ?? [])}])`;
  const count = (pattern: string) => text.match(new RegExp(pattern, "gu"))?.length ?? 0;
  const spaces = count(`${letter}[ \\u3000](?=${letter})`);
  return spaces && count(letter) <= LETTERS_TO_A_SPACE * spaces ? 4 : 3;
}
