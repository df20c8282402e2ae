// The texts that start with a phrase, or contain it: an automaton over the tokens. Sets of
// alternatives are bit masks.

import { nearest } from "../../text/matching";
import { Refusal, unlessRefused } from "../../text/refusal";
import type { Language } from "../language";
import type { Event } from "../questions";
import type { Tokens } from "./walk";
import { decoded, folded, isASign, splitter } from "./words";

const LONGEST_PHRASE = 200;
// What is written in a regular expression, and hardly ever in a text. "C++", "$5" and "why?" pass.
const SYNTAX = [
  /[^ |] *\| *[^ |]/, // he|she
  /\\[bBdDsSwW.?*+()[\]]/, // \bcat
  /\.[*+]|\(\?[:=!<a-zP]/, // cat.*  (?i)cat
  /[a-zA-Z]\?[a-zA-Z]|[a-zA-Z]\(\w+\)[?*+]/, // colou?r  cat(s)?
  /\[\^?\w-\w|\[\^\w|\[\w+\][a-z*+]|[a-z]\[[a-zA-Z]{2,}\]/, // [0-9]  [Cc]at
  /\{[0-9]+,[0-9]*\}|[a-z\])]\{[0-9]+\}/, // a{2,3}
  /^\^[a-zA-Z(]|[a-z)]\$$|^[^*]*[a-z]{2}\*$/, // ^cat  cat$  cat*
];
const OTHER = "ǂ"; // a letter that stands for any which no phrase has

/** All that is known of a prefix. */
export interface Verdict {
  state: number;
  found: number;
  undecided: number;
}

/** What one more token does. */
interface Outcome {
  state: number;
  found: number;
  failed: number;
}

/** The end of a prefix, as far as it can still matter. */
interface State {
  matched: [phrase: number, words: number][];
  rest: string; // a word that may go on
  half: string; // of a character
}

const maskOf = (matched: State["matched"]) => matched.reduce((mask, [i]) => mask | (1 << i), 0);

/** The alternatives in a bit mask. */
export const among = (mask: number): number[] =>
  [...Array(32 - Math.clz32(mask)).keys()].filter((i) => (mask >> i) & 1);

const latest = new WeakMap<Language, [key: string, phrases: Phrases]>();

/** The map and the bars ask about one event many times. */
export function phrasesOf(language: Language, event: Event): Phrases {
  const [key, known] = [JSON.stringify(event), latest.get(language)];
  const phrases = known?.[0] === key ? known[1] : new Phrases(language, event);
  latest.set(language, [key, phrases]);
  return phrases;
}

export class Phrases {
  readonly size: number;
  readonly first: Verdict;
  /** After some prefixes, the tokens that are worth a step however unlikely they are. */
  readonly usualWays = new Map<string, Set<number>>();
  private readonly isStart: boolean;
  private readonly split: ReturnType<typeof splitter>;
  private readonly phrases: string[][];
  private readonly states: State[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly outcomes: { distinct: Outcome[]; ofToken: Uint16Array }[] = [];

  constructor(
    private readonly language: Language,
    { relation, phrases }: Event,
  ) {
    this.size = phrases.length;
    this.first = { state: 0, found: 0, undecided: 2 ** this.size - 1 };
    this.isStart = relation === "starts";
    this.split = splitter(language.vocabulary.card.characters);
    this.phrases = phrases.map((phrase) => this.wordsOf(phrase));
    this.numberOf({ matched: phrases.map((_, i) => [i, 0]), rest: "", half: "" });
    for (const phrase of this.isStart ? phrases : []) this.noteWaysToWrite(phrase);
  }

  /** The verdicts on all the slabs of a prefix's cut. `ofToken` is an index into `distinct`. */
  after(before: Verdict): { distinct: Verdict[]; ofToken: Uint16Array } {
    this.outcomes[before.state] ??= this.outcomesAfter(this.states[before.state]);
    const { distinct, ofToken } = this.outcomes[before.state];
    const verdicts = distinct.map(({ state, found, failed }) => ({
      state,
      found: before.found | (before.undecided & found),
      undecided: before.undecided & ~(found | failed),
    }));
    return { distinct: verdicts, ofToken };
  }

  /** The same, for painting. A text that is cut off is decided by nothing that follows. */
  judge(before: Verdict, isCutOff: boolean) {
    const { distinct, ofToken } = this.after(before);
    const verdicts = isCutOff ? distinct.map(() => before) : distinct;
    const notable = verdicts.map(
      ({ found, undecided }) => found !== before.found || (this.isStart && undecided > 0),
    );
    return {
      isNotable: (token: number) => notable[ofToken[token]],
      /** On a run of slabs together: what only some of them have found is undecided. */
      on([first, stop]: Tokens, edges: Float64Array): Verdict {
        let [state, found, possible] = [0, -1, 0];
        for (let token = first; token < stop; token++) {
          if (edges[token + 1] === edges[token]) continue;
          const its = verdicts[ofToken[token]];
          state = its.state;
          found &= its.found;
          possible |= its.found | its.undecided;
        }
        return { state, found, undecided: possible & ~found };
      },
    };
  }

  private outcomesAfter(before: State) {
    const { vocabulary, tree } = this.language;
    const distinct = [{ ...this.read(before, " "), state: 0, failed: this.first.undecided }];
    const places = new Map<number, number>();
    const ofToken = Uint16Array.from(vocabulary.labels, (_, token) => {
      if (token === tree.end) return 0;
      const outcome = this.read(before, vocabulary.addedBy(token));
      const key = (outcome.state * 4096 + outcome.found) * 4096 + outcome.failed;
      if (!places.has(key)) places.set(key, distinct.push(outcome) - 1);
      return places.get(key) ?? 0;
    });
    return { distinct, ofToken };
  }

  private read(before: State, piece: string): Outcome {
    const [text, half] = decoded(before.half + piece);
    let [words, rest] = this.split(before.rest + folded(text));
    let [{ matched }, found] = [before, 0];
    const isMet = ([i, n]: [number, number]) => n === this.phrases[i].length;
    for (const word of words) {
      matched = this.advanced(matched, word);
      found |= maskOf(matched.filter(isMet));
    }
    const stem = rest.replace(/[.,]$/, "");
    matched = matched.filter((match) => !isMet(match));
    const alive = maskOf(matched.filter(([i, n]) => this.phrases[i][n].startsWith(stem)));
    if (!alive) rest &&= OTHER + (/[0-9][.,]?$/.exec(rest) ?? ""); // a number may go on
    const failed = this.isStart ? ~alive & this.first.undecided : 0;
    return { state: this.numberOf({ matched, rest, half }), found, failed };
  }

  /** A text may start with signs, such as quotation marks, before its first word. */
  private advanced(matched: State["matched"], word: string): State["matched"] {
    const next: State["matched"] = [];
    for (const [i, n] of matched) {
      if (n === 0 && (!this.isStart || isASign(word))) next.push([i, 0]);
      if (this.phrases[i][n] === word) next.push([i, n + 1]);
    }
    return next;
  }

  private numberOf(state: State): number {
    const key = `${state.matched};${state.half};${state.rest}`;
    if (!this.numbers.has(key)) this.numbers.set(key, this.states.push(state) - 1);
    return this.numbers.get(key) ?? 0;
  }

  /** Refuse a phrase that is no words, or that holds a word which a closed vocabulary lacks. */
  private wordsOf(phrase: string): string[] {
    const { card, normalForm } = this.language.vocabulary;
    if ([...phrase].length > LONGEST_PHRASE) {
      const cause = `has over ${LONGEST_PHRASE} characters`;
      throw new Refusal(`${normalForm.quoted(phrase)} ${cause}. Shorten it.`);
    }
    if (SYNTAX.some((sign) => sign.test(phrase))) {
      throw new Refusal(
        `${normalForm.quoted(phrase)} looks like a regular expression, but only plain words are looked for. Give each as an alternative of its own. For a pattern, or for these very signs, use \`where\` in Python.`,
      );
    }
    const wordsIn = (text: string) => this.split(`${folded(text)} `)[0];
    const words = wordsIn(card.about.unit === "letter" ? [...phrase].join(" ") : phrase);
    if (!words.length) throw new Refusal("There is nothing to look for. Give a word or a few.");
    if (card.isSpelled || card.recording?.pieces) return words;
    const known = new Set(wordsIn(card.labels.slice(1).join(" ")));
    const unknown = words.find((word) => !known.has(word));
    if (!unknown) return words;
    const near = nearest([...unknown].slice(0, 40).join(""), known, 3);
    throw new Refusal(
      `This model cannot say ${normalForm.quoted(unknown)}, so no text has it. The nearest words that it knows: ${near.map((word) => normalForm.quoted(word)).join(", ")}.`,
    );
  }

  private noteWaysToWrite(phrase: string): void {
    const cases = [phrase, phrase.slice(0, 1).toUpperCase() + phrase.slice(1)];
    for (const text of cases.flatMap((each) => [each, ` ${each}`])) {
      try {
        const tokens = this.language.vocabulary.encode(text);
        for (const [length, token] of tokens.entries()) {
          const prefix = String(tokens.slice(0, length));
          this.usualWays.set(prefix, new Set(this.usualWays.get(prefix)).add(token));
        }
      } catch (error) {
        unlessRefused(error);
      }
    }
  }
}
