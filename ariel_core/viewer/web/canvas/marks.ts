// Things drawn over the boxes. What is off the plane shows as its shadow, hollow or dashed.

import type { Crossing, Reading } from "../engine/questions";
import { cutCube, type Point } from "../exact/box";
import { asPoint } from "../exact/decimals";
import { Fraction } from "../exact/fraction";
import type { Path } from "../exact/path";
import { isOnPlane, type Plane, placeOf, type Rect, type Window } from "../exact/plane";
import type { Overlay } from "../view/stage";
import { PIN_NAMES, type View } from "../view/view";
import { type Bounds, encloses, type Pixel, type Size, square, toBounds, toPixel } from "./camera";
import { LEADING, measure } from "./line-breaking";

/** A box, kept or dropped, is given by its lowest corner and its highest. */
export interface Mark {
  shape: Overlay["shape"] | "dot";
  points: readonly Point[];
  label?: string;
  caption?: string;
  isSelection?: boolean; // left out of a saved picture
}

const MOST_BADGES = 60;
const CAPTION = 15; // pixels

export const overlayMarks = (overlays: readonly Overlay[]): Mark[] =>
  overlays.map((overlay) => ({
    ...overlay,
    points: overlay.points.map((point) => asPoint(point)),
  }));

/** The line, with the numbers of its longest stretches first. */
export function lineMarks(path: Path | null, crossing?: Crossing): Mark[] {
  if (!path) return [];
  const longest = [...(crossing?.stretches ?? []).entries()].sort(
    (a, b) => b[1].share - a[1].share,
  );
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
  const slabs = reading.cuts.map(({ slab }) => slab);
  const box = cutCube(slabs, point.length);
  const corners = [box.map(({ low }) => low), box.map(({ high }) => high)];
  return [{ shape: "box", points: corners, isSelection: true }, dot];
}

/** A mark on the screen. */
export type Shape = { isSelection?: boolean; isHollow: boolean } & (
  | { kind: "outline"; bounds: Bounds; tone: "accent" | "pin" }
  | { kind: "line"; corners: Pixel[] }
  | {
      kind: "disc";
      at: Pixel;
      radius: number;
      tone: "accent" | "pin" | "ink";
      label: string;
      tip?: Pixel;
      leader?: Pixel; // what it belongs to, if it had to step aside
    }
  | { kind: "caption"; text: string; bounds: Bounds }
);

/** A mark in the units of the window. This is the exact part, so a glide need not repeat it. */
export function project(marks: readonly Mark[], plane: Plane, window: Window) {
  return marks.map(({ points, ...mark }) => {
    const places = points.map((point) => placeOf(plane, window, point));
    const [[left, bottom], [right, top] = places[0]] = places;
    const rect: Rect = plane.axes.length > 1 ? [left, right, bottom, top] : [left, right, 0, 1];
    return { ...mark, places, rect, isHollow: !points.every((point) => isOnPlane(plane, point)) };
  });
}

