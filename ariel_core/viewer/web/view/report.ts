// A view as Python is told of it. `viewer/view.py` is the other end.

import { sliceOf } from "../engine/questions";
import type { Point } from "../exact/box";
import { decimalText } from "../exact/decimals";
import { writeLink } from "./link";
import { pathOf, type View } from "./view";

const written = (point: Point): string[] => point.map(decimalText);

export function reportOf(view: View) {
  const path = pathOf(view);
  return {
    link: String(writeLink(view)),
    model: view.model,
    slice: sliceOf(view.plane, view.window),
    point: view.point && written(view.point),
    pins: view.pins.map(written),
    corners: path?.corners.map(written) ?? [],
    lengths: path?.lengths ?? [],
    other: view.other
      ? { model: view.other.model, slice: sliceOf(view.plane, view.other.window) }
      : null,
  };
}
