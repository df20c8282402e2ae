// What a model says, and how often. `probabilities/answers.py` is the reference, and explains.

import type { Work } from "../coding/prefixes";
import { sum } from "../collections";
import type { Language } from "../models/text-model";
import type { Answered, Interval, Measured } from "../questions";
import { type Judge, phrasesOf } from "./events";
import { search } from "./probability";
import { folded, splitter, trimmer } from "./words";

const MOST_ASTRAY = 0.25; // of the estimates' sum from 1. Further off, too few texts were sampled

export function* measureAnswers(
  language: Language,
  choices: readonly string[],
  count: number,
  steps: number,
): Work<Answered> {
  const event = choices.length
    ? phrasesOf(language, { relation: "first", phrases: choices })
    : byWording(language);
  const { alternatives, answers, nothing, cutOff } = yield* search(language, event, steps);
  const all = [...(choices.length ? alternatives : answers.values()), nothing, cutOff];
  if (!choices.length) for (const each of all) move(each, each === cutOff ? each.high : each.low);
  else if (language.hasGaps) addUp(all);
  if (Math.abs(sum(all.map(({ estimate }) => estimate ?? 0)) - 1) > MOST_ASTRAY) {
    for (const result of all) result.estimate = null;
  }
  const coarse = (x: number | null) => Math.floor((x ?? 0) * 1e9 + 0.3); // rounding decides no tie
  const ranked = [...answers.values()].sort(
    (a, b) =>
      coarse(b.estimate) - coarse(a.estimate) ||
      coarse(b.low) - coarse(a.low) ||
      (a.text < b.text ? -1 : 1),
  );
  const others = ranked.slice(count);
  return {
    answers: [
      ...choices.map((text, i) => ({ text, ...alternatives[i] })),
      ...ranked.slice(0, count),
    ],
    others: {
      count: others.length,
      low: sum(others.map(({ low }) => low)),
      estimate: cutOff.estimate === null ? null : sum(others.map((x) => x.estimate ?? 0)),
    },
    noAnswer: nothing,
    undecided: cutOff,
  };
}

/** Shrink the estimates towards their lower bounds, if they would add up to over 1. */
function addUp(results: Measured[]) {
  const room = Math.max(1 - sum(results.map(({ low }) => low)), 0);
  const above = results.map(({ estimate, low }) => (estimate || low) - low);
  const total = sum(above);
  if (total <= room) return;
  for (const [i, result] of results.entries()) move(result, result.low + (above[i] * room) / total);
}

/** Give a result another estimate, if it has one, and intervals that hold it. */
function move(result: Measured, estimate: number) {
  if (result.estimate === null) return;
  const holding = ([low, high]: Interval) => [Math.min(low, estimate), Math.max(high, estimate)];
  const [samplingInterval, interval] = [result.samplingInterval, result.interval].map(holding);
  Object.assign(result, { estimate, samplingInterval, interval });
}

/** The finished texts, grouped by their words. Case, spacing and outer signs are ignored. */
function byWording({ vocabulary, tree }: Language): Judge {
  const { characters } = vocabulary.card;
  const [split, trimmed] = [splitter(characters), trimmer(characters)];
  const first = { state: 0, found: 0, undecided: 1 };
  const ofToken = Uint16Array.from(vocabulary.labels, (_, token) => Number(token === tree.end));
  return {
    size: 1,
    first,
    canonicalTokens: new Map(),
    after(_, tokens) {
      const written = trimmed(vocabulary.decode(tokens));
      const normal = split(`${folded(written)} `)[0].join(" ");
      const found = normal ? { found: 1, answer: { normal, written } } : { found: 0 };
      return { distinct: [first, { state: 0, undecided: 0, ...found }], ofToken };
    },
  };
}
