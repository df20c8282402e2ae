// The names of districts, in quiet capitals, and of bands, by their likeliest words.

import type { Region } from "../engine/questions";
import type { Rect } from "../exact/plane";
import { area, type Bounds, rectOutOf, type Size, toBounds } from "./camera";
import type { Standing } from "./districts";
import type { Sheet } from "./sheet";
import { LEADING, measure } from "./type";

export interface Candidate {
  text: string;
  rect: Rect; // in the units of its scene
  isBand: boolean;
}

export interface Name extends Candidate {
  bounds: Bounds;
  size: number;
  isUpright: boolean;
}

export const styleOf = ({ isBand }: Candidate): string => (isBand ? "italic" : "bold");

const MOST_WORDS = 4;
const NOTABLE = 0.008; // of the window
const DOMINANT = 0.75; // of its parent

/**
 * The regions that are worth a name, largest first. As on a street map, few lie inside others:
 * "how" gives way to "how many", which is nearly all of it, and "what" to its large parts.
 */
export function candidatesOf(
  regions: readonly Region[],
  standings: readonly Standing[],
): Candidate[] {
  const isPrefix = ({ kind }: Region) => kind === "parent" || kind === "prefix";
  const inParts = regions.map(() => 0); // how much of each lies in notable children
  for (const region of regions.slice(1)) {
    if (isPrefix(region) && area(region.rect) >= NOTABLE)
      inParts[region.parent] += area(region.rect);
  }
  const shared = regions[0].text?.match(/\S+/g)?.length ?? 0;
  const isCovered: boolean[] = []; // whether it, or a region around it, has a name
  const found = regions.flatMap((region, i): Candidate[] => {
    const { text, likeliest, rect, parent } = region;
    const isInside = isCovered[parent] ?? false;
    const { rank } = standings[i];
    const givesWay = rank <= 1 && inParts[i] > (rank * area(rect)) / 2;
    const standsOut =
      area(rect) > 5 * NOTABLE && area(rect) < DOMINANT * area(regions[parent]?.rect ?? rect);
    const isNamed = text && isPrefix(region) && !givesWay && (!isInside || standsOut);
    isCovered.push(isInside || Boolean(isNamed));
    if (likeliest) return [{ text: `${likeliest.join(", ")} …`, rect, isBand: true }];
    if (!isNamed) return [];
    const words = text.trim().split(/\s+/);
    // A long name leaves out the words that everything in view starts with.
    const own = words.length > 3 ? Math.min(Math.max(words.length - shared, 1), MOST_WORDS) : 3;
    const brief = (words.length > own ? "… " : "") + words.slice(-own).join(" ");
    return [{ text: brief.toUpperCase(), rect, isBand: false }];
  });
  found.sort((a, b) => area(b.rect) - area(a.rect));
  return found.filter(({ text }, i) => found.findIndex((other) => other.text === text) === i);
}

/** Set each name inside its region, in the first free corner. A tall, thin one is read upward. */
export function placeNames(
  candidates: readonly Candidate[],
  frame: Rect,
  camera: Rect,
  screen: Size,
  scale: number,
  sheet: Sheet,
): Name[] {
  return candidates.flatMap((candidate) => {
    const room = toBounds(camera, screen, rectOutOf(frame, candidate.rect));
    if (!room) return [];
    const length = measure(candidate.text, styleOf(candidate));
    const isUpright = room.width < 12 * scale * length + 8 && room.height > 2 * room.width;
    const [along, across] = isUpright ? [room.height, room.width] : [room.width, room.height];
    const wish = candidate.isBand ? 0 : Math.min(Math.sqrt(along * across) / 13, 24 * scale);
    const fit = Math.min((along - 8) / length, (across - 2) / LEADING);
    const size = Math.floor(Math.min(Math.max(wish, 12 * scale), fit));
    if (size < 12 * scale) return [];
    const [long, short] = [size * length, size * LEADING];
    const [width, height] = isUpright ? [short, long] : [long, short];
    const [slackX, slackY] = [room.width - width, room.height - height];
    const [padX, padY] = [Math.min(7, slackX / 2), Math.min(5, slackY / 2)];
    const rows = [padY, 0.15 * slackY, 0.3 * slackY, slackY / 2, slackY - padY];
    const spots = candidate.isBand
      ? [[slackX / 2, slackY / 2]]
      : rows.flatMap((y) => [padX, slackX - padX].map((x) => [x, y]));
    const bounds = spots
      .map(([x, y]) => ({ x: room.x + x, y: room.y + y, width, height }))
      .find((spot) => sheet.hasRoom(spot));
    if (!bounds) return [];
    sheet.take(bounds, 7, 3);
    return [{ ...candidate, bounds, size, isUpright }];
  });
}
