// Rectangles and pixels. The view holds the window exactly, and all that is drawn is measured
// relative to that window, so floats are always enough.

import type { Place, Rect, Window } from "../exact/plane";

export type Size = readonly [width: number, height: number];
export type Ends = readonly [low: number, high: number];
export type Pixel = readonly [x: number, y: number];

/** A rectangle of the screen, measured from the top left. */
export interface Bounds {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How the window lies on the screen in one frame. */
export interface Viewport {
  window: Window;
  camera: Rect; // what is on show, in the window's units. It is `UNIT` itself, except in a glide
  screen: Size;
  scale: number; // how much larger than usual text and marks are
}

export type Projection = Pick<Viewport, "camera" | "screen">;

export const clamp = (x: number, low = 0, high = 1): number => Math.min(Math.max(x, low), high);

export const distance = (a: Pixel, b: Pixel): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const area = ([left, right, bottom, top]: Rect): number => (right - left) * (top - bottom);

export const contains = ([left, right, bottom, top]: Rect, [u, v]: Place): boolean =>
  left <= u && u <= right && bottom <= v && v <= top;

/** Convert a place from the units of a rectangle to those in which the rectangle is given. */
export function outOf([left, right, bottom, top]: Rect, [u, v]: Place): Place {
  return [left + u * (right - left), bottom + v * (top - bottom)];
}

export function rectOutOf(frame: Rect, [left, right, bottom, top]: Rect): Rect {
  const [low, high] = [outOf(frame, [left, bottom]), outOf(frame, [right, top])];
  return [low[0], high[0], low[1], high[1]];
}

/** The same thing with its `rect` in the units of a window in which its own window is `frame`. */
export function rescaled<Thing extends { rect: Rect }>(thing: Thing, frame: Rect): Thing {
  return { ...thing, rect: rectOutOf(frame, thing.rect) };
}

export function toPixel({ camera, screen }: Projection, [u, v]: Place): Pixel {
  const [left, right, bottom, top] = camera;
  return [((u - left) / (right - left)) * screen[0], ((top - v) / (top - bottom)) * screen[1]];
}

export const toPlace = ({ camera, screen }: Projection, [x, y]: Pixel): Place =>
  outOf(camera, [x / screen[0], 1 - y / screen[1]]);

/** The part of a rectangle that is on the screen or within `margin` of it, if any. */
export function toBounds(projection: Projection, rect: Rect, margin = 0): Bounds | null {
  const [left, top] = toPixel(projection, [rect[0], rect[3]]);
  const [right, bottom] = toPixel(projection, [rect[1], rect[2]]);
  const [x, y] = [Math.max(left, -margin), Math.max(top, -margin)];
  const width = Math.min(right, projection.screen[0] + margin) - x;
  const height = Math.min(bottom, projection.screen[1] + margin) - y;
  return width >= 0 && height >= 0 ? { x, y, width, height } : null;
}

export const padded = ({ x, y, width, height }: Bounds, across: number, up = across): Bounds => ({
  x: x - across,
  y: y - up,
  width: width + 2 * across,
  height: height + 2 * up,
});

export const square = ([x, y]: Pixel, radius: number): Bounds =>
  padded({ x, y, width: 0, height: 0 }, radius);

export const sizeOf = ({ width, height }: Bounds): number => width * height;

export const middleOf = ({ x, y, width, height }: Bounds): Pixel => [x + width / 2, y + height / 2];

/** Bounds of some size in a room, with these shares of the slack to their left and above them. */
export function within(room: Bounds, [width, height]: Size, [left, above]: Pixel): Bounds {
  const [x, y] = [room.x + left * (room.width - width), room.y + above * (room.height - height)];
  return { x, y, width, height };
}

export const overlap = (a: Bounds, b: Bounds): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const encloses = (outer: Bounds, { x, y, width, height }: Bounds): boolean =>
  x >= outer.x &&
  y >= outer.y &&
  x + width <= outer.x + outer.width &&
  y + height <= outer.y + outer.height;

/** The window scaled about a place that stays where it is. A factor below 1 zooms in. */
export function zoomed([across, up]: Place, [u, v]: Place = [0.5, 0.5]): Rect {
  const scale = (k: number, x: number): Ends => (k === 1 ? [0, 1] : [x - k * x, x + k * (1 - x)]);
  return [...scale(across, u), ...scale(up, v)];
}

export const panned = ([u, v]: Place): Rect => [u, 1 + u, v, 1 + v];

/** Whether another window, which lies here in this one, is close enough in size for floats. */
export const isNear = ([left, right, bottom, top]: Rect): boolean =>
  [right - left, top - bottom].every((size) => size > 1e-6 && size < 1e6);
