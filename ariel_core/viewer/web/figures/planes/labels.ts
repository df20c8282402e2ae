// The text on a square. Its borders are curved, so a name's room is found by looking at the grid.

import { FreeSpace } from "../../canvas/free-space";
import type { Pixel, Viewport } from "../../canvas/geometry";
import { clamp, distance, rectOutOf, toBounds, toPlace, within } from "../../canvas/geometry";
import type { Shape } from "../../canvas/marks";
import { beside, claim, dotsIn, inside, type Label, type Way } from "../../canvas/sentence-labels";
import { LEADING, textWidth } from "../../canvas/typesetting";
import { isInWindow, type Rect } from "../../exact/plane";
import { shown } from "../../text/format";
import { inWindow, NO_SENTENCE, OUTSIDE, type SquareData, textAt } from "./data";

const ROOM = 12_000; // square pixels to a label
const SPOTS = 40; // along each side, at which a name is tried
const PROBES = [0, 0.2, 0.5, 0.8, 1].flatMap((x, _, shares) => shares.map((y): Pixel => [x, y]));

/** Name the districts, and label the roomiest regions: from within or, if few fit, beside a dot. */
export function textsOf(data: SquareData, window: Rect, viewport: Viewport, shapes: Shape[]) {
  const { screen, scale } = viewport;
  const [space, labels] = [new FreeSpace(screen, shapes), new Map<number, Label>()];
  function addLabels(share: number, isBeside: boolean): void {
    for (const [i, room] of data.rooms) {
      const [box, isJunk] = [
        toBounds(viewport, rectOutOf(window, room)),
        data.valid?.[i] === false,
      ];
      if (labels.size + 1 > (share * screen[0] * screen[1]) / (ROOM * scale ** 2)) return;
      if (!box || labels.has(i) || (isBeside && i === NO_SENTENCE)) continue;
      const sentence = i === NO_SENTENCE ? OUTSIDE : shown(data.texts[i]);
      const wording = { text: isJunk ? `✗ ${sentence}` : sentence, mayBeCut: isBeside };
      const ways = isBeside
        ? beside(wording, dotsIn(box), space.whole, 12 * scale, [[14, 3]])
        : inside(wording, box, [13 * scale, 11 * scale]);
      const way = claim(space, ways);
      if (way) labels.set(i, { ...way, sentence, isFiller: isJunk || i === NO_SENTENCE });
    }
  }

  const hueAt = (pixel: Pixel) => {
    const place = inWindow(window, toPlace(viewport, pixel));
    const text = isInWindow(place) ? textAt(data, place) : NO_SENTENCE;
    return data.valid?.[text] === false ? null : data.hues[text];
  };
  const steps = Array.from({ length: SPOTS }, (_, i) => ((i + 0.5) / SPOTS) * screen[0]);
  const spots = steps.flatMap((x) => steps.map((y): Pixel => [x, y]));
  const size = Math.round(clamp(screen[0] / 30, 10 * scale, 16 * scale));
  addLabels(1, false);
  const said = [...labels.values()].map(({ sentence }) => sentence.replace(/\s[.?!]$/, ""));
  const names = data.key.flatMap(([words, hue]) => {
    const own = said.includes(words) ? [] : spots.filter((spot) => hueAt(spot) === hue);
    const isWithin = ({ bounds }: Way) =>
      PROBES.map((probe) => within(bounds, [0, 0], probe)).every(
        ({ x, y }) => hueAt([x, y]) === hue,
      );
    return claim(space, waysToName(words, own, size), isWithin) ?? [];
  });
  addLabels(0.4, true);
  return { labels: [...labels.values()], names };
}

/** A name at each spot, from their middle out: whole or without its first word, level or upright. */
function* waysToName(words: string, spots: Pixel[], size: number): Generator<Way> {
  const mean = (axis: number) => spots.reduce((sum, at) => sum + at[axis], 0) / spots.length;
  const [middle, whole] = [[mean(0), mean(1)] as const, shown(words).toUpperCase()];
  spots.sort((a, b) => distance(a, middle) - distance(b, middle));
  for (const text of new Set([whole, whole.replace(/^\S+ (?=\S+ )/, "… ")]))
    for (const isUpright of [false, true]) {
      const extent = [size * textWidth(text, "bold"), size * LEADING];
      const [width, height] = isUpright ? extent.reverse() : extent;
      for (const [x, y] of spots)
        yield {
          lines: [text],
          size,
          isUpright,
          bounds: { x: x - width / 2, y: y - height / 2, width, height },
        };
    }
}
