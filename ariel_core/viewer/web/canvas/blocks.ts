// A scene as filled rectangles. The gaps between them are the borders, and as with streets, those
// of earlier cuts are wider.

import type { Bounds, Size } from "./camera";
import { colour, type Legend, type Palette } from "./colours";
import type { Layer } from "./layers";
import { byChange, byEvent } from "./paints";

export interface Block extends Bounds {
  fill: string;
  hasMore?: boolean; // inside it, that this scene does not show
  isHatched?: boolean;
}

/** One tile of the hatching, in pixels: a stroke from corner to corner, and its neighbours' tips. */
export const HATCH = { size: 7, path: "M0 7L7 0M-1 1L1 -1M6 8L8 6" };
const STREETS = [0, 4, 2]; // pixels, by level; any later cut leaves one

/** Blocks in the order of painting. Their edges lie on a grid of `density` lines to a pixel. */
export function blocksOf(
  { scene: { regions }, standings, colour: by, event }: Layer,
  palette: Palette,
  [width, height]: Size,
  density: number,
): { blocks: Block[]; legend: Legend } {
  const { fills, legend } = event
    ? byEvent(regions, event, palette)
    : by === "change"
      ? byChange(regions, palette)
      : colour(regions, standings, by, palette);
  const snap = (pixels: number) => Math.round(pixels * density) / density;
  const blocks: Block[] = [{ x: 0, y: 0, width, height, fill: palette.street }];
  const slivers: Block[] = [];
  const plots: number[][] = []; // for each region, what the streets leave of it
  for (const [i, { rect, parent, kind, adjectives, ending, found }] of regions.entries()) {
    const { level } = standings[i];
    const [left, right, top, bottom] = plots[parent] ?? [0, width, 0, height];
    const inset = (from: number, to: number, least: number, most: number) => {
      const street = Math.min(STREETS[level] ?? 1, Math.floor((to - from) / 4));
      const start = from <= least ? least : snap(from + street / 2);
      return [start, to >= most ? most : snap(to - street / 2)];
    };
    const [x, xEnd] = inset(rect[0] * width, rect[1] * width, left, right);
    const [y, yEnd] = inset((1 - rect[3]) * height, (1 - rect[2]) * height, top, bottom);
    plots.push([x, xEnd, y, yEnd]);
    const isStreet = kind === "parent" && level < 2;
    if (found && kind !== "parent" && (xEnd - x < 1 || yEnd - y < 1)) {
      // However thin it is, what is found must be seen. It is painted last, over its neighbours.
      slivers.push({
        x,
        y,
        width: Math.max(xEnd - x, 1),
        height: Math.max(yEnd - y, 1),
        fill: fills[i],
      });
    } else if (xEnd > x && yEnd > y && !isStreet) {
      blocks.push({
        x,
        y,
        width: xEnd - x,
        height: yEnd - y,
        fill: fills[i],
        hasMore: kind === "prefix" || kind === "band",
        isHatched: ending === "unexplored",
      });
    }
    if (adjectives === null && xEnd - x > 14 && yEnd - y > 10)
      blocks.push(...cross(x, y, palette.ink));
  }
  return { blocks: blocks.concat(slivers), legend };
}

/** A small ✗ in a corner marks an ungrammatical sentence for eyes that do not see its colour. */
function cross(left: number, top: number, fill: string): Block[] {
  return [0, 1, 2, 3, 4, 5].flatMap((step) =>
    [step, 5 - step].map((down) => ({
      x: left + 2 + step,
      y: top + 2 + down,
      width: 1.5,
      height: 1.5,
      fill,
    })),
  );
}
