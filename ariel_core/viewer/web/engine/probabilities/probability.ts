// The probability of an event: proven bounds, and an estimate between them.
// `probabilities/probability.py` is the reference, and explains.

import type { Prefix, Tokens, Work } from "../coding/prefixes";
import { addTo, appendTo, sum } from "../collections";
import type { Language } from "../models/text-model";
import type { Interval, Measured } from "../questions";
import { walk } from "../search/walk";
import { clipped, narrowed, ofSums, type Spread, spreadOf } from "./confidence";
import { count } from "./counted";
import type { Judge, Verdict } from "./events";
import { readWhole } from "./explored";
import { exact, isTight, TINY, within } from "./results";
import { type Outcomes, type Sums, Tally } from "./tally";
import { uniformNumbers } from "./uniform";

const TRIAL = 1 / 200; // the points of the first sweep, as a share of the steps
const MOST_ABANDONED = 0.25; // if the steps run out with more of the cube under way, no estimate is made
const GOLDEN = (Math.sqrt(5) - 1) / 2;

type Term = readonly [area: number, weight: number, point: number];
/** The exact area of some boxes, the weight of those that no point led to, and that of the others. */
type Sum = { area: number; certain: number; sampled: Spread };

const estimateOf = ({ certain, sampled }: Sum) => certain + sampled.total;

interface Node {
  tokens: Tokens;
  area: number;
  weight: number; // the area that it stands for in the estimate
  verdict: Verdict;
  point: number; // the first that led here, from 1; or 0 if every box on the way was large
}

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
    const sweep = new Sweep(language, event, spacing, left, uniform);
    const results = yield* sweep.run();
    if (earlier) tighten(results, earlier);
    [earlier, left] = [results, left - sweep.steps];
    const isDone = sweep.isComplete || results.alternatives.every(isTight);
    if (isDone || left < 2 * sweep.steps) return results;
    spacing *= sweep.steps / (sweep.steps < steps / 40 ? Math.min(steps / 10, left) : 0.9 * left);
  }
}

/** Bring each result within the bounds of an earlier sweep. */
function tighten(now: Outcomes<Measured>, earlier: Outcomes<Measured>): void {
  const pairs = [
    ...now.alternatives.map((result, i) => [result, earlier.alternatives[i]] as const),
    ...[...now.answers].map(([key, result]) => [result, earlier.answers.get(key)] as const),
    [now.nothing, earlier.nothing] as const,
    [now.cutOff, earlier.cutOff] as const,
  ];
  for (const [result, before] of pairs) Object.assign(result, within(result, before));
}

/** Sample boxes in a row by Deville's method, given a place from 0 to 1 for each stretch. */
function holdingPoints(ends: Float64Array, places: number[]): number[] {
  const [taken, total] = [[] as number[], ends[ends.length - 1]];
  let box = 0;
  for (const [stretch, place] of places.entries()) {
    if (stretch >= total) break;
    while (ends[box] <= stretch) box++;
    const [before, inside] = [stretch - (ends[box - 1] ?? 0), ends[box] - stretch];
    const chance = taken.at(-1) === box ? 0 : inside / (1 - before);
    if (place >= chance) {
      const point = ends[box] + ((place - chance) / (1 - chance)) * (1 - inside);
      if (point >= total) break;
      while (ends[box] <= point) box++;
    }
    taken.push(box);
  }
  return taken;
}

/** One walk down the tree. */
class Sweep {
  steps = 0;
  private points = 0;
  private position: number;
  private possibleTerm: number;
  private readonly tally: Tally<Term>;
  private readonly ends: Float64Array; // of the small boxes of one cut, laid in a row

  constructor(
    private readonly language: Language,
    private readonly event: Judge,
    private spacing: number,
    private readonly mostSteps: number,
    private readonly uniform: () => number,
  ) {
    this.position = uniform();
    this.possibleTerm = spacing;
    this.ends = new Float64Array(language.vocabulary.labels.length);
    this.tally = new Tally(event.size);
  }

