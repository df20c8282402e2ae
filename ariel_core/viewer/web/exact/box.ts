// Boxes of the unit cube, as in `coding/box.py`.

import { Fraction, ONE } from "./fraction";
import { Range, UNCUT } from "./range";

export type Point = readonly Fraction[];

/** A token's part of a cut: from start / total to (start + weight) / total of the side. */
export type Slab = readonly [token: number, start: number, weight: number, total: number];

/** A range on each axis. It holds its low faces, and a high face only where that is at 1. */
export type Box = readonly Range[];

/** What is left of the cube when cut number i, along axis i mod dim, keeps slab i. */
export function cutCube(slabs: readonly Slab[], dim: number): Box {
  return Array.from({ length: dim }, (_, axis) => {
    if (axis >= slabs.length) return UNCUT;
    let [low, width, scale] = [0n, 1n, 1n];
    for (let i = axis; i < slabs.length; i += dim) {
      const [, start, weight, total] = slabs[i].map(BigInt);
      [low, width, scale] = [low * total + width * start, width * weight, scale * total];
    }
    return new Range(new Fraction(low, scale), new Fraction(low + width, scale));
  });
}

export const slabsOf = (reading: { cuts: { slab: Slab }[] }): Slab[] =>
  reading.cuts.map(({ slab }) => slab);

/** The tokens of a finished text's slabs, without the last, which is its end. */
export const tokensOf = (slabs: Slab[]): number[] => slabs.slice(0, -1).map(([token]) => token);

export const slabBits = ([, , weight, total]: Slab): number => Math.log2(total / weight);

export const bitsOf = (slabs: readonly Slab[]): number =>
  slabs.reduce((bits, slab) => bits + slabBits(slab), 0);

export const holds = ({ low, high }: Range, x: Fraction): boolean =>
  !x.isBelow(low) && (x.isBelow(high) || (x.equals(high) && x.equals(ONE)));

/** The shortest decimals in the middle half of each side. */
export const shortCentre = (box: Box): Point => box.map((side) => side.shortCentre());

export const samePoint = (a: Point, b: Point): boolean =>
  a.length === b.length && a.every((x, axis) => x.equals(b[axis]));
