import { shorten } from "./decimals";
import { Fraction, HALF, max, min, ONE, ZERO } from "./fraction";

const GRAIN = new Fraction(1, 100_000); // a rounded coordinate moves by at most this much of a range
const FAR = 1e9;

/**
 * An interval of one axis: the side of a box, or the reach of the window. The ranges that its
 * methods make have short decimals for ends, so that a link holds them exactly.
 */
export class Range {
  readonly width: Fraction;

  constructor(
    readonly low: Fraction,
    readonly high: Fraction,
  ) {
    this.width = high.minus(low);
  }

  /** A range of about this width and centre, pushed inside [0, 1]. */
  static around(centre: Fraction, width: Fraction): Range {
    if (!width.isBelow(ONE)) return UNCUT;
    const low = min(max(centre.minus(width.times(HALF)), ZERO), ONE.minus(width));
    const tolerance = width.times(GRAIN);
    return new Range(shorten(low, tolerance), shorten(low.plus(width), tolerance));
  }

  get centre(): Fraction {
    return this.low.plus(this.high).times(HALF);
  }

  /** The shortest decimal in the middle half. */
  shortCentre(): Fraction {
    return this.width.equals(ONE) ? HALF : shorten(this.centre, this.width.over(new Fraction(4)));
  }

  /** The coordinate this share of the way along, kept inside [0, 1]. */
  at(share: Fraction): Fraction {
    const exact = this.low.plus(share.times(this.width));
    return shorten(min(max(exact, ZERO), ONE), this.width.times(GRAIN));
  }

  /** The range between two shares of this one: within 0 and 1 to zoom in, beyond to leave. */
  part(start: number, stop: number): Range {
    if (start === 0 && stop === 1) return this;
    const [first, last] = [Fraction.of(start), Fraction.of(stop)];
    const centre = this.low.plus(first.plus(last).times(HALF).times(this.width));
    return Range.around(centre, last.minus(first).times(this.width));
  }

  /** A range with the same centre that is so many times as wide. */
  widened(times: number): Range {
    return Range.around(this.centre, this.width.times(Fraction.of(times)));
  }

  hull(other: Range): Range {
    return new Range(min(this.low, other.low), max(this.high, other.high));
  }

  overlap(other: Range): Range {
    return new Range(max(this.low, other.low), min(this.high, other.high));
  }

  /** How far along x lies, as a share of the width. It is clamped, so that a float can hold it. */
  share(x: Fraction): number {
    return Math.min(Math.max(x.minus(this.low).over(this.width).toNumber(), -FAR), FAR);
  }

  equals(other: Range): boolean {
    return this.low.equals(other.low) && this.high.equals(other.high);
  }
}

export const UNCUT = new Range(ZERO, ONE);
