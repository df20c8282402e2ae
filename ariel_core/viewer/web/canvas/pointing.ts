// What is under the pointer.

import type { Landmark, Region } from "../engine/questions";
import { rectOf } from "../exact/plane";
import { area, encloses, type Pixel, rectOutOf, square, toBounds } from "./camera";
import type { Layer } from "./layers";
import type { Lettering } from "./lettering";

/** The sentence whose label or dot is here, unless this is in its box anyway. */
export function labelAt({ labels, camera, screen }: Lettering, pixel: Pixel): Landmark | undefined {
  const here = square(pixel, 0);
  const label = labels.find(
    ({ bounds, anchor, tie }) =>
      tie !== "inside" && (encloses(bounds, here) || encloses(square(anchor, 5), here)),
  );
  const box = label && toBounds(camera, screen, label.sighting.rect);
  return box && encloses(box, square(pixel, 1)) ? undefined : label?.sighting;
}

/** The smallest region that is here, with its rectangle in the units of the current window. */
export function regionAt(
  { window, camera, screen }: Lettering,
  layer: Layer | undefined,
  pixel: Pixel,
): Region | undefined {
  if (!layer) return undefined;
  const frame = rectOf(window, layer.window);
  const region = layer.scene.regions.findLast(({ rect }) => {
    const bounds = toBounds(camera, screen, rectOutOf(frame, rect));
    return bounds && encloses(bounds, square(pixel, 0));
  });
  return region && { ...region, rect: rectOutOf(frame, region.rect) };
}

/** The district or band whose name is here, if filling the screen with it would be a real zoom. */
export function namedAt({ names, window }: Lettering, layer: Layer | undefined, pixel: Pixel) {
  const name = names.find(({ bounds }) => encloses(bounds, square(pixel, 0)));
  const rect = name && layer && rectOutOf(rectOf(window, layer.window), name.rect);
  return rect && area(rect) < 0.7 ? rect : undefined;
}
