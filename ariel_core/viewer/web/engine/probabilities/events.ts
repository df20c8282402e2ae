// The texts that stand in a relation to some phrases: an automaton over the tokens. Sets of
// alternatives are bit masks. `probabilities/events.py` is the reference, and explains.

import { Refusal, unlessRefused } from "../../text/refusal";
import type { Tokens } from "../coding/prefixes";
import type { Language } from "../models/text-model";
import type { Event } from "../questions";
import { decoded, folded, isASign, splitter, trimmer } from "./words";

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

/** All that is known of a prefix. The alternatives in neither mask have failed. */
export interface Verdict {
  state: number;
  found: number;
  undecided: number;
  answer?: { normal: string; written: string }; // what was found, if the texts are grouped by it
  hasBegun?: boolean; // whether the prefix ends in a part of a phrase
}

/** A verdict for each next token. Thousands of tokens have a handful between them. */
export interface Verdicts {
  distinct: Verdict[];
  ofToken: Uint16Array; // an index into those
}

/** An event, as a search asks it. */
export interface Judge {
  readonly size: number;
  readonly first: Verdict;
  /** After some prefixes, the tokens that are worth a step however unlikely they are. */
  readonly canonicalTokens: Map<string, Set<number>>;
  /** The verdicts on all the slabs of a prefix's cut. */
  after(before: Verdict, tokens: Tokens): Verdicts;
}

/** The verdict on a text, given the verdict on its first so many tokens. */
export function verdictOn(event: Judge, tokens: Tokens, verdict = event.first, known = 0): Verdict {
  for (let length = known; length < tokens.length && verdict.undecided; length++) {
    const { distinct, ofToken } = event.after(verdict, tokens.slice(0, length));
    verdict = distinct[ofToken[tokens[length]]];
  }
  return verdict;
}

/** The end of a prefix, as far as it can still matter. */
interface State {
  matched: [phrase: number, words: number][];
  rest: string; // a word that may go on
  half: string; // of a character
}

const maskOf = (matched: State["matched"]) => matched.reduce((mask, [i]) => mask | (1 << i), 0);

/** The alternatives in a bit mask. */
export function among(mask: number): number[] {
  const alternatives: number[] = [];
  for (let i = 0; mask >> i; i++) if ((mask >> i) & 1) alternatives.push(i);
  return alternatives;
}

const latest = new WeakMap<Language, [key: string, phrases: Phrases]>();

/** Return an event's automaton. The latest is kept, since the map and the bars ask many times. */
export function phrasesOf(language: Language, event: Event): Phrases {
  const [key, known] = [JSON.stringify(event), latest.get(language)];
  const phrases = known?.[0] === key ? known[1] : new Phrases(language, event);
  latest.set(language, [key, phrases]);
  return phrases;
}

