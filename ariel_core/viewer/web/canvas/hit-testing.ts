// What is under the pointer.

import { type Rect, rectOf } from "../exact/plane";
import {
  area,
  encloses,
  type Pixel,
  rectOutOf,
  rescaled,
  square,
  toPlace,
  type Viewport,
} from "./geometry";
import type { Layer } from "./layers";
import type { Label } from "./sentence-labels";
import type { TextLayout } from "./text-layout";

/** The label whose text or dot is at a pixel. Labels inside their own box are passed over. */
export function labelAt({ labels }: TextLayout, pixel: Pixel): Label | undefined {
  const here = square(pixel, 0);
  return labels.find(
    ({ bounds, anchor, tie }) =>
      tie !== "inside" && (encloses(bounds, here) || encloses(square(anchor, 5), here)),
  );
}

/** The smallest region at a pixel, with its rectangle in the units of the current window. */
export function regionAt({ window, camera, screen }: Viewport, layer: Layer, pixel: Pixel) {
  const [u, v] = toPlace(
    { camera: rectOutOf(rectOf(layer.window, window), camera), screen },
    pixel,
  );
  const region = layer.scene.regions.findLast(
    ({ rect }) => rect[0] <= u && u <= rect[1] && rect[2] <= v && v <= rect[3],
  );
  return region && rescaled(region, rectOf(window, layer.window));
}

/** The district or band whose name is at a pixel, unless it nearly fills the window already. */
export function namedRectAt({ names }: TextLayout, pixel: Pixel): Rect | undefined {
  const rect = names.find(({ bounds }) => encloses(bounds, square(pixel, 0)))?.rect;
  return rect && area(rect) < 0.7 ? rect : undefined;
}
