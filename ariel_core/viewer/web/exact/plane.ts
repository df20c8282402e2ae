// Where the map is looking: a plane through the cube, and an exact window on that plane.

import type { Box, Point } from "./box";
import { Fraction } from "./fraction";
import { type Range, UNCUT } from "./range";

/** The plane through `anchor` along `axes`: two of them, or one where the cube has no more. */
export interface Plane {
  readonly anchor: Point;
  readonly axes: readonly number[];
}

export type Window = readonly [across: Range, up: Range];

/** A place and a rectangle in the units of a window, which runs from 0 to 1 across and upward. */
export type Place = readonly [across: number, up: number];
export type Rect = readonly [left: number, right: number, bottom: number, top: number];

export const WHOLE: Window = [UNCUT, UNCUT];
export const UNIT: Rect = [0, 1, 0, 1];

export const isInWindow = (place: Place): boolean => place.every((x) => x >= 0 && x <= 1);

/** The plane's point with these coordinates on its axes. */
export function onPlane({ anchor, axes }: Plane, coordinates: readonly Fraction[]): Point {
  return anchor.map((x, axis) => coordinates[axes.indexOf(axis)] ?? x);
}

export function pointAt(plane: Plane, window: Window, place: Place): Point {
  return onPlane(
    plane,
    window.map((range, side) => range.at(Fraction.of(place[side]))),
  );
}

/** The place in the window of a point's shadow on the plane. */
export function placeOf({ axes }: Plane, [across, up]: Window, point: Point): Place {
  return [across.share(point[axes[0]]), axes.length > 1 ? up.share(point[axes[1]]) : 0.5];
}

/** A box's sides on these axes. A cube of one axis is drawn as a strip of full height. */
export const sidesOf = (box: Box, axes: readonly number[]): Window => [
  box[axes[0]],
  box[axes[1]] ?? UNCUT,
];

/** Where `inner` lies in the window. */
export function rectOf([across, up]: Window, [wide, high]: Window): Rect {
  return [across.share(wide.low), across.share(wide.high), up.share(high.low), up.share(high.high)];
}

export const isOnPlane = ({ anchor, axes }: Plane, point: Point): boolean =>
  point.length === anchor.length &&
  point.every((x, axis) => axes.includes(axis) || x.equals(anchor[axis]));

/** Whether two planes are the same. Their anchors may differ on the axes that are shown. */
export const samePlane = (a: Plane, b: Plane): boolean =>
  a === b || (String(a.axes) === String(b.axes) && isOnPlane(a, b.anchor));

export const sameWindow = (a: Window, b: Window): boolean => a[0].equals(b[0]) && a[1].equals(b[1]);
