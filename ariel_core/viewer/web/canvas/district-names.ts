// Naming the districts, in capitals or with a percentage, and the bands, by their likeliest words.

import type { Region } from "../engine/questions";
import type { Rect } from "../exact/plane";
import { MOST_BITS_FOR_A_PERCENTAGE, percent, shown, shownToken } from "../text/format";
import { wordsOf } from "../text/scripts";
import type { District } from "./districts";
import type { FreeSpace } from "./free-space";
import { area, type Bounds, overlap, padded, toBounds, type Viewport, within } from "./geometry";
import { claim } from "./sentence-labels";
import { LEADING, type Placed, textWidth } from "./typesetting";

export interface NameCandidate {
  text: string;
  rect: Rect; // in the units of its scene, or once it is placed, of the window
  isBand?: boolean;
}

export type DistrictName = Placed & NameCandidate;

const MOST_WORDS = 4;
const NOTABLE = 0.008; // of the window
const DOMINANT = 0.75; // of a region
const NEARLY_ALL = 0.97; // with percentages, a district is named unless its percentage says nothing new
const IS_A_BYTE = /^‹.+›$|^⟨word end⟩$|\\x[89a-f]/; // such a token would tell a reader nothing

const isPrefix = ({ kind }: Region): boolean => kind === "parent" || kind === "prefix";

/** The regions that are worth a name, largest first, and no name twice. */
export function candidatesOf(
  regions: readonly Region[],
  districts: readonly District[],
  hasPercentages: boolean,
): NameCandidate[] {
  const isNamed = choosePrefixes(regions, districts, hasPercentages ? NEARLY_ALL : DOMINANT);
  const shared = wordsOf(regions[0].text ?? "").length;
  const notable = regions.filter(({ kind, rect }) => kind === "sentence" && area(rect) >= NOTABLE);
  const found = regions.flatMap(
    ({ kind, text, likeliest, ending, rect, bits }, i): NameCandidate[] => {
      if (kind === "band") {
        const words = likeliest?.filter((label) => !IS_A_BYTE.test(label)).map(shownToken) ?? [];
        if (words.length) return [{ text: `${words.join(", ")} …`, rect, isBand: true }];
        return ending && area(rect) >= NOTABLE ? [{ text: ending, rect, isBand: true }] : [];
      }
      if (!text || !isNamed[i]) return [];
      if (hasPercentages) {
        const share = bits < MOST_BITS_FOR_A_PERCENTAGE ? ` ${percent(2 ** -bits)}` : "";
        return [{ text: `${brief(shown(text), shared)}…${share}`, rect }];
      }
      const isAlsoASentence = notable.some((sentence) => sentence.text === text);
      const name = brief(shown(text).toUpperCase(), shared);
      return [{ text: isAlsoASentence ? `${name}…` : name, rect }];
    },
  );
  found.sort((a, b) => area(b.rect) - area(a.rect));
  return found.filter(({ text }, i) => found.findIndex((other) => other.text === text) === i);
}

/**
 * Which prefixes to name. As on a street map, no name lies inside another's place: "what" gives way
 * to its large parts. A prefix of which one sentence has over the share `oneSentence` is left to
 * that sentence's label.
 */
function choosePrefixes(
  regions: readonly Region[],
  districts: readonly District[],
  oneSentence: number,
): boolean[] {
  const areas = regions.map(({ rect }) => area(rect));
  const inParts = regions.map(() => 0); // the area of each one's notable children
  const largestSentence = regions.map(({ kind }, i) => (kind === "sentence" ? areas[i] : 0));
  for (let i = regions.length - 1; i > 0; i--) {
    const { parent } = regions[i];
    if (isPrefix(regions[i]) && areas[i] >= NOTABLE) inParts[parent] += areas[i];
    largestSentence[parent] = Math.max(largestSentence[parent], largestSentence[i]);
  }
  const isCovered: boolean[] = []; // whether it, or a region around it, has a name
  return regions.map((region, i) => {
    const { level } = districts[i];
    const givesWay = level === 0 ? inParts[i] > 0 : level === 1 && inParts[i] > areas[i] / 2;
    const isOneSentence = largestSentence[i] > oneSentence * areas[i];
    const isInside = isCovered[region.parent] ?? false;
    const isNamed = isPrefix(region) && !givesWay && !isOneSentence && !isInside;
    isCovered.push(isInside || isNamed);
    return isNamed;
  });
}

/** Shorten a long name to its last words, leaving out the `shared` ones that all in view have. */
function brief(text: string, shared: number): string {
  const words = wordsOf(text.trim());
  const kept = words.length > 3 ? Math.min(Math.max(words.length - shared, 1), MOST_WORDS) : 3;
  return (words.length > kept ? "… " : "") + words.slice(-kept).join("");
}

const CORNERS = [0, 0.15, 0.3, 0.5, 1].flatMap((y) => [0, 1].map((x) => [x, y] as const));

/** Place each name in a free corner of its region, off the `boxes`. In a thin one it runs upward. */
export function placeNames(
  names: NameCandidate[],
  viewport: Viewport,
  space: FreeSpace,
  boxes: Bounds[],
) {
  const { screen, scale } = viewport;
  let spare = (screen[0] * screen[1]) / 14; // most of the room is for sentences
  return names.flatMap((name): DistrictName[] => {
    const room = toBounds(viewport, name.rect);
    if (!room || spare < 0) return [];
    const length = textWidth(name.text, name.isBand ? "italic" : "bold");
    const isUpright = room.width < 12 * scale * length + 8 && room.height > 2 * room.width;
    const [along, across] = isUpright ? [room.height, room.width] : [room.width, room.height];
    const wish = name.isBand ? 0 : Math.min(Math.sqrt(along * across) / 15, 20 * scale);
    const size = Math.floor(
      Math.min(Math.max(wish, 12 * scale), (along - 8) / length, (across - 2) / LEADING),
    );
    if (size < 12 * scale) return [];
    const [width, height] = (isUpright ? [LEADING, length] : [length, LEADING]).map(
      (x) => x * size,
    );
    const inner = padded(
      room,
      Math.max(-7, (width - room.width) / 2),
      Math.max(-5, (height - room.height) / 2),
    );
    const ways = (name.isBand ? [[0.5, 0.5] as const] : CORNERS).map((corner) => {
      return {
        ...name,
        lines: [name.text],
        size,
        isUpright,
        bounds: within(inner, [width, height], corner),
      };
    });
    const placed = claim(space, ways, ({ bounds }) => !boxes.some((box) => overlap(box, bounds)));
    if (!placed) return [];
    space.take(placed.bounds, 7, 3);
    spare -= width * height;
    return [placed];
  });
}
