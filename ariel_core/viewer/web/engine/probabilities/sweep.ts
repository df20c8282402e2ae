// One walk down the tree of prefixes, which gives proven bounds and an estimate between them.
// `probabilities/sweep.py` is the reference, and explains.

import type { Prefix, Tokens, Work } from "../coding/prefixes";
import { addTo, appendTo, sum } from "../collections";
import type { Language } from "../models/text-model";
import type { Interval, Measured } from "../questions";
import { walk } from "../search/walk";
import { clipped, narrowed, ofSums, type Spread, spreadOf } from "./confidence";
import type { Judge, Verdict, Verdicts } from "./events";
import { exact, TINY, within } from "./results";
import { resampled } from "./sampling";
import { type Outcomes, type Sums, Tally } from "./tally";

const MOST_ABANDONED = 0.25; // if the steps run out with more of the cube under way, no estimate is made
const LEAST_BEGUN = 1e-4; // of the spacing: a lighter box joins no stratum, unless a point falls in it
const LEAST_STRATUM = 1 / 16; // likewise: a lighter stratum gets its one point only by chance
const NOISE = 1e-6; // of a stretch: so little more is the rounding of floats, and gets no point
const GOLDEN = (Math.sqrt(5) - 1) / 2;

type Term = readonly [area: number, weight: number, point: number];
/** The exact area of some boxes, the weight of those that no point led to, and that of the others. */
type Sum = { area: number; certain: number; sampled: Spread };

const estimateOf = ({ certain, sampled }: Sum) => certain + sampled.total;

interface Box {
  tokens: Tokens;
  area: number;
  weight: number; // the area that it stands for in the estimate
  point: number; // the first that led here, from 1; or 0 if no box on the way was sampled
  verdict: Verdict;
}

const termOf = ({ area, weight, point }: Box, share = 1): Term => [
  Math.max(area * share, TINY),
  Math.max(weight * share, TINY),
  point,
];

export class Sweep {
  steps = 0;
  depth = 0; // the steps of one point, on average. Each large box counts as one point
  private points = 0;
  private position: number;
  private spacing: number;
  private possibleTerm: number;
  private readonly tally: Tally<Term>;
  private readonly rest: Float64Array; // the shares of one cut's small undecided boxes

  constructor(
    private readonly language: Language,
    private readonly event: Judge,
    private readonly plan: { spacing: number; steps: number },
    private readonly uniform: () => number,
  ) {
    this.position = uniform();
    this.spacing = this.possibleTerm = plan.spacing;
    this.rest = new Float64Array(language.vocabulary.labels.length);
    this.tally = new Tally(event.size);
  }

  *run(): Work<Outcomes<Measured>> {
    const root = { tokens: [], area: 1, weight: 1, point: 0, verdict: this.event.first };
    yield* walk<Box>(this.language.tree, root, this.open, this.thinOut);
    return this.tally.results(this.total, this.result);
  }

  /** Note what a cut decides, and return the boxes in it that may be opened. */
  private readonly open = (box: Box, prefix: Prefix): Box[] => {
    const [{ tree }, { tally }] = [this.language, this];
    this.steps++;
    this.depth += Math.min(box.weight, this.plan.spacing);
    if (box.tokens.length === tree.maxLength) {
      appendTo(tally.cutOff, box.verdict.undecided, termOf(box));
      return [];
    }
    const shares = tree.shares(prefix);
    const { distinct, ofToken } = this.event.after({ ...box.verdict, found: 0 }, box.tokens);
    const children = this.choose(box, shares, { distinct, ofToken }).map(([token, standsFor]) => {
      const [term, verdict] = [termOf(box, shares[token]), distinct[ofToken[token]]];
      const [area, weight, point] = term;
      tally.add(verdict, term);
      shares[token] = 0;
      const child = { tokens: [...box.tokens, token], area, weight, point, verdict };
      return this.reweighted(child, Math.max(box.weight * standsFor, TINY));
    });
    const [totals, closed] = [new Float64Array(distinct.length), new Map<number, number>()];
    for (let token = 0; token < shares.length; token++) totals[ofToken[token]] += shares[token];
    for (const [i, verdict] of distinct.entries()) {
      if (totals[i]) tally.add(verdict, termOf(box, totals[i]));
      if (totals[i] && verdict.undecided) addTo(closed, verdict.undecided, totals[i]);
    }
    for (const [mask, share] of closed) appendTo(tally.closed, mask, termOf(box, share));
    return children;
  };

