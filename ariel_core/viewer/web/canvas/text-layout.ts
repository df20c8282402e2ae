// All the text on the map for one frame: which labels stay, which are added, and the names.

import { type Place, rectOf, UNIT } from "../exact/plane";
import { type DistrictName, placeNames } from "./district-names";
import { FreeSpace } from "./free-space";
import type { Pixel, Viewport } from "./geometry";
import { area, isNear, middleOf, outOf, rescaled, sizeOf, toPixel, toPlace } from "./geometry";
import { FILLING, Labeller, type MapLabel, type Sentence } from "./labeller";
import { baseOf, type Layer } from "./layers";
import type { Shape } from "./marks";
import type { Findings, MapLandmark } from "./search";
import type { Way } from "./sentence-labels";

const ENOUGH = 0.85; // of the usual number of labels: below it, a district may exceed its share
const FEWEST = 0.62; // of the labels that fit: below it, one may leave its district
const MOST = 44; // labels, unless the map is very large
const PROMINENT = 0.1; // of the screen: such a box always gets its label

export interface TextLayout extends Viewport {
  layer?: Layer;
  labels: MapLabel[];
  names: DistrictName[];
  dropped: Set<string>; // sentences that lost their labels since the search was last done
}

/**
 * Place all text, clear of the `shapes`. The chosen sentence and those with large boxes come first,
 * and then the labels that were there `before`, so that nothing jumps. Then come the names of
 * districts, the new landmarks from the likeliest down, and the names of bands.
 */
export function layOut(
  before: TextLayout | undefined,
  viewport: Viewport,
  findings: Findings,
  shapes: readonly Shape[],
  chosen?: MapLandmark & { place: Place },
): TextLayout {
  const { window, camera, screen, scale } = viewport;
  const layer = findings.layers.at(-1);
  const isAlike = layer && before?.layer?.mapId === layer.mapId && before.scale === scale;
  const { earlier, isSameZoom } = carried(isAlike ? before : undefined, viewport);
  const searched = rectOf(window, findings.window);
  const found = isNear(searched) ? findings.landmarks.map((it) => rescaled(it, searched)) : [];
  const landmarks = [chosen ?? [], found, [...earlier.values()].map((it) => it.landmark)].flat();
  const map = new Labeller(viewport, new FreeSpace(screen, shapes), landmarks, layer);
  const { sentences, labels, space } = map;

  // The rules change with the zoom. They are checked once the map is at rest, so nothing flickers.
  const isAtRest = camera === UNIT && layer?.window === window;
  function keep(sentence: Sentence, old: MapLabel, at?: Pixel) {
    const better = isSameZoom ? undefined : map.inside(sentence); // another zoom may have room
    if (better || (!isSameZoom && !(old.dot && map.isWanted(sentence)))) return better;
    const isExempt = old.isExempt && isSameZoom;
    const isAllowed = isExempt || !isAtRest ? undefined : map.isAtHome(sentence);
    return map.add(sentence, [{ ...old, isExempt } as Way], isAllowed, at);
  }
  for (const sentence of sentences.values()) {
    const at = sentence.text === chosen?.text ? toPixel(viewport, chosen.place) : undefined;
    const share = sizeOf(sentence.box) / sizeOf(space.whole);
    if (!at && share < PROMINENT) continue;
    const old = earlier.get(sentence.text);
    const isWhole = isSameZoom && old?.isExempt && !old.lines.join().includes("…");
    if (!(isWhole && keep(sentence, old, at))) map.prominent(sentence, at);
    if (at || share > FILLING) space.take(sentence.box); // other labels would be taken for its own
  }
  const addEach = (limit: number, add: (sentence: Sentence) => unknown) => {
    for (const each of sentences.values())
      if (labels.size < limit && !labels.has(each.text)) add(each);
  };
  const most = Math.max(MOST, map.usual);
  for (const [text, old] of earlier) {
    const sentence = sentences.get(text);
    if (sentence && !labels.has(text) && labels.size < most) keep(sentence, old);
  }

  // A label that came back at once, in another place, would seem to jump.
  const lost = [...(before?.dropped ?? []), ...earlier.keys()].filter((text) => !labels.has(text));
  const dropped = new Set(isAlike && !findings.isDone ? lost : []);

  const base = baseOf(findings.layers);
  const frame = base ? rectOf(window, base.window) : UNIT;
  const candidates = base?.names.map((name) => rescaled(name, frame)) ?? [];
  // On a reply's box, a name with a percentage would be taken for that reply's.
  const offLimits = map.isOfReplies ? map.boxes : [];
  const [bands, districts] = [true, false].map((isBand) =>
    candidates.filter((name) => Boolean(name.isBand) === isBand),
  );
  const names = placeNames(districts, viewport, space, offLimits);
  if (!map.isOfReplies) map.named = map.boundsOf(names);

  const addNew = (each: Sentence, mayHaveDot: boolean) =>
    dropped.has(each.text) || map.inside(each) || (mayHaveDot && map.beside(each));
  addEach(most, (each) => map.isFirst(each) && addNew(each, true));
  addEach(most, (each) => addNew(each, map.isWanted(each)));
  if (findings.isDone && camera === UNIT) {
    addEach(ENOUGH * map.usual, (each) => map.beside(each));
    // A reply outside its district would seem to begin otherwise, so one in ten at most may leave.
    const fewest = map.isOfReplies
      ? Math.min(Math.floor(labels.size / 0.9), most)
      : FEWEST * map.fitting;
    addEach(fewest, (each) => map.astray(each, map.isOffLargerBoxes(each)));
    if (!map.isOfReplies) addEach(fewest, (each) => map.astray(each));
  }
  names.push(...placeNames(bands, viewport, space, offLimits));
  return { ...viewport, layer, labels: [...labels.values()], names, dropped };
}

/** The labels of the frame before, by their sentences, moved along with the map. */
function carried(before: TextLayout | undefined, viewport: Viewport) {
  const earlier = new Map<string, MapLabel>();
  const frame = before && rectOf(viewport.window, before.window);
  if (!frame || !isNear(frame)) return { earlier, isSameZoom: false };
  const moved = (pixel: Pixel) => toPixel(viewport, outOf(frame, toPlace(before, pixel)));
  const [origin, unit] = [moved([0, 0]), moved([1, 1])];
  const growth = [unit[0] - origin[0], unit[1] - origin[1]];
  for (const label of before.labels) {
    const [from, landmark] = [label.dot ?? middleOf(label.bounds), rescaled(label.landmark, frame)];
    const to = moved(from);
    const { x, y } = label.bounds;
    const bounds = { ...label.bounds, x: x + to[0] - from[0], y: y + to[1] - from[1] };
    const isLostInAZoomOut = growth[0] * growth[1] < 0.999 && area(landmark.rect) < 1e-4;
    if (!isLostInAZoomOut)
      earlier.set(landmark.text, { ...label, landmark, bounds, dot: label.dot && to });
  }
  return { earlier, isSameZoom: growth.every((factor) => Math.abs(factor - 1) < 1e-3) };
}
