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
import { baseOf, type Layer } from "./layers";
import { obstaclesOf, type Shape } from "./marks";
import type { Findings } from "./search";
import { type Label, Labeller, type MapLandmark } from "./sentence-labels";

const FEWEST = 20; // labels, wherever the view holds as many sentences
const ROOM = 10_000; // square pixels to a label, or the boxes can no longer be seen
const SMALL = 160_000; // square pixels of a map
const REACHES = [25, 60, 150, Infinity]; // pixels: all short leader lines are tried before any long
const LARGE = 0.1; // of the screen: such a box always gets its label
const STILL_WORTH = 1e-4; // of the screen: a smaller box loses its label in a zoom out

export interface TextLayout extends Viewport, Pick<Layer, "mapId" | "hasPercentages"> {
  labels: Label[];
  names: DistrictName[];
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
  const { window, camera, screen, scale } = viewport;
  const space = new FreeSpace(screen);
  for (const obstacle of obstaclesOf(shapes, screen)) space.take(obstacle);
  const { mapId } = findings;
  const latest = findings.layers.at(-1);
  const shared = (latest?.mapId === mapId && latest.scene.regions[0].text) || "";
  const hasPercentages = latest?.hasPercentages ?? false;
  const labeller = new Labeller(space, viewport, shared, hasPercentages);
  const labels = new Map<string, Label>();
  const add = (label: Label | null) => label && labels.set(label.landmark.text, label);

  const found = new Map<string, MapLandmark>();
  const searched = rectOf(window, findings.window);
  for (const landmark of isNear(searched) ? findings.landmarks : []) {
    if (!found.has(landmark.text)) found.set(landmark.text, rescaled(landmark, searched));
  }

  const isAlike = before?.mapId === mapId && before.hasPercentages === hasPercentages;
  const { kept, isSameZoom } = carryLabels(isAlike ? before : undefined, viewport);
  const earlier = new Map(kept.map((label) => [label.landmark.text, label]));
  for (const [text, { landmark }] of earlier) if (!found.has(text)) found.set(text, landmark);

  const addProminent = (landmark: MapLandmark, at?: Pixel) => {
    const old = isSameZoom ? earlier.get(landmark.text) : undefined;
    const isFit = old?.isProminent && !old.wrapped.before;
    const still = isFit ? labeller.keep({ ...old, landmark }, true, Boolean(at)) : null;
    add(still ?? labeller.prominent(landmark, at));
  };
  if (chosen) {
    addProminent(chosen.landmark, toPixel(viewport, chosen.place));
    labeller.reserve(chosen.landmark);
  }
  for (const landmark of found.values()) {
    if (labels.has(landmark.text) || !isLarge(landmark, viewport)) continue;
    addProminent(landmark);
    if (hasPercentages) labeller.reserve(landmark, 0.75);
  }
  for (const [text, label] of earlier) {
    const landmark = found.get(text) ?? label.landmark;
    if (!labels.has(text)) add(labeller.keep({ ...label, landmark }, isSameZoom, false));
  }

  const top = baseOf(findings.layers);
  const named = (isBand: boolean) => {
    if (top?.mapId !== mapId) return [];
    const frame = rectOf(window, top.window);
    const inWindow = top.names.map((name) => rescaled(name, frame));
    const candidates = inWindow.filter((name) => Boolean(name.isBand) === isBand);
    return placeNames(candidates, viewport, space);
  };
  const names = named(false);
  const waiting = () => [...found.values()].filter(({ text }) => !labels.has(text));
  const most = Math.max(1.5 * FEWEST, (screen[0] * screen[1]) / (ROOM * scale ** 2));
  for (const landmark of waiting()) {
    const hasRoom = labels.size < most || landmark.isFiller;
    add(hasRoom ? labeller.place(landmark) : labeller.inside(landmark));
  }
  if (findings.isDone && camera === UNIT) {
    // On a map of replies the labels are long, and long leader lines would tangle.
    for (const reach of hasPercentages ? REACHES.slice(0, 2) : REACHES) {
      for (const landmark of waiting().slice(0, 5 * FEWEST)) {
        if (labels.size < FEWEST && !isFull(labels.values(), viewport))
          add(labeller.onLeader(landmark, reach));
      }
    }
  }
  names.push(...named(true));
  return { ...viewport, mapId, hasPercentages, labels: [...labels.values()], names };
}

function isLarge({ rect }: MapLandmark, viewport: Viewport): boolean {
  const [box, { screen }] = [toBounds(viewport, rect), viewport];
  return box !== null && box.width * box.height >= LARGE * screen[0] * screen[1];
}

/** Whether labels cover a third of a small map. More would hide the boxes. */
function isFull(labels: Iterable<Label>, { screen, scale }: Viewport): boolean {
  const covered = [...labels].reduce((sum, { bounds }) => sum + bounds.width * bounds.height, 0);
  return screen[0] * screen[1] < SMALL * scale ** 2 && covered > (screen[0] * screen[1]) / 3;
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