  *run(): Work<Outcomes<Measured>> {
    const root = { tokens: [], area: 1, weight: 1, verdict: this.event.first, point: 0 };
    yield* walk<Node>(this.language.tree, root, this.open, this.thinOut);
    return this.tally.results(this.total, this.result);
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

  private readonly open = (node: Node, prefix: Prefix): Node[] => {
    this.steps++;
    if (node.tokens.length === this.language.tree.maxLength) {
      appendTo(this.tally.cutOff, node.verdict.undecided, [node.area, node.weight, node.point]);
      return [];
    }
    const shares = this.language.tree.shares(prefix);
    const { distinct, ofToken } = this.event.after({ ...node.verdict, found: 0 }, node.tokens);
    const canonical = this.event.canonicalTokens.get(String(node.tokens));
    const isUndecided = (token: number) => shares[token] > 0 && distinct[ofToken[token]].undecided;
    const chosen = this.choose(node, shares, isUndecided, canonical);
    const children = chosen.map((token) => {
      const child = {
        tokens: [...node.tokens, token],
        area: Math.max(node.area * shares[token], TINY),
        weight: node.weight * shares[token],
        verdict: distinct[ofToken[token]],
        point: node.point,
      };
      return canonical?.has(token) ? child : this.reweighted(child);
    });
    const byVerdict = () => {
      const totals = new Float64Array(distinct.length);
      for (let token = 0; token < shares.length; token++) totals[ofToken[token]] += shares[token];
      return distinct.map((verdict, i) => [verdict, totals[i]] as const).filter(([, all]) => all);
    };
    for (const [verdict, share] of byVerdict()) {
      this.tally.add(verdict, [Math.max(node.area * share, TINY), node.weight * share, node.point]);
    }
    for (const token of chosen) shares[token] = 0;
    for (const [verdict, share] of byVerdict()) {
      this.leaveClosed(verdict, Math.max(node.area * share, TINY));
    }
    return children;
  };

  /** The tokens whose boxes are large, hold a point, or spell a phrase canonically. */
  private choose(
    node: Node,
    shares: Float64Array,
    isUndecided: (token: number) => unknown,
    canonical?: Set<number>,
  ): number[] {
    const [chosen, ends] = [[] as number[], this.ends];
    let passed = 0;
    for (let token = 0; token < shares.length; token++) {
      if (isUndecided(token)) {
        const size = (node.weight * shares[token]) / this.spacing;
        if (size >= 1 || canonical?.has(token)) chosen.push(token);
        else passed += size;
      }
      ends[token] = passed;
    }
    const places = [...Array.from({ length: Math.floor(passed) }, this.uniform), this.position];
    this.position = (this.position + GOLDEN) % 1;
    return [...chosen, ...holdingPoints(ends, places)].sort((a, b) => a - b);
  }

  /** Give a sampled box the weight of one spacing, and a point's number if it has none. */
  private reweighted(node: Node): Node {
    if (node.weight >= this.spacing) return node;
    return { ...node, weight: this.spacing, point: node.point || ++this.points };
  }

  /** Widen the spacing until this level takes at most half of the steps that are left. */
  private readonly thinOut = (children: Node[]): Node[] => {
    const left = this.mostSteps - this.steps;
    if (left < 1) {
      for (const { verdict, area, weight, point } of children) {
        appendTo(this.tally.abandoned, verdict.undecided, [area, weight, point]);
      }
      return [];
    }
    let level = children;
    while (level.length > Math.max(left / 2, 1)) {
      this.spacing *= 1.2;
      const atStake = sum(level.map(({ weight }) => weight)) / 3;
      this.possibleTerm = Math.max(this.possibleTerm, Math.min(this.spacing, atStake));
      let position = this.uniform();
      level = level.flatMap((node) => {
        position += Math.min(node.weight / this.spacing, 1);
        if (position < 1) {
          this.leaveClosed(node.verdict, node.area);
          return [];
        }
        position -= 1;
        return [this.reweighted(node)];
      });
    }
    this.position = this.uniform();
    return level;
  };

  private leaveClosed({ undecided }: Verdict, area: number): void {
    if (undecided) appendTo(this.tally.closed, undecided, [area, 0, 0]);
  }
}
