// The view holds the window exactly. Everything on the screen is measured relative to that window,
// so floats are always enough. A camera is the rectangle of the window's units that is on show.

import type { Place, Rect } from "../exact/plane";

export type Size = readonly [width: number, height: number];
export type Pixel = readonly [x: number, y: number];

/** A rectangle of the screen, measured from the top left. */
export interface Bounds {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const area = ([left, right, bottom, top]: Rect): number => (right - left) * (top - bottom);

/** A place that is given in the units of `frame`, in the units that `frame` itself is given in. */
export function outOf([left, right, bottom, top]: Rect, [u, v]: Place): Place {
  return [left + u * (right - left), bottom + v * (top - bottom)];
}

export function rectOutOf(frame: Rect, [left, right, bottom, top]: Rect): Rect {
  const [low, high] = [outOf(frame, [left, bottom]), outOf(frame, [right, top])];
  return [low[0], high[0], low[1], high[1]];
}

export function toPixel([left, right, bottom, top]: Rect, size: Size, [u, v]: Place): Pixel {
  return [((u - left) / (right - left)) * size[0], ((top - v) / (top - bottom)) * size[1]];
}

export const toPlace = (camera: Rect, [width, height]: Size, [x, y]: Pixel): Place =>
  outOf(camera, [x / width, 1 - y / height]);

/** The part of a rectangle that is on the screen or within `margin` of it, if any. */
export function toBounds(camera: Rect, size: Size, rect: Rect, margin = 0): Bounds | null {
  const [left, top] = toPixel(camera, size, [rect[0], rect[3]]);
  const [right, bottom] = toPixel(camera, size, [rect[1], rect[2]]);
  const [x, y] = [Math.max(left, -margin), Math.max(top, -margin)];
  const width = Math.min(right, size[0] + margin) - x;
  const height = Math.min(bottom, size[1] + margin) - y;
  return width >= 0 && height >= 0 ? { x, y, width, height } : null;
}

export const square = ([x, y]: Pixel, radius: number): Bounds => ({
  x: x - radius,
  y: y - radius,
  width: 2 * radius,
  height: 2 * radius,
});

export const overlap = (a: Bounds, b: Bounds): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const encloses = (outer: Bounds, { x, y, width, height }: Bounds): boolean =>
  x >= outer.x &&
  y >= outer.y &&
  x + width <= outer.x + outer.width &&
  y + height <= outer.y + outer.height;

/** The window scaled about a place that stays where it is. A factor below 1 zooms in. */
export function zoomed([across, up]: Place, [u, v]: Place = [0.5, 0.5]): Rect {
  const scale = (k: number, x: number) => (k === 1 ? [0, 1] : [x - k * x, x + k * (1 - x)]);
  const [[left, right], [bottom, top]] = [scale(across, u), scale(up, v)];
  return [left, right, bottom, top];
}

export const panned = ([u, v]: Place): Rect => [u, 1 + u, v, 1 + v];

/** The camera part of the way from `from` to the window itself, at an even rate of zoom. */
export function gliding(from: Rect, t: number): Rect {
  const axis = (low: number, high: number) => {
    const [first, width] = [high - low, (high - low) ** (1 - t)];
    const done = Math.abs(first - 1) < 1e-6 ? t : (width - first) / (1 - first);
    return [low * (1 - done), low * (1 - done) + width];
  };
  const [[left, right], [bottom, top]] = [axis(from[0], from[1]), axis(from[2], from[3])];
  return [left, right, bottom, top];
}

/** Where a glide starts: the old window, or a stand-in if that is too far away to glide from. */
export function takeOff(old: Rect): Rect {
  const axis = (low: number, high: number) => {
    const width = high - low;
    if (width > 1e-3 && width < 1e4 && Math.abs(low) < 20 * Math.max(1, width)) return [low, high];
    return width <= 1e-3 && Math.abs(low) < 2 ? [low, low + 1e-3] : [-5, 6];
  };
  const [[left, right], [bottom, top]] = [axis(old[0], old[1]), axis(old[2], old[3])];
  return [left, right, bottom, top];
}

/** Whether floats can carry places from a window that lies here in this one. */
export const isNear = ([left, right, bottom, top]: Rect): boolean =>
  [right - left, top - bottom].every((size) => size > 1e-6 && size < 1e6);