  /** Some undecided tokens in their order, each with the share that it stands for. */
  private choose(box: Box, shares: Float64Array, { distinct, ofToken }: Verdicts) {
    const [spacing, rest] = [this.spacing / box.weight, this.rest];
    const canonical = this.event.canonicalTokens.get(String(box.tokens));
    const chosen: [token: number, share: number][] = [];
    let total = 0;
    for (let token = 0; token < shares.length; token++) {
      const { undecided, hasBegun } = distinct[ofToken[token]];
      const share = undecided ? shares[token] : 0;
      const isSure = share >= (hasBegun ? LEAST_BEGUN * spacing : spacing) || canonical?.has(token);
      if (isSure && share) chosen.push([token, share]);
      rest[token] = isSure ? 0 : share;
      total += rest[token];
    }
    const places = Array.from({ length: Math.ceil(total / spacing - NOISE) - 1 }, this.uniform);
    const sampled = resampled(rest, [...places, this.position]);
    this.position = (this.position + GOLDEN) % 1;
    return [...chosen, ...sampled].sort(([a], [b]) => a - b);
  }

  /** Give a box a weight, and a point's number if it is the first on its way to be sampled. */
  private reweighted(box: Box, weight: number): Box {
    return weight === box.weight ? box : { ...box, weight, point: box.point || ++this.points };
  }

  /** Return the boxes of a level that are to be opened. The light ones are sampled. */
  private readonly thinOut = (level: Box[]): Box[] => {
    const left = this.plan.steps - this.steps;
    const most = Math.max(
      level[0].tokens.length < this.language.tree.maxLength ? left / 2 : left,
      1,
    );
    const countOf = (stratum: number[]) => {
      const size = sum(stratum.map((i) => level[i].weight)) / this.spacing;
      return size < LEAST_STRATUM ? size / LEAST_STRATUM : Math.ceil(size - NOISE);
    };
    let [kept, strata] = this.strata(level, true);
    while (left && kept.size + sum(strata.map(countOf)) > most) {
      this.spacing *= 1.05;
      const atStake = sum(level.map(({ weight }) => weight)) / 3;
      this.possibleTerm = Math.max(this.possibleTerm, Math.min(this.spacing, atStake));
      [kept, strata] = this.strata(level, false);
    }
    for (const stratum of strata) {
      const count = countOf(stratum);
      if (this.uniform() >= count) continue;
      const weights = Float64Array.from(stratum, (i) => level[i].weight / Math.min(count, 1));
      const places = Array.from({ length: Math.ceil(count) }, this.uniform);
      for (const [j, weight] of resampled(weights, places)) kept.set(stratum[j], weight);
    }
    const opened: Box[] = [];
    for (const [i, box] of level.entries()) {
      const [weight, mask] = [kept.get(i), box.verdict.undecided];
      if (weight === undefined) appendTo(this.tally.closed, mask, termOf(box));
      else if (opened.length < left) opened.push(this.reweighted(box, weight));
      else appendTo(this.tally.abandoned, mask, termOf(this.reweighted(box, weight)));
    }
    if (opened.length) this.position = this.uniform();
    return opened;
  };

  /** The weights of the boxes that are sure to be opened, and the others in strata. */
  private strata(level: Box[], keepsCanonical: boolean): [Map<number, number>, number[][]] {
    const [sure, strata] = [new Map<number, number>(), new Map<number, number[]>()];
    const isCanonical = (tokens: Tokens) =>
      this.event.canonicalTokens.get(String(tokens.slice(0, -1)))?.has(tokens[tokens.length - 1]);
    for (const [i, { tokens, weight, verdict }] of level.entries()) {
      if (weight >= this.spacing || (keepsCanonical && isCanonical(tokens))) sure.set(i, weight);
      else appendTo(strata, verdict.hasBegun ? verdict.state : -1, i);
    }
    return [sure, [...strata.values()]];
  }

  get isComplete(): boolean {
    return !this.tally.closed.size && !this.tally.abandoned.size;
  }

  private readonly total = (terms: Term[]): Sum => {
    const weights = new Map<number, number>();
    for (const [, weight, point] of terms) addTo(weights, point, weight);
    const [area, certain] = [sum(terms.map(([area]) => area)), weights.get(0) ?? 0];
    weights.delete(0);
    return { area, certain, sampled: spreadOf([...weights.values()], this.points) };
  };

  private readonly result = ({ found, cutOff, abandoned, ...sums }: Sums<Sum>): Measured => {
    const closed = sums.closed.area + abandoned.area;
    if (!closed) return exact(found.area, cutOff.area);
    const [[least], [, most]] = [this.interval(found), this.interval(found, abandoned)];
    const isSampled = estimateOf(abandoned) <= MOST_ABANDONED;
    return within({
      low: found.area,
      high: Math.min(found.area + closed + cutOff.area, 1),
      estimate: isSampled ? Math.min(estimateOf(found), found.area + closed) : null,
      samplingInterval: narrowed([least, most], found.area, found.area + closed),
      interval: [least, Math.max(most, this.interval(found, abandoned, cutOff)[1])],
      cutOff: clipped(estimateOf(cutOff), cutOff.area, cutOff.area + closed),
    });
  };

  private interval(...sums: Sum[]): Interval {
    const certain = sum(sums.map((each) => each.certain));
    const [least, most] = ofSums(
      sums.map((each) => each.sampled),
      this.possibleTerm,
    );
    return [certain + least, certain + most];
  }
}
