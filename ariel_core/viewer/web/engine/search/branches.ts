// A prefix whose box shows in the window. `search/branches.py` gives the reasons.

import { type Slab, slabBits } from "../../exact/box";
import { divide, type Fraction } from "../../exact/fraction";
import type { Plane, Rect, Window } from "../../exact/plane";
import { tokenAt } from "../coding/prefixes";

/** The window's ends on one axis: low / scale and high / scale of the way along a box's side. */
export class Span {
  constructor(
    readonly low: bigint,
    readonly high: bigint,
    readonly scale: bigint,
  ) {}

  static of(low: Fraction, high: Fraction): Span {
    return new Span(low.top * high.bottom, high.top * low.bottom, low.bottom * high.bottom);
  }

  /** The same ends, measured along one slab of the side. */
  inside([, start, weight, sum]: Slab): Span {
    const [total, offset] = [BigInt(sum), BigInt(start) * this.scale];
    const scale = this.scale * BigInt(weight);
    return new Span(this.low * total - offset, this.high * total - offset, scale);
  }

  /** The first token whose slab lies between the ends, and the one after the last. */
  tokens(edges: Float64Array): [number, number] {
    const total = BigInt(edges[edges.length - 1]);
    const low = Math.max(Number((this.low * total) / this.scale), 0);
    const high = Number((this.high * total + this.scale - 1n) / this.scale);
    return [tokenAt(edges, low), tokenAt(edges, Math.max(high - 1, low)) + 1];
  }

  /** The part of the window that the side covers. */
  extent(): [number, number] {
    const width = this.high - this.low;
    const start = this.low < 0n ? divide(-this.low, width) : 0;
    return [start, this.scale < this.high ? divide(this.scale - this.low, width) : 1];
  }
}

/** A prefix as a window sees it. `new Branch(plane, window)` is the empty prefix. */
export class Branch {
  constructor(
    readonly plane: Plane,
    readonly window: Window,
    readonly tokens: readonly number[] = [],
    readonly bits = 0,
    private readonly spans: readonly Span[] = [], // of the first axes; the others are not cut
  ) {}

  /** The axis that the next token cuts. */
  get axis(): number {
    return this.tokens.length % this.plane.anchor.length;
  }

  span(axis: number): Span {
    if (axis < this.spans.length) return this.spans[axis];
    const shown = this.window[this.plane.axes.indexOf(axis)];
    const x = this.plane.anchor[axis];
    return shown ? Span.of(shown.low, shown.high) : Span.of(x, x);
  }

  child(slab: Slab): Branch {
    const spans = [...this.spans];
    spans[this.axis] = this.span(this.axis).inside(slab);
    const tokens = [...this.tokens, slab[0]];
    return new Branch(this.plane, this.window, tokens, this.bits + slabBits(slab), spans);
  }

  rect(): Rect {
    const [across, up = [0, 1] as const] = this.plane.axes.map((axis) => this.span(axis).extent());
    return [...across, ...up];
  }
}
