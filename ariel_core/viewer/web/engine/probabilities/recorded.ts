// The probability of an event on a recording: bounds from all that it holds, and an estimate from
// its own evenly spread points.

import type { Language } from "../language";
import type { Work } from "../prefixes";
import type { Measured } from "../questions";
import { among, type Phrases, type Verdict } from "./events";
import { ofAShare } from "./intervals";
import { exact, TINY, within } from "./results";
import { type Cut, sum, type Tokens, walk } from "./walk";

interface Node {
  tokens: Tokens;
  low: number; // the bounds on its area, which differ only under a reshaping
  high: number;
  verdict: Verdict;
}

const ROUNDING = 2 ** -42; // more than floats can lose in one sum

export function* readWhole(language: Language, event: Phrases): Work<Measured[]> {
  const tallies = Array.from({ length: event.size }, () => ({
    found: 0, // at least
    failed: 0, // at least
    possible: 0, // at most
    cutOff: 0,
    hasGaps: false,
  }));
  let isInDoubt = false;

  function open(node: Node, { lows, highs, explored = [] }: Cut): Node[] {
    const [undecided, children] = [among(node.verdict.undecided), [] as Node[]];
    if (node.tokens.length === language.tree.maxLength) {
      for (const i of undecided) {
        tallies[i].possible += node.high;
        tallies[i].cutOff += node.low;
      }
      return children;
    }
    isInDoubt ||= lows !== highs;
    const { distinct, ofToken } = event.after({ ...node.verdict, found: 0 });
    for (let token = 0; token < highs.length; token++) {
      if (!highs[token]) continue;
      const [low, high] = [node.low * lows[token], Math.max(node.high * highs[token], TINY)];
      const [verdict, isExplored] = [distinct[ofToken[token]], explored.includes(token)];
      if (isExplored && verdict.undecided) {
        children.push({ tokens: [...node.tokens, token], low, high, verdict });
      }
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
  }

  yield* walk<Node>(language, { tokens: [], low: 1, high: 1, verdict: event.first }, open);
  const sample = verdictsOnSample(language, event);
  return tallies.map(({ found: low, failed, possible, cutOff, hasGaps }, i) => {
    if (!hasGaps && !isInDoubt) return exact(low, cutOff);
    const high = Math.min(possible, 1 - failed + ROUNDING, 1);
    const interval = [low, high] as const;
    const known = { low, high, estimate: null, samplingInterval: interval, interval, cutOff };
    return sample.length ? estimated(known, sample, i) : known;
  });
}

type Sample = (Verdict & { count: number; isCutOff: boolean })[];

/** The points that a recording followed to their ends are a sample of it, as it was recorded. */
const verdictsOnSample = (language: Language, event: Phrases): Sample =>
  language.sample.map(([tokens, count]) => {
    const { ending } = language.named(tokens);
    const verdict = (ending ? tokens : [...tokens, language.tree.end]).reduce((before, token) => {
      const { distinct, ofToken } = event.after(before);
      return distinct[ofToken[token]];
    }, event.first);
    return { ...verdict, count, isCutOff: ending === "cut off" };
  });

function estimated(known: Measured, sample: Sample, i: number): Measured {
  const points = (some: Sample) => sum(some.map(({ count }) => count));
  const undecided = sample.filter((each) => (each.undecided >> i) & 1);
  const [n, hits] = [points(sample), points(sample.filter(({ found }) => (found >> i) & 1))];
  const cutOff = points(undecided.filter(({ isCutOff }) => isCutOff));
  const [inGaps, [least]] = [points(undecided) - cutOff, ofAShare(hits, n)];
  return within({
    ...known,
    estimate: inGaps ? null : hits / n,
    samplingInterval: [least, ofAShare(hits + inGaps, n)[1]],
    interval: [least, ofAShare(hits + inGaps + cutOff, n)[1]],
    cutOff: Math.max(known.cutOff, Math.min(cutOff / n, known.high - known.low)),
  });
}
