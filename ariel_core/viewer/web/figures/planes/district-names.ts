// Naming a square's districts. Their borders are curved, so room is found by looking at the grid.

import type { DistrictName } from "../../canvas/district-names";
import type { FreeSpace } from "../../canvas/free-space";
import { distance, type Pixel } from "../../canvas/geometry";
import { LEADING, textWidth } from "../../canvas/line-breaking";
import { UNIT } from "../../exact/plane";
import { shown } from "../../text/format";
import type { SquareData } from "./data";

const SPOTS = 40; // along each side, at which a name is tried
const PROBES = [-0.5, -0.25, 0, 0.25, 0.5].flatMap((x) => [-0.3, 0.3].map((y) => [x, y]));

/**
 * Write each district's name within it, as near to its middle as it fits: whole or without its
 * first word, and level or upright. `hueAt` gives the district at a pixel.
 */
export function nameDistricts(
  key: SquareData["key"],
  hueAt: (pixel: Pixel) => number | null,
  space: FreeSpace,
  side: number,
  size: number,
): DistrictName[] {
  const steps = Array.from({ length: SPOTS }, (_, i) => ((i + 0.5) / SPOTS) * side);
  const everywhere = steps.flatMap((x) => steps.map((y): Pixel => [x, y]));
  const hues = everywhere.map(hueAt);
  return key.flatMap(([words, hue]) => {
    const spots = everywhere.filter((_, i) => hues[i] === hue);
    const mean = (axis: number) => spots.reduce((sum, at) => sum + at[axis], 0) / spots.length;
    const middle: Pixel = [mean(0), mean(1)];
    spots.sort((a, b) => distance(a, middle) - distance(b, middle));
    const whole = shown(words).toUpperCase();
    for (const text of new Set([whole, whole.replace(/^\S+ (?=\S+ )/, "… ")])) {
      for (const isUpright of [false, true]) {
        const extent = [size * textWidth(text, "bold"), size * LEADING];
        const [width, height] = isUpright ? extent.reverse() : extent;
        for (const [x, y] of spots) {
          const bounds = { x: x - width / 2, y: y - height / 2, width, height };
          const isWithin = (probe: number[]) =>
            hueAt([x + probe[+isUpright] * width, y + probe[+!isUpright] * height]) === hue;
          if (!space.hasRoom(bounds) || !PROBES.every(isWithin)) continue;
          space.take(bounds, 4, 2);
          return [{ text, rect: UNIT, bounds, size, isUpright }];
        }
      }
    }
    return [];
  });
}