export class Phrases implements Judge {
  readonly size: number;
  readonly first: Verdict;
  readonly canonicalTokens = new Map<string, Set<number>>();
  private readonly relation: Event["relation"];
  private readonly isStart: boolean;
  private readonly split: ReturnType<typeof splitter>;
  private readonly phrases: string[][];
  private readonly states: State[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly steps: Verdicts[] = []; // by state, what each next token alone decides

  constructor(
    private readonly language: Language,
    { relation, phrases }: Event,
  ) {
    this.size = phrases.length;
    this.first = { state: 0, found: 0, undecided: 2 ** this.size - 1 };
    this.relation = relation;
    this.isStart = relation === "starts" || relation === "is";
    this.split = splitter(language.vocabulary.card.characters);
    this.phrases = this.wordsOf(phrases);
    this.numberOf({ matched: phrases.map((_, i) => [i, 0]), rest: "", half: "" });
    for (const phrase of relation === "starts" ? phrases : []) this.noteWaysToWrite(phrase);
  }

  after(before: Verdict): Verdicts {
    this.steps[before.state] ??= this.stepsFrom(this.states[before.state]);
    const { distinct, ofToken } = this.steps[before.state];
    const verdicts = distinct.map(({ state, found, undecided, hasBegun }) => ({
      state,
      hasBegun,
      found: before.found | (before.undecided & found),
      undecided: before.undecided & undecided,
    }));
    return { distinct: verdicts, ofToken };
  }

  /** Judge a cut's slabs for painting. Nothing decides a text that is cut off. */
  judge(before: Verdict, isCutOff: boolean) {
    const { distinct, ofToken } = this.after(before);
    const verdicts = isCutOff ? distinct.map(() => before) : distinct;
    const notable = verdicts.map(
      ({ found, undecided }) => found !== before.found || (this.isStart && undecided > 0),
    );
    return {
      isNotable: (token: number) => notable[ofToken[token]],
      /** Judge a run of slabs as one box. What only some of them have found is undecided. */
      together([first, stop]: number[], edges: Float64Array): Verdict {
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

  private stepsFrom(before: State): Verdicts {
    const { vocabulary, tree } = this.language;
    const distinct = [{ ...this.read(before, " ", true), state: 0, undecided: 0 }];
    const places = new Map<number, number>();
    const ofToken = Uint16Array.from(vocabulary.labels, (_, token) => {
      if (token === tree.end) return 0;
      const step = this.read(before, vocabulary.piece(token));
      const key = (step.state * 4096 + step.found) * 4096 + step.undecided;
      if (!places.has(key)) places.set(key, distinct.push(step) - 1);
      return places.get(key) ?? 0;
    });
    return { distinct, ofToken };
  }

  private read(before: State, piece: string, ends = false): Verdict {
    const [text, half] = decoded(before.half + piece);
    let [words, rest] = this.split(before.rest + folded(text));
    let [{ matched }, found] = [before, 0];
    const lengthOf = (i: number) => this.phrases[i].length;
    const isWhole = ([i, n]: [number, number]) => n >= lengthOf(i);
    for (const word of words) {
      matched = this.advanced(matched, word);
      found |= maskOf(matched.filter(isWhole));
    }
    const [whole, partial] = [matched.filter(isWhole), matched.filter((each) => !isWhole(each))];
    const stem = rest.replace(/[.,]$/, "");
    const alive = partial.filter(([i, n]) => this.phrases[i][n].startsWith(stem));
    if (this.relation === "first" && whole.length) {
      const [[first, since]] = whole.sort(([i, n], [j, m]) => m - n || lengthOf(j) - lengthOf(i));
      const isDecided = ends || alive.every(([, n]) => n < since);
      if (isDecided) return { state: 0, found: 1 << first, undecided: 0 };
      found = 0; // a longer phrase that began no later may yet be whole
    } else if (this.relation === "is") {
      found = ends ? maskOf(whole) : 0;
      if (!rest || isASign(rest)) alive.push(...whole, ...partial.filter(([, n]) => n === 0));
    } else matched = partial;
    if (!alive.length) rest &&= OTHER + (/[0-9][.,]?$/.exec(rest) ?? ""); // a number may go on
    const undecided = (this.isStart ? maskOf(alive) : this.first.undecided) & ~found;
    const hasBegun = alive.some(([, n]) => stem || n);
    return { state: this.numberOf({ matched, rest, half }), found, undecided, hasBegun };
  }

  /** The matches that go on after a word. Signs such as quotation marks may come first. */
  private advanced(matched: State["matched"], word: string): State["matched"] {
    const next: State["matched"] = [];
    for (const [i, n] of matched) {
      const isWhole = n >= this.phrases[i].length;
      if (n === 0 && (!this.isStart || isASign(word))) next.push([i, 0]);
      if (this.phrases[i][n] === word || (isWhole && this.relation === "first"))
        next.push([i, n + 1]);
      if (isWhole && this.relation === "is" && isASign(word)) next.push([i, n]);
    }
    return next;
  }

  private numberOf(state: State): number {
    const key = `${state.matched};${state.half};${state.rest}`;
    if (!this.numbers.has(key)) this.numbers.set(key, this.states.push(state) - 1);
    return this.numbers.get(key) ?? 0;
  }

  /** Each phrase's words. Those that could never be found are refused. */
  private wordsOf(phrases: readonly string[]): string[][] {
    const { vocabulary } = this.language;
    const { card, normalForm } = vocabulary;
    const [wordsIn, all] = [(text: string) => this.split(`${folded(text)} `)[0], [] as string[][]];
    for (const phrase of phrases) {
      const text = this.relation === "is" ? trimmer(card.characters)(phrase) : this.plain(phrase);
      const words = wordsIn(card.about.unit === "letter" ? [...text].join(" ") : text);
      if (!words.length) throw new Refusal("There is nothing to look for. Give a word or a few.");
      if (this.relation === "first" && all.some((each) => each.join(" ") === words.join(" "))) {
        const cause = "is among the choices twice, since case and spacing are ignored";
        throw new Refusal(`${normalForm.quoted(phrase)} ${cause}. Give it once.`);
      }
      all.push(words);
    }
    if (!vocabulary.isClosed || this.relation === "is") return all;
    const known = new Set(wordsIn(vocabulary.words.join(" ")));
    const unknown = all.flat().find((word) => !known.has(word));
    if (!unknown) return all;
    const cause = `This model cannot say ${normalForm.quoted(unknown)}, so no text has it.`;
    throw new Refusal(`${cause} ${vocabulary.offerNearest(unknown, known)}`);
  }

  /** Return a typed phrase, unless it is too long or looks like a regular expression. */
  private plain(phrase: string): string {
    const quoted = this.language.vocabulary.normalForm.quoted(phrase);
    if ([...phrase].length > LONGEST_PHRASE) {
      throw new Refusal(`${quoted} has over ${LONGEST_PHRASE} characters. Shorten it.`);
    }
    if (SYNTAX.some((sign) => sign.test(phrase))) {
      throw new Refusal(
        `${quoted} looks like a regular expression, but only plain words are looked for. Give each as an alternative of its own. For a pattern, or for these very signs, use \`where\` in Python, or \`by\` as a string, or \`ariel answers --pattern\`.`,
      );
    }
    return phrase;
  }

  private noteWaysToWrite(phrase: string): void {
    const cases = [phrase, phrase.slice(0, 1).toUpperCase() + phrase.slice(1)];
    for (const text of cases.flatMap((each) => [each, ` ${each}`])) {
      try {
        const tokens = this.language.vocabulary.encode(text);
        for (const [length, token] of tokens.entries()) {
          const prefix = String(tokens.slice(0, length));
          this.canonicalTokens.set(prefix, new Set(this.canonicalTokens.get(prefix)).add(token));
        }
      } catch (error) {
        unlessRefused(error);
      }
    }
  }
}
