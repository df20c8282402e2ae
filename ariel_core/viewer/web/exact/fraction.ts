/**
 * An exact rational number. It is never reduced: no calculation here is long enough for a greatest
 * common divisor to pay.
 */
export class Fraction {
  readonly top: bigint;
  readonly bottom: bigint; // above zero

  constructor(top: bigint | number, bottom: bigint | number = 1n) {
    this.top = bottom < 0 ? -BigInt(top) : BigInt(top);
    this.bottom = bottom < 0 ? -BigInt(bottom) : BigInt(bottom);
  }

  /** The exact value of a finite float. */
  static of(float: number): Fraction {
    if (!Number.isFinite(float)) throw new RangeError(`${float} is not a finite number`);
    let [top, shift] = [float, 0n];
    while (!Number.isInteger(top)) [top, shift] = [top * 2, shift + 1n];
    return new Fraction(top, 1n << shift);
  }

  plus({ top, bottom }: Fraction): Fraction {
    if (bottom === this.bottom) return new Fraction(this.top + top, bottom);
    return new Fraction(this.top * bottom + top * this.bottom, this.bottom * bottom);
  }

  minus({ top, bottom }: Fraction): Fraction {
    return this.plus(new Fraction(-top, bottom));
  }

  times({ top, bottom }: Fraction): Fraction {
    return new Fraction(this.top * top, this.bottom * bottom);
  }

  over({ top, bottom }: Fraction): Fraction {
    return new Fraction(this.top * bottom, this.bottom * top);
  }

  /** Return -1 if this is the smaller, 1 if it is the larger, and 0 if they are equal. */
  compare({ top, bottom }: Fraction): number {
    const difference = this.top * bottom - top * this.bottom;
    return Math.sign(Number(difference));
  }

  equals(other: Fraction): boolean {
    return this === other || this.compare(other) === 0;
  }

  isBelow(other: Fraction): boolean {
    return this.compare(other) < 0;
  }

  toNumber(): number {
    return divide(this.top, this.bottom);
  }

  log2(): number {
    return log2(this.top) - log2(this.bottom);
  }
}

export const ZERO = new Fraction(0);
export const HALF = new Fraction(1, 2);
export const ONE = new Fraction(1);

export const min = (a: Fraction, b: Fraction): Fraction => (b.isBelow(a) ? b : a);
export const max = (a: Fraction, b: Fraction): Fraction => (a.isBelow(b) ? b : a);

/** The number of binary digits, rounded up to a multiple of four. */
export const bitLength = (n: bigint): number => 4 * n.toString(16).length;

function log2(n: bigint): number {
  const shift = Math.max(0, bitLength(n) - 64);
  return Math.log2(Number(n >> BigInt(shift))) + shift;
}

/**
 * The float nearest to top / bottom, as Python's `/` gives it for integers of any size.
 *
 * The quotient gets over 60 bits, and its last is set if there is a remainder, so that rounding it
 * to a float's 53 never takes a near tie for a tie.
 */
export function divide(top: bigint, bottom: bigint): number {
  if (top < 0n) return -divide(-top, bottom);
  const shift = 68 + bitLength(bottom) - bitLength(top);
  const scaled = shift > 0 ? top << BigInt(shift) : top;
  const divisor = shift > 0 ? bottom : bottom << BigInt(-shift);
  const quotient = scaled / divisor;
  const rounded = Number(quotient * divisor === scaled ? quotient : quotient | 1n);
  return top === 0n ? 0 : rounded * 2 ** -(shift >> 1) * 2 ** -(shift - (shift >> 1));
}
