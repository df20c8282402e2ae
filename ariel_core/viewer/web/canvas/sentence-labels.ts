// The ways to label a sentence, the best first. One whose box is large enough stands inside it. Any
// other gets a dot somewhere in its box, and stands beside that.

import type { FreeSpace } from "./free-space";
import {
  type Bounds,
  clamp,
  distance,
  encloses,
  middleOf,
  type Pixel,
  square,
  within,
} from "./geometry";
import { LEADING, type Placed, typeset } from "./typesetting";

/** What a label says. */
export interface Wording {
  text: string;
  note?: string; // such as a percentage
  mayBeCut?: boolean;
}

export interface Way extends Placed {
  dot?: Pixel;
}

export interface Label extends Way {
  sentence: string; // whole, though the lines may leave some of it out
  isFiller?: boolean;
}

/** The longest line of a label, in times its size, and how many lines it may have. */
export type Column = readonly [width: number, lines: number];

export const DOT = 3; // its radius
const GAP = 0.65; // between a dot's centre and its label, in times the size of that
const ALONG = [0.5, 0.3, 0.7, 0.1, 0.9, 0.4, 0.6, 0.2, 0.8]; // a box, for its dot
const LEAST_KEPT = 16; // of a text that is cut, in times its size: about six words

/** The text in a column, unless a word is too wide for that, or too much would be left out. */
function inColumn({ text, note, mayBeCut }: Wording, size: number, [room, rows]: Column) {
  if (room < 0.6 || rows < 1) return undefined;
  const { lines, width, height, isCut } = typeset(text, room, rows, "", note);
  const isFit = width <= room && (!isCut || (mayBeCut && room * rows >= LEAST_KEPT));
  return isFit ? { lines, width: width * size, height: height * size } : undefined;
}

/** In the middle of the box or near it, in each of some falling `sizes`. Only the last is tight. */
export function* inside(wording: Wording, box: Bounds, sizes: number[]): Generator<Way> {
  for (const size of sizes) {
    const isLast = size === sizes.at(-1);
    const [across, down] = [box.width - 3, box.height - 1].map(
      (x) => (isLast ? x : 0.8 * x) / size,
    );
    const column: Column = [
      Math.min(across, 28),
      Math.min(Math.floor(down / LEADING), isLast ? 12 : 4),
    ];
    const set = inColumn({ ...wording, mayBeCut: wording.mayBeCut && isLast }, size, column);
    if (!set || set.height > down * size) continue;
    const { lines, width, height } = set;
    const middle = within(box, [width, height], [0.5, 0.5]);
    const aside = clamp(middle.y - box.y - 2, 0, height / 2 + 14); // enough to pass a mark
    for (const y of [0, -aside, aside])
      yield { lines, size, bounds: { ...middle, y: middle.y + y } };
    for (const x of [0.05, 0.95])
      yield { lines, size, bounds: within(box, [width, height], [x, 0.5]) };
  }
}

/** Places for the dot of a box: along its middle and, if it is thick, at its edges. */
export function dotsIn(box: Bounds): Pixel[] {
  const [{ x, y, width, height }, middle] = [box, middleOf(box)];
  const isTall = 6 * height > width; // since a label is wider than it is high
  const dots = ALONG.slice(0, 1 + Math.floor(isTall ? height / 8 : width / 30)).map(
    (share): Pixel => (isTall ? [middle[0], y + share * height] : [x + share * width, middle[1]]),
  );
  if (Math.min(width, height) < 14) return dots;
  const sides = [x + width - 4, x + 4].map((side): Pixel => [side, middle[1]]);
  return [...dots, ...sides, [middle[0], y + height - 4], [middle[0], y + 4]];
}

/** Within the `room`, to the right or left of one of the `dots`, or else below or above one. */
export function* beside(
  wording: Wording,
  dots: Pixel[],
  room: Bounds,
  size: number,
  columns: Column[],
): Generator<Way> {
  const gap = GAP * size;
  for (const [longest, rows] of room.height < size * LEADING ? [] : columns) {
    const set = inColumn(wording, size, [Math.min(longest, room.width / size), rows]);
    if (!set) continue;
    const { lines, width, height } = set;
    const sideways = ([x, y]: Pixel) => [x + gap, x - gap - width].map((x) => [x, y - height / 2]);
    const stacked = ([x, y]: Pixel) => {
      const left = clamp(x - width / 2, room.x, room.x + room.width - width - 0.01);
      return [y + 0.7 * gap, y - 0.7 * gap - height].map((top) => [left, top]);
    };
    for (const cornersAt of [sideways, stacked])
      for (const dot of dots)
        for (const [x, y] of cornersAt(dot)) {
          const bounds = { x, y, width, height };
          if (encloses(room, bounds)) yield { lines, size, bounds, dot };
        }
  }
}

/** Bounds with across and up swapped. */
export const turned = ({ x, y, width, height }: Bounds): Bounds => ({
  x: y,
  y: x,
  width: height,
  height: width,
});

/** Turn back the ways that were found for `turned` bounds, so that they run upward. */
export function* upright(ways: Iterable<Way>): Generator<Way> {
  for (const { bounds, dot, ...way } of ways)
    yield { ...way, bounds: turned(bounds), dot: dot && [dot[1], dot[0]], isUpright: true };
}

/** Take the room of the first way that is free and allowed. A dot `at` a mark needs no room. */
export function claim<Kind extends Way>(
  space: FreeSpace,
  ways: Iterable<Kind>,
  isAllowed = (_: Kind) => true,
  at?: Pixel,
): Kind | undefined {
  for (const way of ways) {
    const dot = way.dot && !(at && distance(way.dot, at) < 1) ? square(way.dot, DOT) : undefined;
    if (!space.hasRoom(way.bounds) || (dot && !space.isClear(dot)) || !isAllowed(way)) continue;
    if (way.dot) space.take(way.bounds, 7, 3);
    else space.take(way.bounds, 2, 0.5);
    if (dot) space.take(dot);
    return way;
  }
}
