// All that the viewer asks of an engine. `engine/questions.py` is the same for Python.
// Exact numbers travel as decimal strings.

import type { Slab } from "../exact/box";
import { decimalText } from "../exact/decimals";
import type { Place, Plane, Rect, Window } from "../exact/plane";
import { OPTION_NAMES, type Shaping } from "./coding/shaping";

export type Interval = readonly [low: number, high: number];

/** Which model is meant. The last three options are for hub models alone. */
export interface ModelSpec extends Shaping {
  readonly name: string;
  readonly prompt: string;
  readonly stop: boolean; // at a sentence's end
  readonly chat: boolean; // the prompt is a user's message, and the cube holds the replies
  readonly borders?: 1; // a stored link's points lie in version 1 of the borders
}

export const modelKey = ({ name, prompt, stop, chat, borders, ...shaping }: ModelSpec): string =>
  JSON.stringify([
    name,
    prompt,
    stop,
    chat,
    borders,
    ...OPTION_NAMES.map((option) => shaping[option]),
  ]);

export interface About {
  example: string;
  caption: { title: string; credit: string } | null;
  unit: "word" | "letter" | "token";
  size: number; // of the vocabulary
  isCounted: boolean;
  isSlow: boolean;
  hasGrammar: boolean;
  countsAdjectives: boolean; // only the toy grammar does
  takesChat: boolean;
  hasGaps: boolean; // parts of it are unexplored, and no number of steps can tell of them
  guessesTail: boolean; // a reshaping must guess at the tokens that it does not list
  fixedPrompt: "message" | "prompt" | null; // what all its texts follow, if that cannot be changed
  recording: Origin | null; // only to be shown
}

/** What made a recording, and how much of it was finished before any prompt or reshaping. */
export interface Origin {
  model: string;
  revision: string | null;
  messages: { role: string; content: string }[];
  prompt: string;
  options: string[];
  isFromServer: boolean;
  ends: number; // the most tokens that the end marker stands for
  finished: number;
  cutOff: number;
}

/** Why a text stops, unless the model ended it. Its box then holds all that begins so. */
export type Ending = "cut off" | "unexplored";

export interface Named {
  text: string;
  ending?: Ending;
}

export interface Cut {
  slab: Slab;
  label: string;
  position: number; // where the point fell, as a share of the side
  alternatives: { label: string; start: number; weight: number }[]; // the widest other slabs
  entropy: number; // of the slabs, in bits
}

export interface Reading extends Named {
  isCanonical: boolean; // false if the text encodes to other tokens, and so to another box
  cuts: Cut[];
}

export interface Suggestion {
  label: string;
  text: string; // all that is then typed
  probability: number;
  ends: boolean;
}

/**
 * A rectangle of the slice, clipped to the window. A `sentence` is finished. A `prefix` was not
 * opened up, a `parent` was, and a `band` is a run of slabs too thin to draw.
 */
export interface Region {
  kind: "sentence" | "prefix" | "parent" | "band";
  parent: number; // an index into the regions, or -1
  length: number; // in tokens
  token: number; // the one that sets it apart from its siblings, or -1
  rank?: number; // of that token, from 0 for the likeliest, if there is room for a name
  rect: Rect;
  bits: number; // of the whole box, not of the part that is in view
  text?: string; // of a sentence, or of a prefix with room for a name
  ending?: Ending; // a sentence may be cut off, and a recording's prefix or band unexplored
  tokens?: number[]; // of a sentence
  likeliest?: string[]; // of a band with room for a name
  adjectives?: number | null; // of a parsed sentence; null if it is ungrammatical
  found?: number; // the alternatives of an event that all its texts have, as a bit mask
  undecided?: number; // those that some of its texts may have
  change?: number | null; // in a pair, how many bits likelier the second map makes it; null if unknown
}

export interface Scene {
  shared: string[]; // the tokens that everything in view starts with
  regions: Region[]; // each parent before its children
}

export interface Landmark extends Named {
  tokens: number[];
  rect: Rect;
  bits: number;
}

export interface Crossing {
  stretches: (Named & { start: number; share: number; bits: number })[];
  isSelection: boolean; // too many boxes to list: these hold evenly spaced points
  unlisted: number;
}

export interface Slice {
  anchor: string[];
  axes: readonly number[];
  ends: string[]; // left, right, bottom, top
}

export const sliceOf = ({ anchor, axes }: Plane, window: Window): Slice => ({
  anchor: anchor.map(decimalText),
  axes,
  ends: window.flatMap(({ low, high }) => [decimalText(low), decimalText(high)]),
});

