// A scene as filled rectangles. The gaps between them are the borders, and as with streets, those
// of earlier cuts are wider.

import { byColouring, type Palette } from "./colours";
import { type Bounds, padded, type Size, square } from "./geometry";
import type { Layer } from "./layers";
import { byChange, byEvent } from "./measure-colours";

export interface Block extends Bounds {
  fill: string;
  hasMore?: boolean; // inside it, that this scene does not show
  isHatched?: boolean;
}

/** One tile of the hatching, in pixels: a stroke from corner to corner, and its neighbours' tips. */
export const HATCH = { size: 7, path: "M0 7L7 0M-1 1L1 -1M6 8L8 6" };
const STREETS = [0, 4, 2]; // pixels, by level; any later cut leaves one

/** A layer's blocks in the order of painting, with edges snapped to 1 / `density` of a pixel. */
export function blocksOf(layer: Layer, palette: Palette, [width, height]: Size, density: number) {
  const { scene, districts } = layer;
  const { fills, legend } = coloursOf(layer, palette);
  const snap = (pixels: number) => Math.round(pixels * density) / density;
  const blocks: Block[] = [{ x: 0, y: 0, width, height, fill: palette.street }];
  const [slivers, framed]: Block[][] = [[], []];
  const plots: number[][] = []; // for each region, what the streets leave of it
  for (const [i, { rect, parent, kind, adjectives, ending, found }] of scene.regions.entries()) {
    const { level } = districts[i];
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
    const block = { x, y, width: xEnd - x, height: yEnd - y, fill: fills[i] };
    if (found && kind !== "parent" && (block.width < 1 || block.height < 1)) {
      // A region of an event must be seen, however thin. It is painted last, over its neighbours.
      const [width, height] = [block.width, block.height].map((side) => Math.max(side, 1));
      slivers.push({ ...block, width, height });
    } else if (block.width > 0 && block.height > 0 && !isStreet) {
      const hasMore = kind === "prefix" || kind === "band";
      blocks.push({ ...block, hasMore, isHatched: ending === "unexplored" });
    }
    // The slivers around it have the same colour, so only a frame shows where a large box ends.
    if (found && kind === "sentence" && Math.min(block.width, block.height) > 20)
      framed.push({ ...block, fill: palette.street }, { ...block, ...padded(block, -1) });
    if (adjectives === null && block.width > 14 && block.height > 10)
      blocks.push(...cross(x, y, palette.ink));
  }
  return { blocks: blocks.concat(slivers, framed), legend };
}

function coloursOf({ scene: { regions }, districts, colour, event }: Layer, palette: Palette) {
  if (event) return byEvent(regions, event, palette);
  if (colour === "change") return byChange(regions, palette);
  return byColouring(regions, districts, colour, palette);
}

/** A small ✗ for the corner of an ungrammatical sentence, so that colour is not the only sign. */
function cross(left: number, top: number, fill: string): Block[] {
  const dot = (x: number, y: number) => ({ ...square([left + x, top + y], 0.75), fill });
  return [0, 1, 2, 3, 4, 5].flatMap((i) => [dot(2.75 + i, 2.75 + i), dot(2.75 + i, 7.75 - i)]);
}
