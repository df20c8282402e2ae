// Clicks, lines and lassos in a panel, and the dots that they mean.

import { distance, outOf, type Pixel } from "../canvas/geometry";
import type { Place } from "../exact/plane";

const MOST_CORNERS = 40;
const DETOUR = 1.15; // a bend of about 30 degrees at each end

/** Write places as a link holds them, such as "0.25_0.5", with at most so many decimals. */
export const writePlaces = (places: readonly (readonly number[])[], decimals: number): string =>
  places.flatMap((place) => place.map((x) => Number(x.toFixed(decimals)))).join("_");

/** The places that `writePlaces` wrote, or none if the text is anything else. */
export function readPlaces(text = ""): Place[] {
  const numbers = text.split("_").map((part) => (part ? Number(part) : Number.NaN));
  if (numbers.length % 2 || !numbers.every(Number.isFinite)) return [];
  return numbers.flatMap((x, i): Place[] => (i % 2 ? [] : [[x, numbers[i + 1]]]));
}

/** Write a gesture as "AE:0.25_0.5". A long lasso keeps evenly spaced corners, for a short link. */
export function writeGesture({ panel, places }: { panel: string; places: Place[] }): string {
  const step = Math.ceil(places.length / MOST_CORNERS);
  const kept = places.filter((_, i) => i % step === 0);
  return `${panel}:${writePlaces(kept, 3)}`;
}

export function readGesture(text = "") {
  const [, panel, rest] = text.match(/^(.*):(.*)$/s) ?? [];
  const places = readPlaces(rest);
  return places.length ? { panel, places } : null;
}

/** Whether a drag is a line and no lasso: none of its points is far out of the way to its end. */
export function isStraight(path: readonly Pixel[]): boolean {
  const [from, to] = [path[0], path[path.length - 1]];
  return path.every((at) => distance(from, at) + distance(at, to) <= DETOUR * distance(from, to));
}

/** So many evenly spaced places from one to another, both included. */
export const along = (from: Place, to: Place, count: number): Place[] =>
  Array.from({ length: count }, (_, i) =>
    outOf([from[0], to[0], from[1], to[1]], [i / (count - 1), i / (count - 1)]),
  );

/** Whether a place is in a polygon: if a ray from it crosses an odd number of edges. */
export function isInside([x, y]: Place, polygon: readonly Place[]): boolean {
  const crossings = polygon.filter(([x1, y1], i) => {
    const [x2, y2] = polygon[(i + 1) % polygon.length];
    return y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1);
  });
  return crossings.length % 2 === 1;
}

/** The rows of the places, the nearest first. */
export const byDistance = (places: readonly Place[], spot: Place): number[] =>
  [...places.keys()].sort((a, b) => distance(places[a], spot) - distance(places[b], spot));

/** The dots nearest to a click, or in order those nearest to the points of a line. */
export function nearest(places: readonly Place[], [from, to]: Place[]): number[] {
  if (!to) return byDistance(places, from).slice(0, 3);
  return [...new Set(along(from, to, 12).map((spot) => byDistance(places, spot)[0]))];
}
