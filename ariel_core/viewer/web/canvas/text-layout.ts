// All the text on the map for one frame: which labels stay, which are added, and the names.

import { type Place, type Rect, rectOf, UNIT } from "../exact/plane";
import { type DistrictName, placeNames } from "./district-names";
import { FreeSpace } from "./free-space";
import {
  area,
  isNear,
  outOf,
  type Pixel,
  rectOutOf,
  rescaled,
  toBounds,
  toPixel,
  type Viewport,
} from "./geometry";
import { LabelRules, usualCount } from "./label-rules";
import { baseOf, type Layer } from "./layers";
import { obstaclesOf, type Shape } from "./marks";
import type { Findings } from "./search";
import { type Label, Labeller, type MapLandmark, type Site } from "./sentence-labels";

const ENOUGH = 0.8; // of the usual number of labels: below it, a district may exceed its share
const FEWEST = 0.62; // likewise: below it, a label may go anywhere
const MOST = 44; // labels, unless the map is very large
const STRAYS = 0.1; // the share of the labels that may leave their district
const REACHES = [25, 60, 150, Infinity]; // pixels: all short leader lines are tried before any long
const LARGE = 0.1; // of the screen: such a box always gets its label
const STILL_WORTH = 1e-4; // of the screen: a smaller box loses its label in a zoom out

export interface TextLayout extends Viewport, Pick<Layer, "mapId" | "hasPercentages"> {
  labels: Label[];
  names: DistrictName[];
  dropped?: Set<string>; // sentences that lost their labels since the search was last done
}

