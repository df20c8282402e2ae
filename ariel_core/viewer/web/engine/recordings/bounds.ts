// What a recorded cut proves about the shares that the recorded model gives under a reshaping.
// `recordings/bounds.py` is the reference, and explains.

import type { Shaping } from "../coding/shaping";
import { sum } from "../collections";
import type { Origin } from "../questions";
import type { RecordedCut } from "./replay";

const [GRID, TOP, BINS_TO_A_NAT] = [64, 2 ** 32, 8];
const MOST_UNLISTED = 2 ** 20; // twice the largest vocabulary that a model is known to have
const MOST_JOINED = 8; // end tokens in one slab, each of which was rounded
const LEAST_ROUNDED = 2 ** 16; // a cut with no weight so large is one of counts, which are exact
const HUGE = 230; // nats: a weight so far above the heaviest kept one leaves that no share

/** A kept token, or a bin of the tail. */
interface Group {
  count: number;
  least: number; // of each token's weight
  most: number;
  leastMean: number;
  mostMean: number;
}

const largest = (values: number[]): number => values.reduce((a, b) => Math.max(a, b));
const between = (x: number, low: number, high: number) => Math.min(Math.max(x, low), high);

/** Return lower and upper bounds on each kept token's share, and last on the tail's. */
export function shareBounds(
  cut: RecordedCut,
  shaping: Shaping,
  end: number,
  { isFromServer, ends }: Origin,
): number[][] {
  const kept = cut.tokens.length;
  const own = Array.from(cut.weights, (weight, i) => {
    const count = cut.tokens[i] === end ? ends : 1;
    const mean = weight / count;
    return { count, least: count > 1 ? 0 : weight, most: weight, leastMean: mean, mostMean: mean };
  });
  let groups = [...own, ...(isFromServer ? [unlisted(cut)] : bins(cut))];
  if (shaping.temperature !== 1) groups = tempered(groups, kept, shaping.temperature);
  const [surely, possibly] = survivors(groups, kept, shaping);
  const [least, most] = [lightest(groups, surely), heaviest(groups, possibly)].map((sums) => [
    ...sums.slice(0, kept),
    sum(sums.slice(kept)),
  ]);
  return [shares(least, most), shares(most, least)];
}

/** Return each weight's share when it is as in `own`, and all the rest are as in `others`. */
function shares(own: number[], others: number[]): number[] {
  const all = sum(others);
  return own.map((weight, i) => weight && weight / (weight + (all - others[i])));
}

function unlisted(cut: RecordedCut): Group {
  const [rest, error, count] = [sum(cut.gaps), cut.tokens.length, MOST_UNLISTED];
  const [least, most] = [Math.max(rest - error, 0), rest + error];
  return { count, least: 0, most, leastMean: least / count, mostMean: most / count };
}

function bins({ tailWeights, tailCounts }: RecordedCut): Group[] {
  const means = Array.from(tailWeights, (mean, i) => {
    const error = (tailCounts[i] > 1 ? 0.5 : 0) + mean * 2 ** -22;
    return { count: tailCounts[i], leastMean: mean - error, mostMean: mean + error };
  });
  const numberAt = (ratio: number) =>
    Math.floor(BINS_TO_A_NAT * Math.sqrt(Math.max(Math.log(ratio), 0)));
  return means.map((bin) => {
    if (bin.count === 1) return { ...bin, least: bin.leastMean, most: bin.mostMean };
    const topLeast = means[0].leastMean;
    const topMost = means[0].mostMean * Math.exp(BINS_TO_A_NAT ** -2 + 2 ** -20);
    const [first, last] = [numberAt(topLeast / bin.mostMean), numberAt(topMost / bin.leastMean)];
    const least = topLeast * Math.exp(-(((last + 1) / BINS_TO_A_NAT) ** 2) - 2 ** -20);
    return { ...bin, least, most: topMost * Math.exp(-((first / BINS_TO_A_NAT) ** 2)) };
  });
}

