// A slice as rectangles, found level by level. `engine/regions.py` is the reference, and explains.

import { type Slab, slabBits } from "../exact/box";
import { divide } from "../exact/fraction";
import { type Plane, type Rect, UNIT, type Window } from "../exact/plane";
import { Branch, type Span } from "./branches";
import type { Language } from "./language";
import { heaviestFirst, type Prefix, slabOf, type Work } from "./prefixes";
import type { Phrases, Verdict } from "./probabilities/events";
import type { Detail, Region, Scene } from "./questions";
import { isGap } from "./recording";

const SPECK = 1 / 30; // of the thinnest slab that is drawn: a thinner band is not reported
const NOTABLE = 1 / 16; // likewise: the least width of a slab that is painted on its own
const NAMED = 0.003; // of the window: a smaller prefix or band has no room for a name

const area = (rect: Rect): number => (rect[1] - rect[0]) * (rect[3] - rect[2]);

/** What a cut leaves in view: one token's slab, or a band as one slab of all its tokens. */
interface Part {
  slab: Slab;
  rect: Rect;
  run: [number, number]; // the first of its tokens, and the one after the last
  isBand: boolean;
}

interface Open {
  region: Region;
  branch: Branch;
  prefix: Prefix;
  verdict?: Verdict;
}

/** A prefix that may be opened at the next level. */
interface Opening {
  region: Region;
  before: Open;
  slab: Slab;
  verdict?: Verdict;
}

export function* walkSlice(
  language: Language,
  plane: Plane,
  window: Window,
  detail: Detail,
  event?: Phrases,
): Work<Scene> {
  const { tree, vocabulary } = language;
  const regions: Region[] = [];
  let shared: readonly number[] = [];
  const add = (region: Region, before: readonly number[], ...last: number[]): void => {
    const isSentence = region.kind === "sentence";
    if (!regions.length) shared = [...before, ...last];
    if (isSentence) Object.assign(region, language.named(before), { tokens: [...before] });
    else if (region.kind !== "band" && area(region.rect) >= NAMED) {
      region.text = vocabulary.decode([...before, ...last]);
    }
    regions.push(region);
  };

  const whole: Region = { kind: "prefix", parent: -1, length: 0, token: -1, rect: UNIT, bits: 0 };
  const mark = (region: Region, verdict?: Verdict) =>
    verdict
      ? Object.assign(region, { found: verdict.found, undecided: verdict.undecided })
      : region;
  const first = { branch: new Branch(plane, window), prefix: tree.root, verdict: event?.first };
  let level: Open[] = [{ region: mark(whole, event?.first), ...first }];
  for (let steps = 0; level.length; steps += level.length) {
    const openings: Opening[] = [];
    for (const before of level) {
      const { region, branch } = before;
      const edges = tree.cut(before.prefix);
      const { explored } = before.prefix.state;
      const judged =
        before.verdict && event?.judge(before.verdict, region.length === tree.maxLength);
      const parts = cut(edges, region.rect, branch, detail, judged?.isNotable);
      const isDivided = parts.length > 1;
      if (isDivided) add({ ...region, kind: "parent" }, branch.tokens);
      const parent = isDivided ? regions.length - 1 : region.parent;
      for (const { slab, rect, run, isBand } of parts) {
        const isToken = (token: number) => !(explored && isGap(token));
        const isOne = !isBand && isToken(slab[0]);
        const kind = !isOne ? "band" : slab[0] === tree.end ? "sentence" : "prefix";
        const length = region.length + Number(kind === "prefix");
        const token = !isDivided ? region.token : kind === "prefix" ? slab[0] : -1;
        const bits = region.bits + slabBits(slab);
        const verdict = judged?.on(run, edges);
        const child = mark({ kind, parent, length, token, rect, bits }, verdict);
        if (token >= 0 && area(rect) >= NAMED) {
          child.rank = isDivided ? rankOf(edges, token, Boolean(explored)) : region.rank;
        }
        if (kind === "band" && area(rect) >= NAMED) {
          const likeliest = heaviestFirst(edges, 3, run, isToken);
          if (likeliest.length) child.likeliest = likeliest.map((t) => vocabulary.labels[t]);
        }
        if (kind !== "sentence" && explored?.every((t) => t < run[0] || t >= run[1])) {
          child.ending = "unexplored";
        }
        if (kind !== "prefix") add(child, branch.tokens);
        else if (area(rect) < detail.floor || child.ending) add(child, branch.tokens, slab[0]);
        else openings.push({ region: child, before, slab, verdict });
      }
    }
    openings.sort((a, b) => area(b.region.rect) - area(a.region.rect));
    const closed = openings.splice(Math.min(detail.breadth, detail.steps - steps));
    for (const { region, before, slab } of closed) add(region, before.branch.tokens, slab[0]);
    level = [];
    for (const { region, before, slab, verdict } of openings) {
      const prefix = yield* tree.extend(before.prefix, slab[0]);
      level.push({ region, branch: before.branch.child(slab), prefix, verdict });
    }
    yield;
  }
  return { shared: shared.map((token) => vocabulary.labels[token]), regions };
}

