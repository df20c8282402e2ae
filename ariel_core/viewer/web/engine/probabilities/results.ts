// What is known of the probability of one alternative, as in `probabilities/results.py`.

import type { Measured } from "../questions";
import { clipped, narrowed } from "./confidence";

export const TINY = 1e-300; // it stands for any area too small for a float
const TIGHT = 1e-6; // of the lower bound: an upper one so near it is worth no more steps

export const isTight = ({ low, high }: Measured): boolean => high <= low * (1 + TIGHT);

/** Whether the cut-off texts could change the estimate by 0.1%, or by a hundredth of it. */
export const isCutShort = ({ cutOff, estimate, low }: Measured): boolean =>
  cutOff > Math.min(0.001, (estimate || low) / 100);

/** The result from all the texts of a language. */
export const exact = (found: number, cutOff: number): Measured =>
  within({
    low: Math.min(found, 1),
    high: Math.min(found + cutOff, 1),
    estimate: found,
    samplingInterval: [found, found],
    interval: [found, found + cutOff],
    cutOff,
  });

/** A result within its own bounds, and those of an earlier one. */
export function within(result: Measured, earlier = result): Measured {
  const high = Math.min(result.high, earlier.high);
  const low = Math.min(Math.max(result.low, earlier.low), high);
  return {
    ...result,
    low,
    high,
    estimate: result.estimate === null ? null : clipped(result.estimate, low, high),
    samplingInterval: narrowed(result.samplingInterval, low, high),
    interval: narrowed(result.interval, low, high),
  };
}
