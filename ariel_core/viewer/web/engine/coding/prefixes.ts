// All that the coder knows of a language model: how it cuts the box of each prefix.
// In Python these are `coding/prefixes.py` and `coding/recent.py`.

import type { Slab } from "../../exact/box";
import { isPlain, type Shaping } from "./shaping";
import { type Truncation, truncate, truncation } from "./weights";

export const END = 0; // the end marker's token, except in a recording

export type Tokens = readonly number[];

/** A model after some prefix. */
export interface State {
  readonly bytes: number;
  /** The token that must come next, if the model can tell without a pass over its vocabulary. */
  readonly only?: number;
  /** Likewise all the tokens that must come, up to the end marker. */
  readonly rest?: Tokens;
  next(token: number): State;
  /** Write the next token's weights. They and their sum are integers below 2^53, so exact. */
  weigh(weights: Float64Array): void;
}

/** Work that pauses after each step of a model, so that the worker can turn to something else. */
export type Work<T> = Generator<void, T, void>;

export interface Prefix {
  readonly key: string;
  readonly length: number;
  readonly state: State;
  truncation?: Truncation;
}

const MOST_BYTES = 24_000_000; // some 2,000 prefixes of `questions`: two or three views
const OVERHEAD = 800; // bytes of the objects around a state

/** The latest prefixes of all models, the least recently used first. */
const recent = new Map<string, Prefix>();
let recentBytes = 0;

function remember(prefix: Prefix): void {
  if (!recent.delete(prefix.key)) recentBytes += prefix.state.bytes + OVERHEAD;
  recent.set(prefix.key, prefix);
  if (recentBytes <= MOST_BYTES) return;
  for (const [key, { state }] of recent) {
    recent.delete(key);
    recentBytes -= state.bytes + OVERHEAD;
    if (recentBytes <= 0.9 * MOST_BYTES) break;
  }
}

export class Tree {
  private static made = 0;
  readonly root: Prefix;
  private readonly edges: Float64Array;
  private readonly fractions: Float64Array;
  private readonly truncates: boolean;

  /** `start` has the temperature in it already; the other options are applied here. */
  constructor(
    start: State,
    size: number,
    readonly maxLength: number,
    private readonly shaping: Shaping,
    readonly end = END,
  ) {
    this.root = { key: `${Tree.made++}:`, length: 0, state: start };
    this.edges = new Float64Array(size + 1);
    this.fractions = new Float64Array(size);
    this.truncates = !isPlain({ ...shaping, temperature: 1 });
  }

  /** Take one step of the model. Without `keep`, the result pushes no other out of the cache. */
  extend(before: Prefix, token: number, keep = true): Prefix {
    const key = before.key + String.fromCharCode(token >> 16, token);
    const prefix = recent.get(key) ?? {
      key,
      length: before.length + 1,
      state: before.state.next(token),
    };
    if (keep) remember(prefix);
    return prefix;
  }

  /**
   * The borders of the next cut: token t's slab runs from edges[t] to edges[t + 1]. The array is
   * written again by the next call, so it must not be kept over a pause.
   */
  cut(prefix: Prefix): Float64Array {
    const { edges } = this;
    // At the length limit the end marker takes all, so that the boxes tile the cube.
    if (prefix.length >= this.maxLength) return edges.fill(0).fill(1, this.end + 1);
    const weights = edges.subarray(1);
    prefix.state.weigh(weights);
    if (this.truncates) {
      prefix.truncation ??= truncation(weights, this.shaping);
      truncate(weights, prefix.truncation);
    }
    for (let t = 1, sum = 0; t < edges.length; t++) {
      sum += edges[t];
      edges[t] = sum;
    }
    return edges;
  }

  /** Each next token's probability. This array too is written again by the next call. */
  shares(prefix: Prefix): Float64Array {
    const [edges, shares] = [this.cut(prefix), this.fractions];
    const total = edges[shares.length];
    for (let t = 0; t < shares.length; t++) shares[t] = (edges[t + 1] - edges[t]) / total;
    return shares;
  }
}

export function slabOf(edges: Float64Array, token: number): Slab {
  return [token, edges[token], edges[token + 1] - edges[token], edges[edges.length - 1]];
}

/** The token whose slab holds a mark from 0 to the total. The last slab also holds the total. */
export function tokenAt(edges: Float64Array, mark: number): number {
  const inside = Math.min(mark, edges[edges.length - 1] - 1);
  let [low, high] = [0, edges.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (edges[middle] <= inside) low = middle;
    else high = middle;
  }
  return low;
}

/** The tokens from `first` up to `stop` that have a slab. It is quick if few have. */
export function withSlabs(edges: Float64Array, [first, stop] = [0, edges.length - 1]): number[] {
  const tokens: number[] = [];
  for (let mark = edges[first]; mark < edges[stop]; mark = edges[tokens[tokens.length - 1] + 1]) {
    tokens.push(tokenAt(edges, mark));
  }
  return tokens;
}

/** The tokens from `first` up to `stop` with the widest slabs. Ties go to the first. */
export function heaviestFirst(
  edges: Float64Array,
  most: number,
  [first, stop] = [0, edges.length - 1],
  isWanted = (_token: number) => true,
): number[] {
  const weight = (token: number) => edges[token + 1] - edges[token];
  const kept: number[] = [];
  let least = 0;
  for (let token = first; token < stop; token++) {
    if (weight(token) <= least || !isWanted(token)) continue;
    kept.splice(kept.findLastIndex((other) => weight(other) >= weight(token)) + 1, 0, token);
    if (kept.length > most) kept.pop();
    if (kept.length === most) least = weight(kept[most - 1]);
  }
  return kept;
}
