// The bars of what one model or two answer. `viewer/picture/answers.py` has the same for a picture.

import { sum } from "../engine/collections";
import { folded } from "../engine/probabilities/words";
import type { Answered } from "../engine/questions";

export const MOST_MET = 200; // answers that an engine is asked to list
const MOST_BARS = 9; // of answers that nobody has chosen: there are so many hues
const WORTH_PAINTING = 0.01; // the least share that those answers need together
const ROUNDING = 1e-9;

export const UNDECIDED = "(undecided)";
export const restName = (hasChoices: boolean) =>
  hasChoices ? "(none of these)" : "(other answers)";

export interface Bar {
  name: string;
  low: number;
  high: number;
  estimate?: number | null;
}

type Row = Answered["answers"][number];

/** Two models may write one answer with another case or spacing. */
const keyOf = (text: string): string => folded(text).replace(/\s/g, "");

/** The answers with the largest proven share in either model, unless all are rare. */
export function likeliestIn(sides: readonly Answered[]): string[] {
  const names = new Map<string, string>();
  const rows = sides.flatMap(({ answers }) => answers).sort((a, b) => b.low - a.low);
  if (sum(rows.slice(0, MOST_BARS).map(({ low }) => low)) < WORTH_PAINTING) return [];
  for (const { text } of rows) if (!names.has(keyOf(text))) names.set(keyOf(text), text);
  return [...names.values()].slice(0, MOST_BARS);
}

/** One model's bars: the named answers, the likeliest first, and then the rest. The lows sum to 1. */
export function barsOf(found: Answered, names: readonly string[], hasChoices: boolean): Bar[] {
  const { answers, others, noAnswer } = found;
  const decided = sum([...answers, others, noAnswer].map(({ low }) => low));
  const undecided = 1 - decided > ROUNDING ? 1 - decided : 0;
  const named = names.map((name): Bar => {
    const isIt = ({ text }: Row) => (hasChoices ? text === name : keyOf(text) === keyOf(name));
    return { low: 0, high: others.low + undecided, ...answers.find(isIt), name };
  });
  const rest = decided - sum(named.map(({ low }) => low));
  const last = [
    { name: restName(hasChoices), low: rest, high: rest + undecided },
    { name: UNDECIDED, low: undecided, high: undecided },
  ];
  return [...named.sort((a, b) => b.low - a.low), ...last.filter(({ low }) => low > ROUNDING)];
}
