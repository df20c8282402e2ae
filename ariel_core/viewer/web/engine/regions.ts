// A slice as rectangles, found level by level. `engine/regions.py` is the reference, and explains.

import { type Slab, slabBits } from "../exact/box";
import { divide } from "../exact/fraction";
import { type Rect, UNIT } from "../exact/plane";
import {
  heaviestFirst,
  type Prefix,
  slabOf,
  type Tokens,
  tokenAt,
  type Work,
  withSlabs,
} from "./coding/prefixes";
import type { Language } from "./models/text-model";
import type { Phrases, Verdict } from "./probabilities/events";
import type { Detail, Region, Scene } from "./questions";
import type { Branch, Span } from "./search/branches";
import { largest, walk } from "./search/walk";

const SPECK = 1 / 30; // of the thinnest slab that is drawn: a thinner band is not reported
const NOTABLE = 1 / 16; // likewise: the least width of a slab that is painted on its own
const NAMED = 0.003; // of the window: a smaller prefix or band has no room for a name
const BLOCK = 32; // so many slabs are passed over at once, if even together they are thin

const area = (rect: Rect): number => (rect[1] - rect[0]) * (rect[3] - rect[2]);

/** Neighbouring slabs that are drawn as one rectangle: a band, unless there is just one. */
interface Run {
  slab: Slab; // all of them together, with the first one's token
  rect: Rect;
  range: [first: number, stop: number];
  isBand: boolean;
}

/** A prefix that is large enough to be opened. */
interface Openable {
  tokens: Tokens;
  branch(): Branch; // it is made only if the prefix is opened
  region: Region;
  verdict?: Verdict; // on the event that is painted, if any
}

export function* walkSlice(
  language: Language,
  root: Branch,
  detail: Detail,
  event?: Phrases,
): Work<Scene> {
  const { tree, vocabulary } = language;
  const regions: Region[] = [];
  let [shared, steps] = [[] as Tokens, 0];

  function add(region: Region, tokens: Tokens, verdict?: Verdict): void {
    if (!regions.length) shared = tokens;
    if (verdict) Object.assign(region, { found: verdict.found, undecided: verdict.undecided });
    if (region.kind === "sentence") Object.assign(region, language.named(tokens), { tokens });
    else if (region.kind !== "band" && area(region.rect) >= NAMED) {
      region.text = vocabulary.decode(tokens);
    }
    regions.push(region);
  }

  function childrenOf(node: Openable, prefix: Prefix): Openable[] {
    const [{ region }, branch, edges] = [node, node.branch(), tree.cut(prefix)];
    const judged = node.verdict && event?.judge(node.verdict, region.length === tree.maxLength);
    const runs = runsOf(edges, region.rect, branch, detail, judged?.isNotable);
    const isDivided = runs.length > 1;
    if (isDivided) add({ ...region, kind: "parent" }, node.tokens, node.verdict);
    const parent = isDivided ? regions.length - 1 : region.parent;
    const [isExplored, children] = [language.explored(node.tokens), [] as Openable[]];
    for (const { slab, rect, range, isBand } of runs) {
      const isOne = !isBand && !language.isGap(slab[0]);
      const kind = !isOne ? "band" : slab[0] === tree.end ? "sentence" : "prefix";
      const tokens = kind === "prefix" ? [...node.tokens, slab[0]] : node.tokens;
      const token = !isDivided ? region.token : kind === "prefix" ? slab[0] : -1;
      const bits = region.bits + slabBits(slab);
      const child: Region = { kind, parent, length: tokens.length, token, rect, bits };
      if (token >= 0 && area(rect) >= NAMED) {
        child.rank = isDivided ? rankOf(language, edges, token) : region.rank;
      }
      if (kind === "band" && area(rect) >= NAMED) {
        const likeliest = heaviestFirst(edges, 3, range, (t) => !language.isGap(t));
        if (likeliest.length) child.likeliest = likeliest.map((t) => vocabulary.labels[t]);
      }
      if (language.hasGaps && !withSlabs(edges, range).some(isExplored)) {
        child.ending = "unexplored";
      }
      const verdict = judged?.together(range, edges);
      if (kind !== "prefix" || area(rect) < detail.floor || child.ending)
        add(child, tokens, verdict);
      else children.push({ tokens, branch: () => branch.child(slab), region: child, verdict });
    }
    return children;
  }

  function choose(level: Openable[]): Openable[] {
    const room = Math.min(detail.breadth, detail.steps - steps);
    const [opened, closed] = largest(level, room, ({ region }) => area(region.rect));
    for (const { region, tokens, verdict } of closed) add(region, tokens, verdict);
    steps += opened.length;
    return opened;
  }

  const region: Region = { kind: "prefix", parent: -1, length: 0, token: -1, rect: UNIT, bits: 0 };
  const whole = { tokens: [], branch: () => root, region, verdict: event?.first };
  yield* walk<Openable>(tree, whole, childrenOf, choose, Infinity);
  return { shared: shared.map((token) => vocabulary.labels[token]), regions };
}

/** What is in view of a prefix's next cut. A notable token's slab stands alone even if rather thin. */
function runsOf(
  edges: Float64Array,
  box: Rect,
  branch: Branch,
  detail: Detail,
  isNotable?: (token: number) => boolean,
): Run[] {
  const span = branch.span(branch.axis);
  const [first, last] = span.tokens(edges);
  if (last - first === 1) {
    return [{ slab: slabOf(edges, first), rect: box, range: [first, last], isBand: false }];
  }
  const side = branch.plane.axes.indexOf(branch.axis);
  const [left, right, bottom, top] = box;
  const depth = side ? right - left : top - bottom;
  const visible = detail.thinnest[side] * Math.max(1, detail.thinnest[1 - side] / depth);
  const thinnest = Math.min(visible, detail.floor / depth);
  const place = placer(edges, first, last, span, side ? [bottom, top] : [left, right]);

  const runs: Run[] = [];
  const addRun = (start: number, stop: number): void => {
    const [from, to] = [place(start), place(stop)];
    if (to - from < thinnest * SPECK) return;
    const rect: Rect = side ? [left, right, from, to] : [from, to, bottom, top];
    const token = tokenAt(edges, edges[start]);
    const slab: Slab = [token, edges[start], edges[stop] - edges[start], edges[edges.length - 1]];
    runs.push({ slab, rect, range: [start, stop], isBand: edges[token + 1] < edges[stop] });
  };
  let runStart = first;
  for (let block = first; block < last; block += BLOCK) {
    const stop = Math.min(block + BLOCK, last);
    if (place(stop) - place(block) < (isNotable ? thinnest * NOTABLE : thinnest)) continue;
    for (let token = block; token < stop; token++) {
      const width = place(token + 1) - place(token);
      if (width >= thinnest || (width >= thinnest * NOTABLE && isNotable?.(token))) {
        addRun(runStart, token);
        addRun(token, token + 1);
        runStart = token + 1;
      }
    }
  }
  addRun(runStart, last);
  return runs;
}

/** How many tokens are likelier than this one, which chooses a hue. Ties go to the first. */
function rankOf(language: Language, edges: Float64Array, token: number): number {
  const weight = edges[token + 1] - edges[token];
  let rank = 0;
  for (let other = 0; other < edges.length - 1; other++) {
    const its = edges[other + 1] - edges[other];
    if ((its > weight || (its === weight && other < token)) && !language.isGap(other)) rank++;
  }
  return rank;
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