export function shapesOf(
  marks: ReturnType<typeof project>,
  camera: Rect,
  size: Size,
  scale: number,
): Shape[] {
  const shapes: Shape[] = [];
  const numbers: Pixel[] = [];
  const isCrowded = ([x, y]: Pixel, gap: number) =>
    numbers.some(([u, v]) => Math.hypot(u - x, v - y) < gap * scale);
  for (const { shape, places, rect, label = "", caption, isSelection, isHollow } of marks) {
    const pixels = places.map((place) => toPixel(camera, size, place));
    const disc = (at: Pixel, radius: number, tone: "accent" | "pin" | "ink", more = {}) =>
      shapes.push({
        kind: "disc",
        at,
        radius: radius * scale,
        tone,
        label,
        isHollow,
        isSelection,
        ...more,
      });
    if (shape === "line") shapes.push({ kind: "line", corners: pixels, isHollow });
    else if (shape === "dot" || shape === "specks")
      for (const at of pixels) disc(at, 4.5, "accent");
    else if (shape === "pin") {
      const head: Pixel = [pixels[0][0], pixels[0][1] - 20 * scale];
      disc(head, 11, "pin", { tip: pixels[0] });
      if (caption) shapes.push(captionBeside(head, caption, size, scale));
    } else if (shape === "badge") {
      if (isCrowded(pixels[0], 34)) continue; // it would cover an earlier one
      numbers.push(pixels[0]);
      disc(pixels[0], 10, "ink");
    } else {
      const bounds = toBounds(camera, size, rect, 5);
      if (!bounds) continue;
      const [tone, isDropped] = [shape === "kept" ? "pin" : "accent", shape === "dropped"] as const;
      shapes.push({ kind: "outline", bounds, tone, isHollow: isDropped, isSelection });
      if (!label) continue;
      // Its number stands in the corner, and steps aside for those that are there already.
      const inset = (room: number) => Math.min(room, 28 * scale) / 2;
      const corner: Pixel = [bounds.x + inset(bounds.width), bounds.y + inset(bounds.height)];
      const isFree = (spot: Pixel) =>
        !isCrowded(spot, 23) && spot.every((x, i) => x > 9 * scale && x < size[i] - 9 * scale);
      const at = [corner, ...spiral(corner, scale)].find(isFree) ?? corner;
      const isOnItsBox = encloses(bounds, square(at, 0));
      numbers.push(at);
      disc(at, 10, tone, { isHollow: isDropped, leader: isOnItsBox ? undefined : corner });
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

/** On the side of a pin's head that has more room, and shortened to fit. */
function captionBeside([x, y]: Pixel, whole: string, size: Size, scale: number): Shape {
  const [height, gap, isRight] = [CAPTION * LEADING * scale, 15 * scale, x < size[0] / 2];
  const widthOf = (text: string) => CAPTION * scale * measure(text, "bold");
  let text = whole;
  while (text.length > 2 && widthOf(text) > (isRight ? size[0] - x : x) - gap) {
    text = `${[...text].slice(0, -2).join("")}…`;
  }
  const width = widthOf(text);
  const bounds = { x: isRight ? x + gap : x - gap - width, y: y - height / 2, width, height };
  return { kind: "caption", text, bounds, isHollow: false };
}

/** The room that shapes take: no label may be set there. A line is a chain of small squares. */
export function obstaclesOf(shapes: readonly Shape[], size: Size): Bounds[] {
  return shapes.flatMap((shape) => {
    if (shape.kind === "disc") {
      return [square(shape.at, shape.radius + 1), ...(shape.tip ? [square(shape.tip, 5)] : [])];
    }
    if (shape.kind === "caption") return [shape.bounds];
    if (shape.kind === "outline") {
      // A level edge would strike a label through. A sliver's label must stay by its dot, though.
      const { x, y, width, height } = shape.bounds;
      const edges = shape.isSelection && height < 24 ? [] : [y, y + height];
      return edges.map((edge) => ({ x, y: edge - 1, width, height: 2 }));
    }
    return shape.corners.slice(1).flatMap((to, i) => links(shape.corners[i], to, size));
  });
}

/** Squares along the part of a segment that is on the screen. */
function links(from: Pixel, to: Pixel, size: Size): Bounds[] {
  let [enter, leave] = [0, 1];
  for (const axis of [0, 1]) {
    const times = [0, size[axis]].map(
      (edge) => (edge - from[axis]) / (to[axis] - from[axis] || 1e-9),
    );
    [enter, leave] = [Math.max(enter, Math.min(...times)), Math.min(leave, Math.max(...times))];
  }
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) * (leave - enter);
  const count = leave < enter ? 0 : Math.ceil(length / 10) + 1;
  return Array.from({ length: count }, (_, i) => {
    const t = enter + ((leave - enter) * i) / Math.max(count - 1, 1);
    return square([from[0] + t * (to[0] - from[0]), from[1] + t * (to[1] - from[1])], 4);
  });
}
