// Which district each region lies in. A district is all that goes on with one word after the
// words that nearly everything in view shares.

import type { Region } from "../engine/questions";
import { area } from "./camera";

const NEARLY_ALL = 0.9; // of the window
const LARGE = 0.01; // of the window: such a district gets a hue that stands apart
const HUES = [88, 235, 335, 150, 45, 290, 190, 10, 120]; // degrees; the first lie furthest apart
const MOST_REMEMBERED = 500;

/** Small districts differ only a little, or a hundred of them side by side would dazzle. */
const minorHue = (token: number): number => 225 + 20 * (token % 5);

export interface Standing {
  /** 0 for a region that fills nearly all of the window, 1 for a district, 2 for a part of one… */
  rank: number;
  hue: number | null; // a band of many first words has none
}

/**
 * Gives large districts different hues and remembers them, so that none changes in a pan, or
 * between maps that stand side by side.
 */
export class Districts {
  private readonly hues = new Map<string, number>();

  /** `byText` is for a recording, whose tokens get new numbers as it grows. */
  standings(regions: readonly Region[], byText = false): Standing[] {
    const ranks: number[] = [];
    for (const { parent, rect } of regions) {
      const above = ranks[parent] ?? 0;
      ranks.push(above === 0 && area(rect) >= NEARLY_ALL ? 0 : above + 1);
    }
    const keyOf = ({ parent, token, text }: Region) =>
      (byText && text) || `${regions[parent].length} ${token}`;
    const isDistrict = (region: Region, i: number) => ranks[i] <= 1 && region.token >= 0;
    const large = regions.filter(
      (region, i) => isDistrict(region, i) && area(region.rect) >= LARGE,
    );
    this.choose(large.sort((a, b) => area(b.rect) - area(a.rect)).map(keyOf));

    const found: Standing[] = [];
    for (const [i, region] of regions.entries()) {
      let hue = region.parent < 0 ? HUES[0] : found[region.parent].hue;
      if (isDistrict(region, i)) hue = this.hues.get(keyOf(region)) ?? minorHue(region.token);
      else if (ranks[i] === 1 && region.kind === "band") hue = null;
      found.push({ rank: ranks[i], hue });
    }
    return found;
  }

  /** Each district that has no hue yet takes the one that the fewest in view have. */
  private choose(keys: string[]): void {
    if (this.hues.size > MOST_REMEMBERED) this.hues.clear();
    for (const key of keys.filter((each) => !this.hues.has(each))) {
      const uses = HUES.map((hue) => keys.filter((other) => this.hues.get(other) === hue).length);
      this.hues.set(key, HUES[uses.indexOf(Math.min(...uses))]);
    }
  }
}
