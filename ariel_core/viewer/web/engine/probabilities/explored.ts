// The probability of an event on a model with gaps, as in `probabilities/explored.py`.

import type { Work } from "../coding/prefixes";
import { sum } from "../collections";
import type { Language } from "../models/text-model";
import type { Measured } from "../questions";
import { type Children, walkAreas } from "./areas";
import { ofAShare } from "./confidence";
import { among, type Phrases, type Verdict } from "./events";
import { exact, TINY, within } from "./results";

const ROUNDING = 2 ** -42; // more than floats can lose in one sum

/** The bounds come from all that is explored, and the estimate from the model's known sample. */
export function* readWhole(language: Language, event: Phrases): Work<Measured[]> {
  const tallies = Array.from({ length: event.size }, () => ({
    found: 0, // at least
    failed: 0, // at least
    possible: 0, // at most
    cutOff: 0,
    hasGaps: false,
    points: { found: 0, unexplored: 0, "cut off": 0 }, // of the sample
  }));
  let isInDoubt = false;

  yield* walkAreas(language, event.first, (box, lows, highs) => {
    const [undecided, children] = [among(box.state.undecided), [] as Children<Verdict>];
    if (language.ending(box.tokens)) {
      for (const i of undecided) {
        tallies[i].possible += Math.max(box.high, TINY);
        tallies[i].cutOff += box.low;
      }
      return children;
    }
    isInDoubt ||= lows !== highs;
    const [{ distinct, ofToken }, explored] = [
      event.after(box.state),
      language.explored(box.tokens),
    ];
    for (let token = 0; token < highs.length; token++) {
      if (!highs[token]) continue;
      const [low, high] = [box.low * lows[token], Math.max(box.high * highs[token], TINY)];
      const [verdict, isExplored] = [distinct[ofToken[token]], explored(token)];
      if (isExplored && verdict.undecided) children.push([token, verdict]);
      for (const i of undecided) {
        if ((verdict.found >> i) & 1) {
          tallies[i].found += low;
          tallies[i].possible += high;
        } else if (!((verdict.undecided >> i) & 1)) tallies[i].failed += low;
        else if (!isExplored) {
          tallies[i].possible += high;
          tallies[i].hasGaps = true;
        }
      }
    }
    return children;
  });

  for (const [tokens, count] of language.knownSample()) {
    const ending = language.ending(tokens);
    const verdict = event.following(ending ? tokens : [...tokens, language.tree.end]);
    for (const i of among(verdict.found)) tallies[i].points.found += count;
    if (ending) for (const i of among(verdict.undecided)) tallies[i].points[ending] += count;
  }

  const n = sum(language.knownSample().map(([, count]) => count));
  return tallies.map(({ found: low, failed, possible, cutOff, hasGaps, points }) => {
    if (!hasGaps && !isInDoubt) return exact(low, cutOff);
    const high = Math.min(possible, 1 - failed + ROUNDING, 1);
    const bounds = [low, high] as const;
    if (!n)
      return { low, high, estimate: null, samplingInterval: bounds, interval: bounds, cutOff };
    const { found: hits, unexplored, "cut off": stopped } = points;
    const [least] = ofAShare(hits, n);
    return within({
      low,
      high,
      estimate: unexplored ? null : hits / n,
      samplingInterval: [least, ofAShare(hits + unexplored, n)[1]],
      interval: [least, ofAShare(hits + unexplored + stopped, n)[1]],
      cutOff: Math.max(cutOff, Math.min(stopped / n, high - low)),
    });
  });
}