/** How far to open up a slice. All sizes are shares of the window. */
export interface Detail {
  thinnest: Place; // thinner slabs are joined into bands
  floor: number; // the least area of a prefix that is opened, however thin it is
  breadth: number; // the most prefixes of one length to open, largest first
  steps: number; // the most model steps in all
}

/**
 * The texts that start with each of some phrases, or contain it, or have it `first` of them all, or
 * that are it but for the signs at their ends. By the last two a text finds one phrase at most.
 */
export interface Event {
  readonly relation: "starts" | "contains" | "first" | "is";
  readonly phrases: readonly string[];
}

/** The probability of one alternative. The proven bounds and the 95% interval hold whatever is cut off. */
export interface Measured {
  low: number;
  high: number;
  estimate: number | null; // of what is found before the length limit, if a sample can tell
  samplingInterval: Interval; // that of the estimate
  interval: Interval;
  cutOff: number; // the area of undecided texts that the length limit stopped
}

/** What a model says, and how often. No text is in two of these. */
export interface Answered {
  answers: (Measured & { text: string })[]; // choices in their order; any others, the likeliest first
  others: { count: number; low: number; estimate: number | null }; // met, but not listed
  noAnswer: Measured;
  undecided: Measured; // the cut-off texts. `high` adds all that is closed or unexplored
}

/** A text that `ends`, or all that begins with one. */
export interface Beginning {
  text: string;
  ends: boolean;
}

export interface Ranking {
  /** With its largest box, and the area of all its boxes: a range if a recording is reshaped. */
  texts: (Beginning & { tokens: number[]; low: number; high: number })[];
  isProven: boolean;
}

/** One of a model's largest boxes. */
export interface Entry extends Beginning {
  parent: number; // an index into the same outline, or -1
  isWhole: boolean; // finished, or cut off
}

/** At least so much of the cube has this very text, or begins with it. No two parts overlap. */
export interface Part extends Beginning {
  area: number;
}

export interface Outline {
  entries: Entry[];
  parts: Part[];
  hasOneSpelling: boolean; // each text has just one box
}

export type Question =
  | { kind: "about" }
  | { kind: "read"; point: string[]; length?: number }
  | { kind: "find"; text: string; literal?: boolean } // literal: even its lower case is meant
  | { kind: "follow"; tokens: number[] }
  | { kind: "complete"; text: string; literal?: boolean }
  | { kind: "secret"; game: number }
  | ({ kind: "scene"; slice: Slice; parse?: boolean; event?: Event } & Detail)
  | { kind: "probe"; slice: Slice; places: Place[] }
  | { kind: "beam"; slice: Slice; count: number }
  | { kind: "explored"; slice: Slice; tiles: readonly number[] }
  | { kind: "path"; corners: string[][]; lengths: readonly number[] }
  | { kind: "measure"; event: Event; steps: number }
  | { kind: "answers"; choices: readonly string[]; count: number; steps: number } // with no choices, `count` texts
  | { kind: "likeliest"; count: number; steps: number }
  | { kind: "outline"; count: number; samples: number }
  | { kind: "probabilities"; texts: readonly Beginning[] };

/** An engine answers readings first, then lines, then the searches for boxes, and last it measures. */
export function priorityOf(question: Question): number {
  const { kind } = question;
  if (kind === "probabilities") return question.texts.length === 1 ? 0 : 2;
  if (["measure", "answers", "likeliest", "outline"].includes(kind)) return 3;
  if (["scene", "probe", "beam", "explored"].includes(kind)) return 2;
  return kind === "path" ? 1 : 0;
}

export interface Answers {
  about: About;
  read: Reading;
  find: Slab[];
  follow: Slab[];
  secret: number[]; // the tokens of a game's hidden sentence, which only Python chooses
  complete: { slabs: Slab[]; suggestions: Suggestion[] };
  scene: Scene;
  probe: Landmark[];
  beam: Landmark[];
  explored: Landmark[];
  path: Crossing;
  measure: Measured[];
  answers: Answered;
  likeliest: Ranking;
  outline: Outline & { samples: Beginning[] };
  probabilities: Interval[]; // the least and the most that each probability can be
}

/** An engine. Bad input rejects with a `Refusal`, and an aborted question with the signal's reason. */
export type Ask = <Q extends Question>(
  model: ModelSpec,
  question: Q,
  signal?: AbortSignal,
) => Promise<Answers[Q["kind"]]>;