/** The parts of a prefix's next cut that show, with each run of thin slabs as a band. */
function cut(
  edges: Float64Array,
  box: Rect,
  branch: Branch,
  detail: Detail,
  isNotable?: (token: number) => boolean,
): Part[] {
  const span = branch.span(branch.axis);
  const [first, last] = span.tokens(edges);
  if (last - first === 1) {
    return [{ slab: slabOf(edges, first), rect: box, run: [first, last], isBand: false }];
  }
  const side = branch.plane.axes.indexOf(branch.axis);
  const [left, right, bottom, top] = box;
  const depth = side ? right - left : top - bottom;
  const visible = detail.thinnest[side] * Math.max(1, detail.thinnest[1 - side] / depth);
  const thinnest = Math.min(visible, detail.floor / depth);
  const place = placer(edges, first, last, span, side ? [bottom, top] : [left, right]);

  const parts: Part[] = [];
  const addRun = (start: number, stop: number): void => {
    const [from, to] = [place(start), place(stop)];
    if (to - from < thinnest * SPECK) return;
    const rect: Rect = side ? [left, right, from, to] : [from, to, bottom, top];
    const token = firstWithSlab(edges, start);
    const slab: Slab = [token, edges[start], edges[stop] - edges[start], edges[edges.length - 1]];
    parts.push({ slab, rect, run: [start, stop], isBand: edges[token + 1] < edges[stop] });
  };
  let runStart = first;
  for (let token = first, from = place(first); token < last; token++) {
    const to = place(token + 1);
    if (to - from >= thinnest || (to - from >= thinnest * NOTABLE && isNotable?.(token))) {
      addRun(runStart, token);
      addRun(token, token + 1);
      runStart = token + 1;
    }
    from = to;
  }
  addRun(runStart, last);
  return parts;
}

function rankOf(edges: Float64Array, token: number, hasGaps: boolean): number {
  const weight = edges[token + 1] - edges[token];
  let rank = 0;
  for (let other = Number(hasGaps); other < edges.length - 1; other += hasGaps ? 2 : 1) {
    const its = edges[other + 1] - edges[other];
    if (its > weight || (its === weight && other < token)) rank++;
  }
  return rank;
}

function firstWithSlab(edges: Float64Array, start: number): number {
  let token = start;
  while (edges[token + 1] === edges[start]) token++;
  return token;
}

/** Where each edge from `first` to `last` lies in the window. Those two are clipped to the box. */
function placer(
  edges: Float64Array,
  first: number,
  last: number,
  { low, high, scale }: Span,
  [begin, end]: [number, number],
): (edge: number) => number {
  const total = BigInt(edges[edges.length - 1]);
  const width = (high - low) * total;
  // Measured from an edge that is in view, no number outgrows a float.
  const origin = edges[first + 1];
  const offset = divide(BigInt(origin) * scale - low * total, width);
  const unit = edges[last - 1] > origin ? divide(scale, width) : 0;
  return (edge) =>
    edge === first ? begin : edge === last ? end : offset + (edges[edge] - origin) * unit;
}
