// The probability of an event: proven bounds, and an estimate between them.
// `probabilities/probability.py` is the reference, and explains.

import type { Prefix, Tokens, Work } from "../coding/prefixes";
import { addTo, sum } from "../collections";
import type { Language } from "../models/text-model";
import type { Interval, Measured } from "../questions";
import { walk } from "../search/walk";
import { clipped, narrowed, ofASum } from "./confidence";
import { count } from "./counted";
import { among, type Phrases, type Verdict } from "./events";
import { readWhole } from "./explored";
import { exact, isTight, TINY, within } from "./results";
import { uniformNumbers } from "./uniform";

const TRIAL = 1 / 200; // the points of the first sweep, as a share of the steps
const MOST_ABANDONED = 0.25; // if the steps run out with more of the cube under way, no estimate is made
const GOLDEN = (Math.sqrt(5) - 1) / 2;

type Terms = Map<number, number>; // of a sum, by point

interface Node {
  tokens: Tokens;
  area: number;
  weight: number; // the area that it stands for in the estimate
  verdict: Verdict;
  point: number; // the first that led here, from 1; or 0 if every box on the way was large
}

/** One alternative's sums: three of exact areas, and three of sampling weights. */
class Tally {
  found = 0;
  closed = 0;
  atTheLimit = 0;
  readonly estimate: Terms = new Map();
  readonly cutOff: Terms = new Map();
  readonly abandoned: Terms = new Map(); // when the steps ran out
}

/** Measure each alternative. A coarse sweep comes first, and each tells how fine the next can be. */
export function* measure(language: Language, event: Phrases, steps: number): Work<Measured[]> {
  if (language.hasGaps) return yield* readWhole(language, event);
  if (language.about.isCounted) return yield* count(language, event);
  const uniform = uniformNumbers();
  let [spacing, left, results] = [1 / Math.max(TRIAL * steps, 1), steps, [] as Measured[]];
  for (;;) {
    const [sweep, earlier] = [new Sweep(language, event, spacing, left, uniform), results];
    results = (yield* sweep.run()).map((result, i) => within(result, earlier[i]));
    left -= sweep.steps;
    if (sweep.isComplete || results.every(isTight) || left < 2 * sweep.steps) return results;
    spacing *= sweep.steps / (sweep.steps < steps / 40 ? Math.min(steps / 10, left) : 0.9 * left);
  }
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
  isComplete = true;
  private points = 0;
  private position: number;
  private possibleTerm: number;
  private readonly tallies: Tally[];
  private readonly ends: Float64Array; // of the small boxes of one cut, laid in a row

  constructor(
    private readonly language: Language,
    private readonly event: Phrases,
    private spacing: number,
    private readonly mostSteps: number,
    private readonly uniform: () => number,
  ) {
    this.position = uniform();
    this.possibleTerm = spacing;
    this.ends = new Float64Array(language.vocabulary.labels.length);
    this.tallies = Array.from({ length: event.size }, () => new Tally());
  }

  *run(): Work<Measured[]> {
    const root = { tokens: [], area: 1, weight: 1, verdict: this.event.first, point: 0 };
    yield* walk<Node>(this.language.tree, root, this.open, this.thinOut);
    return this.tallies.map((tally) => this.result(tally));
  }

  private result({ found, closed, atTheLimit, ...tally }: Tally): Measured {
    if (!closed) return exact(found, atTheLimit);
    const sums = [tally.estimate, tally.abandoned, tally.cutOff];
    const [estimate, abandoned, cutOff] = sums.map((terms) => sum(terms.values()));
    const [[least], [, most], [, withCutOff]] = [1, 2, 3].map((n) =>
      this.interval(sums.slice(0, n)),
    );
    return {
      low: found,
      high: Math.min(found + closed + atTheLimit, 1),
      estimate: abandoned <= MOST_ABANDONED ? Math.min(estimate, found + closed) : null,
      samplingInterval: narrowed([least, most], found, found + closed),
      interval: [least, Math.max(most, withCutOff)],
      cutOff: clipped(cutOff, atTheLimit, atTheLimit + closed),
    };
  }

  private interval(sums: Terms[]): Interval {
    const at = (point: number) => sum(sums.map((terms) => terms.get(point) ?? 0));
    const terms = Array.from({ length: this.points }, (_, i) => at(i + 1));
    const [least, most] = ofASum(terms, this.possibleTerm);
    return [at(0) + least, at(0) + most];
  }

  private readonly open = (node: Node, prefix: Prefix): Node[] => {
    this.steps++;
    if (node.tokens.length === this.language.tree.maxLength) {
      for (const tally of this.among(node.verdict.undecided)) {
        tally.atTheLimit += node.area;
        addTo(tally.cutOff, node.point, node.weight);
      }
      return [];
    }
    const shares = this.language.tree.shares(prefix);
    const { distinct, ofToken } = this.event.after({ ...node.verdict, found: 0 });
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
    for (const [{ found }, share] of byVerdict()) {
      for (const tally of this.among(found)) {
        tally.found += Math.max(node.area * share, TINY);
        addTo(tally.estimate, node.point, node.weight * share);
      }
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
        this.leaveClosed(verdict, area);
        for (const tally of this.among(verdict.undecided)) addTo(tally.abandoned, point, weight);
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
    for (const tally of this.among(undecided)) tally.closed += area;
    if (undecided) this.isComplete = false;
  }

  private among(mask: number): Tally[] {
    return among(mask).map((i) => this.tallies[i]);
  }
}
