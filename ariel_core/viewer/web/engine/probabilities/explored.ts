// The probability of an event on a model with gaps, as in `probabilities/explored.py`.

import type { Work } from "../coding/prefixes";
import { appendTo, sum } from "../collections";
import type { Language } from "../models/text-model";
import type { Measured } from "../questions";
import { type Children, walkAreas } from "./areas";
import { ofAShare } from "./confidence";
import { type Judge, type Verdict, verdictOn } from "./events";
import { exact, TINY, within } from "./results";
import { type Outcomes, Tally } from "./tally";

const ROUNDING = 2 ** -42; // more than floats can lose in one sum

/** The least and the most that an area can be, or a number of the sample's points. */
type Amount = readonly [low: number, high: number, points: number];

/** The bounds come from all that is explored, and the estimate from the model's known sample. */
export function* readWhole(language: Language, event: Judge): Work<Outcomes<Measured>> {
  const tally = new Tally<Amount>(event.size);
  let isInDoubt = false;

  yield* walkAreas(language, event.first, (box, lows, highs) => {
    const [before, children] = [{ ...box.state, found: 0 }, [] as Children<Verdict>];
    if (language.ending(box.tokens)) {
      appendTo(tally.cutOff, before.undecided, [box.low, Math.max(box.high, TINY), 0]);
      return children;
    }
    isInDoubt ||= lows !== highs;
    const { distinct, ofToken } = event.after(before, box.tokens);
    const isExplored = language.explored(box.tokens);
    for (let token = 0; token < highs.length; token++) {
      if (!highs[token]) continue;
      const area: Amount = [box.low * lows[token], Math.max(box.high * highs[token], TINY), 0];
      const verdict = distinct[ofToken[token]];
      const failed = before.undecided & ~(verdict.found | verdict.undecided);
      tally.add(verdict, area);
      if (failed) appendTo(tally.failed, failed, area);
      if (verdict.undecided && isExplored(token)) children.push([token, verdict]);
      else if (verdict.undecided) appendTo(tally.closed, verdict.undecided, area);
    }
    return children;
  });

  for (const [tokens, count] of language.knownSample()) {
    const [ending, points] = [language.ending(tokens), [0, 0, count] as const];
    const verdict = verdictOn(event, ending ? tokens : [...tokens, language.tree.end]);
    tally.add(verdict, points);
    appendTo(ending === "cut off" ? tally.cutOff : tally.closed, verdict.undecided, points);
  }

  const n = sum(language.knownSample().map(([, count]) => count));
  return tally.results(total, ({ found, closed: gaps, cutOff, failed }) => {
    const { low } = found;
    if (!gaps.high && !isInDoubt) return exact(low, cutOff.low);
    const high = Math.min(found.high + gaps.high + cutOff.high, 1 - failed.low + ROUNDING, 1);
    const bounds = [low, high] as const;
    if (!n) {
      return {
        low,
        high,
        estimate: null,
        samplingInterval: bounds,
        interval: bounds,
        cutOff: cutOff.low,
      };
    }
    const [hits, inGaps, stopped] = [found.points, gaps.points, cutOff.points];
    const [least] = ofAShare(hits, n);
    return within({
      low,
      high,
      estimate: inGaps ? null : hits / n,
      samplingInterval: [least, ofAShare(hits + inGaps, n)[1]],
      interval: [least, ofAShare(hits + inGaps + stopped, n)[1]],
      cutOff: Math.max(cutOff.low, Math.min(stopped / n, high - low)),
    });
  });
}

function total(terms: Amount[]) {
  const [low, high, points] = [0, 1, 2].map((i) => sum(terms.map((term) => term[i])));
  return { low, high, points };
}