/** The sentence at the chosen point. */
export interface Chosen {
  landmark: MapLandmark;
  place: Place;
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
  chosen?: Chosen,
): TextLayout {
  const { window, camera, screen } = viewport;
  const space = new FreeSpace(screen);
  for (const obstacle of obstaclesOf(shapes, screen)) space.take(obstacle);
  const { mapId } = findings;
  const latest = findings.layers.at(-1);
  const shared = (latest?.mapId === mapId && latest.scene.regions[0].text) || "";
  const hasPercentages = latest?.hasPercentages ?? false;

  const found = new Map<string, MapLandmark>();
  const searched = rectOf(window, findings.window);
  for (const landmark of isNear(searched) ? findings.landmarks : []) {
    if (!found.has(landmark.text)) found.set(landmark.text, rescaled(landmark, searched));
  }

  const isAlike = before?.mapId === mapId && before.hasPercentages === hasPercentages;
  const { kept, isSameZoom } = carryLabels(isAlike ? before : undefined, viewport);
  const earlier = new Map(kept.map((label) => [label.landmark.text, label]));
  for (const [text, { landmark }] of earlier) if (!found.has(text)) found.set(text, landmark);

  const layer = latest?.mapId === mapId ? latest : undefined;
  const rules = new LabelRules(viewport, [...found.values()], layer);
  const { labels } = rules;
  const add = (label: Label | null) => label && labels.set(label.landmark.text, label);
  const labellerFor = (siteOf?: (landmark: MapLandmark) => Site) =>
    new Labeller(space, viewport, shared, hasPercentages, undefined, siteOf);
  const anywhere = labellerFor();
  const atHome = labellerFor((landmark) => rules.siteOf(landmark));
  const nearby = labellerFor((landmark) => rules.siteOf(landmark, true));

  // The rules change with the zoom. They are checked once the map is at rest, so nothing flickers.
  const breaks = camera === UNIT && layer?.window === window ? rules.breaks : undefined;
  const addProminent = (landmark: MapLandmark, at?: Pixel) => {
    const old = isSameZoom ? earlier.get(landmark.text) : undefined;
    const isFit = old?.isProminent && !old.wrapped.before;
    const still = (isUnfit?: typeof breaks) =>
      isFit ? anywhere.keep({ ...old, landmark }, true, Boolean(at), isUnfit) : null;
    const label =
      still(breaks) ?? atHome.whole(landmark, at) ?? still() ?? anywhere.prominent(landmark, at);
    add(label && { ...label, isProminent: true });
  };
  if (chosen) {
    addProminent(chosen.landmark, toPixel(viewport, chosen.place));
    anywhere.reserve(chosen.landmark);
  }
  for (const landmark of found.values()) {
    if (!labels.has(landmark.text) && isLarge(landmark, viewport)) addProminent(landmark);
  }
  const usual = usualCount(viewport);
  const most = Math.max(MOST, 1.3 * usual);
  for (const [text, old] of earlier) {
    const label = { ...old, landmark: found.get(text) ?? old.landmark };
    const isSpare = !isSameZoom && old.tie === "dot" && !rules.isWanted(label.landmark);
    if (labels.has(text) || labels.size >= most || isSpare) continue;
    const isExempt = old.isExempt && isSameZoom;
    add(anywhere.keep({ ...label, isExempt }, isSameZoom, false, isExempt ? undefined : breaks));
  }

  // A label that came back at once, in another place, would seem to jump.
  const lost = [...(before?.dropped ?? []), ...earlier.keys()].filter((text) => !labels.has(text));
  const dropped = new Set(isAlike && !findings.isDone ? lost : []);
  for (const text of dropped) found.delete(text);

  const top = baseOf(findings.layers);
  const named = (isBand: boolean) => {
    if (top?.mapId !== mapId) return [];
    const frame = rectOf(window, top.window);
    const inWindow = top.names.map((name) => rescaled(name, frame));
    const candidates = inWindow.filter((name) => Boolean(name.isBand) === isBand);
    // On a reply's box, a name with a percentage would be taken for that reply's.
    return placeNames(candidates, viewport, space, hasPercentages ? rules.boxes : []);
  };
  const names = named(false);
  if (!hasPercentages) rules.named = rules.boundsOf(names.map(({ rect }) => rect));
  const addEach = (limit: number, place: (landmark: MapLandmark) => Label | null | false) => {
    for (const landmark of found.values()) {
      if (labels.size < limit && !labels.has(landmark.text)) add(place(landmark) || null);
    }
  };
  addEach(most, (each) => rules.isFirst(each) && atHome.place(each));
  addEach(most, (each) => (rules.isWanted(each) ? atHome.place(each) : atHome.inside(each)));
  if (findings.isDone && camera === UNIT) {
    const exempt = (label: Label | null) => label && { ...label, isExempt: true };
    addEach(ENOUGH * usual, (each) => atHome.place(each));
    addEach(most, (each) => {
      const strays = [...labels.values()].filter((label) => rules.isStray(label)).length;
      const isAllowed = strays + 1 <= STRAYS * (labels.size + 1) && !each.isFiller;
      return isAllowed && rules.isFirst(each) && exempt(nearby.place(each));
    });
    // Slivers beside a large box can only be named on it. Replies are long, and would hide it.
    const fewest = hasPercentages ? 0 : FEWEST * usual;
    addEach(fewest, (each) => exempt(anywhere.place(each)));
    for (const reach of REACHES) addEach(fewest, (each) => exempt(anywhere.onLeader(each, reach)));
  }
  names.push(...named(true));
  return { ...viewport, mapId, hasPercentages, labels: [...labels.values()], names, dropped };
}

function isLarge({ rect }: MapLandmark, viewport: Viewport): boolean {
  const [box, { screen }] = [toBounds(viewport, rect), viewport];
  return box !== null && box.width * box.height >= LARGE * screen[0] * screen[1];
}

/** The earlier labels that may stay, in the units of the new window. */
export function carryLabels(before: TextLayout | undefined, viewport: Viewport) {
  const { window, camera, screen, scale } = viewport;
  const frame = before && rectOf(window, before.window);
  if (!frame || !isNear(frame) || before.scale !== scale) return { kept: [], isSameZoom: false };
  const old = rectOutOf(frame, before.camera);
  const growth = [0, 1].map((i) => {
    const extent = (rect: Rect) => rect[2 * i + 1] - rect[2 * i];
    return (extent(old) / extent(camera)) * (screen[i] / before.screen[i]);
  });
  const isZoomOut = growth[0] * growth[1] < 0.999;
  const kept = before.labels
    .map((label) => ({
      ...label,
      landmark: rescaled(label.landmark, frame),
      place: outOf(frame, label.place),
    }))
    .filter(({ landmark }) => !isZoomOut || area(landmark.rect) > STILL_WORTH * area(camera));
  return { kept, isSameZoom: growth.every((factor) => Math.abs(factor - 1) < 1e-3) };
}
