// The probability of an event: proven bounds, and an estimate between them.
// `probabilities/probability.py` is the reference, and explains.

import type { Work } from "../coding/prefixes";
import type { Language } from "../models/text-model";
import type { Measured } from "../questions";
import { count } from "./counted";
import type { Judge } from "./events";
import { readWhole } from "./explored";
import { isTight, within } from "./results";
import { Sweep } from "./sweep";
import type { Outcomes } from "./tally";
import { uniformNumbers } from "./uniform";

const TRIAL = 1 / 200; // the points of the first sweep, as a share of the steps

export function* measure(language: Language, event: Judge, steps: number): Work<Measured[]> {
  return (yield* search(language, event, steps)).alternatives;
}

/** Measure each outcome. A coarse sweep comes first, and each tells how fine the next can be. */
export function* search(language: Language, event: Judge, steps: number): Work<Outcomes<Measured>> {
  if (language.hasGaps) return yield* readWhole(language, event);
  if (language.about.isCounted) return yield* count(language, event);
  const uniform = uniformNumbers();
  let [spacing, left] = [1 / Math.max(TRIAL * steps, 1), steps];
  for (let earlier: Outcomes<Measured> | undefined; ; ) {
    const sweep = new Sweep(language, event, { spacing, steps: left }, uniform);
    const results = yield* sweep.run();
    if (earlier) tighten(results, earlier);
    [earlier, left] = [results, left - sweep.steps];
    const isDone = sweep.isComplete || results.alternatives.every(isTight);
    if (isDone || left < 2 * sweep.steps) return results;
    spacing = sweep.depth / (sweep.steps < steps / 40 ? Math.min(steps / 10, left) : 1.1 * left);
  }
}

/** Bring each result but the cut-off texts' within the bounds of an earlier sweep. */
function tighten(now: Outcomes<Measured>, earlier: Outcomes<Measured>): void {
  const pairs = [
    ...now.alternatives.map((result, i) => [result, earlier.alternatives[i]] as const),
    ...[...now.answers].map(([key, result]) => [result, earlier.answers.get(key)] as const),
    [now.nothing, earlier.nothing] as const,
  ];
  for (const [result, before] of pairs) Object.assign(result, within(result, before));
}
