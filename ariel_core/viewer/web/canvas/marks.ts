// Things drawn over the boxes. What is off the plane shows as its shadow, hollow or dashed.

import type { Crossing, Reading } from "../engine/questions";
import { type Box, cutCube, type Point, slabsOf } from "../exact/box";
import { Fraction } from "../exact/fraction";
import type { Path } from "../exact/path";
import { isOnPlane, type Plane, placeOf, type Rect, type Window } from "../exact/plane";
import type { StagedMark } from "../view/stage";
import { PIN_NAMES, type View } from "../view/view";
import type { Bounds, Pixel, Viewport } from "./geometry";
import { clamp, distance, encloses, square, toBounds, toPixel } from "./geometry";
import { type Placed, typeset } from "./typesetting";

/** A box, kept or dropped, is given by its lowest corner and its highest. */
export interface Mark {
  shape: StagedMark["shape"] | "dot";
  points: readonly Point[];
  label?: string;
  caption?: string;
  isSelection?: boolean; // left out of a saved picture
}

const MOST_BADGES = 60;
const CAPTION = 15; // pixels

export function boxMark(box: Box): Mark {
  return { shape: "box", points: [box.map(({ low }) => low), box.map(({ high }) => high)] };
}

/** A line, and numbered badges for its longest stretches, the longest first. */
export function lineMarks(path: Path | null, crossing?: Crossing): Mark[] {
  if (!path) return [];
  const longest = [...(crossing?.stretches ?? []).entries()];
  longest.sort(([, a], [, b]) => b.share - a.share);
  const badges = longest.slice(0, MOST_BADGES).map(([i, { start, share }]): Mark => {
    const middle = path.at(Fraction.of(Math.min(start + share / 2, 1)));
    return { shape: "badge", points: [middle], label: String(i + 1) };
  });
  return [{ shape: "line", points: path.corners }, ...badges];
}

export const pinMarks = ({ pins }: View): Mark[] =>
  pins.map((pin, i) => ({ shape: "pin", points: [pin], label: PIN_NAMES[i] }));

/** The chosen point and, once it has been read, its box. */
export function selectionMarks({ point, plane }: View, reading?: Reading): Mark[] {
  if (!point) return [];
  const dot: Mark = { shape: "dot", points: [point], isSelection: true };
  if (!reading || !isOnPlane(plane, point)) return [dot];
  return [{ ...boxMark(cutCube(slabsOf(reading), point.length)), isSelection: true }, dot];
}

/** A mark on the screen. Without a `tone` it has the accent colour. */
export type Shape = { tone?: "pin" | "ink"; isSelection?: boolean; isHollow?: boolean } & (
  | { kind: "outline"; bounds: Bounds }
  | { kind: "line"; corners: Pixel[] }
  // A pin has a `tip`. A number that had to step off its box has a `leader` line to there.
  | { kind: "disc"; at: Pixel; radius: number; label?: string; tip?: Pixel; leader?: Pixel }
  | ({ kind: "caption" } & Placed)
);

export type ProjectedMark = ReturnType<typeof project>[number];

/** Convert marks to the units of the window. This needs fractions, so a glide does it only once. */
export function project(marks: readonly Mark[], plane: Plane, window: Window) {
  return marks.map(({ points, ...mark }) => {
    const places = points.map((point) => placeOf(plane, window, point));
    const [[left, bottom], [right, top] = places[0]] = places;
    const rect: Rect = plane.axes.length > 1 ? [left, right, bottom, top] : [left, right, 0, 1];
    return { ...mark, places, rect, isHollow: !points.every((point) => isOnPlane(plane, point)) };
  });
}

export function shapesOf(marks: readonly ProjectedMark[], viewport: Viewport): Shape[] {
  const { screen, scale } = viewport;
  const shapes: Shape[] = [];
  const numbers: Pixel[] = [];
  const isCrowded = (at: Pixel, gap: number) => numbers.some((n) => distance(n, at) < gap * scale);
  // A disc steps in from the edge, as far as it must to be seen whole, if its point is in view.
  const whole = (at: Pixel, point = at): Pixel => {
    const inset = (i: number) => clamp(at[i], 12 * scale, screen[i] - 12 * scale);
    return point.every((x, i) => x > -1 && x < screen[i] + 1) ? [inset(0), inset(1)] : at;
  };
  for (const { shape, places, rect, label = "", caption, isSelection, isHollow } of marks) {
    const pixels = places.map((place) => toPixel(viewport, place));
    const disc = { kind: "disc", radius: 10 * scale, label, isHollow, isSelection } as const;
    if (shape === "line") shapes.push({ kind: "line", corners: pixels, isHollow });
    else if (shape === "dot" || shape === "specks")
      for (const at of pixels) shapes.push({ ...disc, at, radius: 4.5 * scale });
    else if (shape === "pin") {
      const head = whole([pixels[0][0], pixels[0][1] - 20 * scale], pixels[0]);
      shapes.push({ ...disc, at: head, radius: 11 * scale, tone: "pin", tip: pixels[0] });
      if (caption) shapes.push(captionBeside(head, caption, viewport));
    } else if (shape === "badge") {
      const at = whole(pixels[0]);
      if (isCrowded(at, 34)) continue; // it would cover an earlier one
      numbers.push(at);
      shapes.push({ ...disc, at, tone: "ink" });
    } else {
      const bounds = toBounds(viewport, rect, 5);
      if (!bounds) continue;
      const style = {
        tone: shape === "kept" ? "pin" : undefined,
        isHollow: shape === "dropped",
      } as const;
      shapes.push({ kind: "outline", bounds, isSelection, ...style });
      if (!label) continue;
      // Its number stands in the corner, and steps aside for those that are there already.
      const inset = (room: number) => Math.min(room, 28 * scale) / 2;
      const corner: Pixel = [bounds.x + inset(bounds.width), bounds.y + inset(bounds.height)];
      const isFree = (spot: Pixel) =>
        !isCrowded(spot, 23) && spot.every((x, i) => x > 9 * scale && x < screen[i] - 9 * scale);
      const at = [corner, ...spiral(corner, scale)].find(isFree) ?? corner;
      const isOnItsBox = encloses(bounds, square(at, 0));
      numbers.push(at);
      shapes.push({ ...disc, ...style, at, leader: isOnItsBox ? undefined : corner });
    }
  }
  return shapes;
}

/** Places around a centre, the nearest first, at the golden angle so that no two line up. */
function spiral([x, y]: Pixel, scale: number): Pixel[] {
  return Array.from({ length: 400 }, (_, n) => {
    const radius = scale * Math.sqrt(900 + 110 * n);
    return [x + radius * Math.cos(2.4 * n), y + radius * Math.sin(2.4 * n)];
  });
}

/** A pin's caption, on the side of its head that has more room, and shortened to fit. */
function captionBeside([x, y]: Pixel, text: string, { screen, scale }: Viewport): Shape {
  const [size, isRight] = [CAPTION * scale, x < screen[0] / 2];
  const { lines, ...set } = typeset(text, (isRight ? screen[0] - x : x) / size - 1, 1, "bold");
  const [width, height] = [size * set.width, size * set.height];
  const bounds = { x: isRight ? x + size : x - size - width, y: y - height / 2, width, height };
  return { kind: "caption", tone: "pin", lines, size, bounds };
}
