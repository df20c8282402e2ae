// The probability of an event: proven bounds, and an estimate between them.

import type { Language } from "../language";
import type { Work } from "../prefixes";
import type { Measured } from "../questions";
import type { Phrases, Verdict } from "./events";
import { clipped, ofAShare, ofASum } from "./intervals";
import { type Interval, sum, type Tokens, uniformNumbers, walk } from "./walk";

const TRIAL = 1 / 200; // the points of the first sweep, as a share of the steps
const TIGHT = 1e-6; // of the lower bound: an upper one so near it is worth no more steps
const TINY = 1e-300;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

interface Node {
  tokens: Tokens;
  area: number;
  weight: number; // the area that it stands for
  verdict: Verdict;
  point: number; // the first that led here, from 1; or 0 if every box on the way was large
}

export const isTight = ({ low, high }: Measured): boolean => high <= low * (1 + TIGHT);

/** A result within the bounds of an earlier one. */
export function within(result: Measured, earlier: Measured = result): Measured {
  const [low, high] = [Math.max(result.low, earlier.low), Math.min(result.high, earlier.high)];
  const [first, last] = result.interval.map((end) => clipped(end, low, high));
  const estimate = result.estimate === null ? null : clipped(result.estimate, low, high);
  return { ...result, low, high, estimate, interval: [first, last] };
}

/** A coarse sweep comes first, and each tells how fine the next can be. A recording is read whole. */
export function* measure(language: Language, event: Phrases, steps: number): Work<Measured[]> {
  const uniform = uniformNumbers();
  if (language.about.recording) {
    const sweep = new Sweep(language, event, 0, Infinity, uniform);
    const bounds = yield* sweep.run();
    return sweep.isComplete ? bounds : byOwnPoints(language, event, bounds);
  }
  let [spacing, left, results] = [1 / Math.max(TRIAL * steps, 1), steps, [] as Measured[]];
  for (;;) {
    const [sweep, earlier] = [new Sweep(language, event, spacing, left, uniform), results];
    results = (yield* sweep.run()).map((result, i) => within(result, earlier[i]));
    left -= sweep.steps;
    if (sweep.isComplete || results.every(isTight) || left < 2 * sweep.steps) return results;
    spacing *= sweep.steps / left;
  }
}

/** One walk down the tree. */
class Sweep {
  steps = 0;
  isComplete = true;
  private points = 0;
  private position: number;
  private readonly tallies;

  constructor(
    private readonly language: Language,
    private readonly event: Phrases,
    private spacing: number,
    private readonly mostSteps: number,
    private readonly uniform: () => number,
  ) {
    this.position = uniform();
    this.tallies = Array.from({ length: event.size }, () => ({
      found: 0,
      closed: 0,
      cutOff: 0,
      abandoned: 0,
      estimates: new Map<number, number>(), // by point
    }));
  }

  *run(): Work<Measured[]> {
    const root = { tokens: [], area: 1, weight: 1, verdict: this.event.first, point: 0 };
    yield* walk<Node>(this.language.tree, root, this.open, this.afford);
    return this.tallies.map(({ found, closed, cutOff, abandoned, estimates }) => {
      const certain = estimates.get(0) ?? 0;
      const terms = Array.from({ length: this.points }, (_, i) => estimates.get(i + 1) ?? 0);
      const [least, most] = this.isComplete ? [0, 0] : ofASum(terms, this.spacing);
      const interval = [certain + least, certain + most + abandoned] as const;
      const high = Math.min(found + closed, 1);
      return { low: found, high, estimate: certain + sum(terms), interval, cutOff };
    });
  }

  private readonly open = (node: Node, shares: Float64Array, explored?: Tokens): Node[] => {
    this.steps++;
    const { distinct, ofToken } = this.event.after({ ...node.verdict, found: 0 });
    const { end, maxLength } = this.language.tree;
    if (node.tokens.length === maxLength) {
      this.countAsCutOff(node, distinct[ofToken[end]]);
      return [];
    }
    const usual = this.event.usualWays.get(String(node.tokens));
    const isUndecided = (token: number) => shares[token] > 0 && distinct[ofToken[token]].undecided;
    const chosen = explored?.filter(isUndecided) ?? this.choose(node, shares, isUndecided, usual);
    const children = chosen.map((token) => {
      const child = {
        tokens: [...node.tokens, token],
        area: Math.max(node.area * shares[token], TINY),
        weight: node.weight * shares[token],
        verdict: distinct[ofToken[token]],
        point: node.point,
      };
      return usual?.has(token) ? child : this.standingForAPoint(child);
    });
    const byVerdict = () => {
      const totals = new Float64Array(distinct.length);
      for (let token = 0; token < shares.length; token++) totals[ofToken[token]] += shares[token];
      return distinct.map((verdict, i) => [verdict, totals[i]] as const).filter(([, all]) => all);
    };
    for (const [{ found }, share] of byVerdict()) {
      for (const tally of this.among(found)) tally.found += Math.max(node.area * share, TINY);
      this.estimate(found, node.point, node.weight * share);
    }
    for (const token of chosen) shares[token] = 0;
    for (const [verdict, share] of byVerdict()) {
      this.leaveClosed(verdict, Math.max(node.area * share, TINY));
    }
    return children;
  };

