// Which district each region lies in. A district is all that goes on with one word after the
// words that nearly everything in view shares.

import type { Region } from "../engine/questions";
import { area } from "./geometry";

const NEARLY_ALL = 0.9; // of the window
export const LARGE = 0.01; // of the window: such a district gets a hue that stands apart
export const HUES = [88, 235, 335, 150, 45, 290, 190, 10, 120]; // degrees; the first lie furthest apart

/** Where a region stands among the districts. */
export interface District {
  /** 0 for a region that fills nearly all of the window, 1 for a district, 2 for a part of one… */
  level: number;
  hue: number | null; // a band of many first words has none
}

/**
 * A district's hue. For a large one it follows from its word's rank alone, so it is the same after
 * a pan, on the next map, and for whoever opens the link. Small ones differ only a little, or a
 * hundred of them side by side would dazzle.
 */
function hueOf({ rect, rank, token }: Region): number {
  if (rank === undefined || area(rect) < LARGE) return 225 + 20 * (token % 5);
  return HUES[rank % HUES.length];
}

export function districtsOf(regions: readonly Region[]): District[] {
  const found: District[] = [];
  for (const region of regions) {
    const above = found[region.parent] ?? { level: 0, hue: HUES[0] };
    const level = above.level === 0 && area(region.rect) >= NEARLY_ALL ? 0 : above.level + 1;
    let hue = above.hue;
    if (level <= 1 && region.token >= 0) hue = hueOf(region);
    else if (level === 1 && region.kind === "band") hue = null;
    found.push({ level, hue });
  }
  return found;
}
