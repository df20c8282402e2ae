// What is under the pointer.

import type { Region } from "../engine/questions";
import { rectOf } from "../exact/plane";
import { area, encloses, type Pixel, rectOutOf, square, toPlace } from "./camera";
import type { Layer } from "./layers";
import type { Label } from "./sentence-labels";
import type { TextLayout } from "./text-layout";

/** The label that is here, or whose dot is. One that stands inside its box needs no such help. */
export function labelAt({ labels }: TextLayout, pixel: Pixel): Label | undefined {
  const here = square(pixel, 0);
  return labels.find(
    ({ bounds, anchor, tie }) =>
      tie !== "inside" && (encloses(bounds, here) || encloses(square(anchor, 5), here)),
  );
}

/** The smallest region that is here, with its rectangle in the units of the current window. */
export function regionAt(
  { window, camera, screen }: TextLayout,
  layer: Layer | undefined,
  pixel: Pixel,
): Region | undefined {
  if (!layer) return undefined;
  const frame = rectOf(window, layer.window);
  const [u, v] = toPlace(rectOutOf(rectOf(layer.window, window), camera), screen, pixel);
  const region = layer.scene.regions.findLast(
    ({ rect }) => rect[0] <= u && u <= rect[1] && rect[2] <= v && v <= rect[3],
  );
  return region && { ...region, rect: rectOutOf(frame, region.rect) };
}

/** The district or band whose name is here, if filling the screen with it would be a real zoom. */
export function namedAt({ names, window }: TextLayout, layer: Layer | undefined, pixel: Pixel) {
  const name = names.find(({ bounds }) => encloses(bounds, square(pixel, 0)));
  const rect = name && layer && rectOutOf(rectOf(window, layer.window), name.rect);
  return rect && area(rect) < 0.7 ? rect : undefined;
}