  /** The tokens whose boxes are large or hold a point. */
  private choose(
    node: Node,
    shares: Float64Array,
    isUndecided: (token: number) => unknown,
    usual?: Set<number>,
  ): number[] {
    const chosen: number[] = [];
    let [passed, before] = [0, 0];
    for (let token = 0; token < shares.length; token++) {
      if (!isUndecided(token)) continue;
      const points = (node.weight * shares[token]) / this.spacing;
      const isLarge = points >= 1 || usual?.has(token);
      if (!isLarge) passed += points;
      const reached = Math.floor(this.position + passed);
      if (isLarge || reached > before) chosen.push(token);
      before = reached;
    }
    this.position = (this.position + GOLDEN) % 1;
    return chosen;
  }

  private standingForAPoint(node: Node): Node {
    if (node.weight >= this.spacing) return node;
    return { ...node, weight: this.spacing, point: node.point || ++this.points };
  }

  /** Widen the spacing until this level takes at most half of the steps that are left. */
  private readonly afford = (children: Node[]): Node[] => {
    const left = this.mostSteps - this.steps;
    if (left < 1) {
      for (const { verdict, area, weight } of children) {
        this.leaveClosed(verdict, area);
        for (const tally of this.among(verdict.undecided)) tally.abandoned += weight;
      }
      return [];
    }
    let level = children;
    while (level.length > Math.max(left / 2, 1)) {
      this.spacing *= 1.2;
      let position = this.uniform();
      level = level.flatMap((node) => {
        position += Math.min(node.weight / this.spacing, 1);
        if (position < 1) {
          this.leaveClosed(node.verdict, node.area);
          return [];
        }
        position -= 1;
        return [this.standingForAPoint(node)];
      });
    }
    this.position = this.uniform();
    return level;
  };

  private leaveClosed({ undecided }: Verdict, area: number): void {
    for (const tally of this.among(undecided)) tally.closed += area;
    if (undecided) this.isComplete = false;
  }

  /** The bounds allow for any continuation. The estimate takes the text as it stands. */
  private countAsCutOff({ verdict, area, weight, point }: Node, asItStands: Verdict): void {
    for (const tally of this.among(verdict.undecided)) {
      tally.closed += area;
      tally.cutOff += weight;
    }
    this.estimate(asItStands.found, point, weight);
  }

  private estimate(found: number, point: number, weight: number): void {
    for (const { estimates } of this.among(found)) {
      estimates.set(point, (estimates.get(point) ?? 0) + weight);
    }
  }

  private among(mask: number) {
    return this.tallies.filter((_, i) => (mask >> i) & 1);
  }
}

/** The points that a recording followed to their ends are a sample of it, as it was recorded. */
function byOwnPoints(language: Language, event: Phrases, bounds: Measured[]): Measured[] {
  const verdicts = language.sample.map(([tokens, count]) => {
    const isWhole = language.named(tokens).ending !== "unexplored";
    const path = isWhole ? [...tokens, language.tree.end] : tokens.slice(0, -1);
    const verdict = path.reduce((before, token) => {
      const { distinct, ofToken } = event.after(before);
      return distinct[ofToken[token]];
    }, event.first);
    return { ...verdict, count };
  });
  const n = sum(verdicts.map(({ count }) => count));
  return bounds.map((known, i) => {
    const [hits, unknown] = (["found", "undecided"] as const).map((mask) =>
      sum(verdicts.map((verdict) => verdict.count * ((verdict[mask] >> i) & 1))),
    );
    let interval: Interval = n ? [ofAShare(hits, n)[0], ofAShare(hits + unknown, n)[1]] : [0, 1];
    if (interval[1] < known.low || known.high < interval[0]) interval = [0, 1]; // an unlucky sample
    return within({ ...known, estimate: n && !unknown ? hits / n : null, interval });
  });
}
