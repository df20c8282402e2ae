// Clicks, lines and lassos in a panel, and the dots that they mean.

import type { Spot } from "./data";

const MOST_CORNERS = 40;

export interface Gesture {
  panel: string;
  spots: Spot[];
}

/** As "AE:0.25_0.5". A long lasso keeps evenly spaced corners, so that its link stays short. */
export function writeGesture({ panel, spots }: Gesture): string {
  const step = Math.ceil(spots.length / MOST_CORNERS);
  const numbers = spots.filter((_, i) => i % step === 0).flat();
  return `${panel}:${numbers.map((x) => Number(x.toFixed(3))).join("_")}`;
}

export function readGesture(text = ""): Gesture | null {
  const [, panel, rest] = text.match(/^(.*):([-\d._]+)$/s) ?? [];
  const numbers = rest?.split("_").map(Number);
  if (!numbers || numbers.length % 2 || numbers.some(Number.isNaN)) return null;
  return { panel, spots: numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]])) };
}

/** By the even-odd rule: a ray to the right crosses the border an odd number of times. */
export function isInside([x, y]: Spot, polygon: readonly Spot[]): boolean {
  const crossings = polygon.filter(([x1, y1], i) => {
    const [x2, y2] = polygon[(i + 1) % polygon.length];
    return y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1);
  });
  return crossings.length % 2 === 1;
}

export const distance = (a: Spot, b: Spot): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The rows of the places, the nearest first. */
export const byDistance = (places: readonly Spot[], spot: Spot): number[] =>
  [...places.keys()].sort((a, b) => distance(places[a], spot) - distance(places[b], spot));

/** The dots nearest to a click, or in order those nearest to the points of a line. */
export function nearest(places: readonly Spot[], [from, to]: Spot[]): number[] {
  if (!to) return byDistance(places, from).slice(0, 3);
  const along = Array.from({ length: 12 }, (_, i) =>
    from.map((x, axis) => x + ((to[axis] - x) * i) / 11),
  );
  return [...new Set(along.map((spot) => byDistance(places, spot)[0]))];
}