/** The bounds after a temperature, in units of the heaviest kept token's weight. */
function tempered(groups: Group[], kept: number, temperature: number): Group[] {
  const weights = groups.slice(0, kept).map(({ most }) => most);
  const unit = largest(weights);
  const [first, isRounded] = [weights.indexOf(unit), unit >= LEAST_ROUNDED];
  const top = groups[first].count === 1 ? first : -1;
  const isExactUnit = unit === TOP && groups.every(({ most }, i) => i === top || most < TOP);
  const unrounded = groups.map((group, i) => {
    const grid = i === top ? 0 : (isExactUnit ? 0.5 : 1) / GRID;
    const error = isRounded ? (i < kept ? MOST_JOINED : 1) : 0;
    const moved = (weight: number, side: number) => Math.max(weight + side * error, 0);
    const power = (weight: number, side: number) => {
      const logit = Math.log(weight / unit) + (isRounded ? side * grid : 0);
      return Math.exp(Math.min(logit / temperature + side * grid, HUGE));
    };
    const ofMean = (given: number, side: number) => {
      const [least, most, mean] = [group.least, group.most, given].map((x) => moved(x, side));
      if (temperature < 1 === side < 0) return power(mean, side);
      const along = most > least ? between((mean - least) / (most - least), 0, 1) : 0;
      return (1 - along) * power(least, side) + along * power(most, side);
    };
    return {
      least: power(moved(group.least, -1), -1),
      most: power(moved(group.most, 1), 1),
      leastMean: ofMean(group.leastMean, -1),
      mostMean: ofMean(group.mostMean, 1),
    };
  });
  const floor = largest(unrounded.map(({ most }) => most)) / TOP;
  return unrounded.map(({ least, most, leastMean, mostMean }, i) => ({
    count: groups[i].count,
    least: Math.max(least - floor, 0),
    most: most + floor,
    leastMean: Math.max(leastMean - floor, 0),
    mostMean: mostMean + floor,
  }));
}

/** The least that so many of the heaviest tokens of each group weigh, and the most. */
const lightest = (groups: Group[], counts: number[]): number[] =>
  groups.map(({ leastMean }, i) => counts[i] * leastMean);
const heaviest = (groups: Group[], counts: number[]): number[] =>
  groups.map(({ count, most, mostMean }, i) => Math.min(counts[i] * most, count * mostMean));

/** How many tokens of each group a truncation surely leaves, and how many it may leave. */
function survivors(groups: Group[], kept: number, shaping: Shaping): number[][] {
  const { top_k, top_p, min_p } = shaping;
  const [counts, least, most] = (["count", "least", "most"] as const).map((name) =>
    groups.map((group) => group[name]),
  );
  const isExact = shaping.temperature === 1; // then the kept weights' ties go to the first
  const lowest = least.map((x, i) => x - (isExact ? Math.min(i / kept, 1) / 2 : 0));
  const highest = most.map((x, i) => (isExact && i < kept && counts[i] === 1 ? lowest[i] : x));
  const surelyAhead = (values: number[]) => sumsAbove(lowest, values, highest, false);
  const possiblyAhead = (values: number[]) =>
    sumsAbove(highest, values, lowest, true).map((all, i) => all - values[i]);

  let [surely, possibly] = [counts, counts];
  if (top_k) {
    const room = (ahead: number, i: number) => between(top_k - ahead, 0, counts[i]);
    [surely, possibly] = [possiblyAhead(counts).map(room), surelyAhead(counts).map(room)];
  }
  if (top_p < 1) {
    const needed = (left: number[], before: number[], all: number, each: number[]) =>
      left.map((count, i) => {
        const more = Math.max(Math.ceil((top_p * all - before[i]) / each[i]), 1);
        return before[i] / all < top_p ? Math.min(count, more) : 0;
      });
    const totals = [sum(lightest(groups, surely)), sum(heaviest(groups, possibly))];
    const fullest = groups.map(({ count, mostMean }) => count * mostMean);
    surely = needed(surely, possiblyAhead(fullest), totals[0], most);
    possibly = needed(possibly, surelyAhead(lightest(groups, counts)), totals[1], least);
  }
  if (min_p) {
    const [ahead, topMost, topLeast] = [possiblyAhead(counts), largest(most), largest(least)];
    const isFirst = (i: number) => ahead[i] === 0 && counts[i] === 1;
    surely = surely.map((count, i) => (isFirst(i) || least[i] / topMost >= min_p ? count : 0));
    possibly = possibly.map((n, i) => (most[i] >= min_p * topLeast * (1 - 2 ** -50) ? n : 0));
  }
  return [surely, possibly];
}

/** For each mark, the sum of the values whose keys are above it. */
function sumsAbove(keys: number[], values: number[], marks: number[], orEqual: boolean): number[] {
  const falling = (xs: number[]) => [...xs.keys()].sort((a, b) => xs[b] - xs[a] || b - a);
  const [order, sums] = [falling(keys), marks.map(() => 0)];
  let [next, passed] = [0, 0];
  for (const i of falling(marks)) {
    const isAbove = (key: number) => key > marks[i] || (orEqual && key === marks[i]);
    while (next < order.length && isAbove(keys[order[next]])) passed += values[order[next++]];
    sums[i] = passed;
  }
  return sums;
}
