// The scenes on the screen. While a new scene is coarser than the last, it is laid over that one as
// a tracing: it adds its borders, and lets the old detail show through.

import type { Event, Region, Scene } from "../engine/questions";
import { type Rect, rectOf, type Window } from "../exact/plane";
import type { Colouring } from "../view/view";
import { candidatesOf, type NameCandidate } from "./district-names";
import { type District, districtsOf, LARGE } from "./districts";
import { area } from "./geometry";

export interface Layer {
  mapId: object; // stands for the slice and the model
  window: Window;
  colour: Colouring;
  event?: Event;
  colourKey: string; // all that its colours depend on
  scene: Scene;
  hasPercentages: boolean; // its labels and names give percentages, as on a map of replies
  floor: number; // the least share of the window that a prefix had to have to be opened
  districts: District[];
  names: NameCandidate[];
  homes: Region[]; // the districts that get a share of the labels. None, if slivers take most of the view
  shared: string; // the beginning of nearly all that is in view
  showsThrough?: Rect; // of a tracing: where the layer under it lies
}

export function layerOf(source: Omit<Layer, "districts" | "names" | "homes" | "shared">): Layer {
  const { regions } = source.scene;
  const districts = districtsOf(regions);
  const names = candidatesOf(regions, districts, source.hasPercentages);
  const large = regions.filter(({ rect }, i) => districts[i].level === 1 && area(rect) >= LARGE);
  const isDivided = large.reduce((sum, { rect }) => sum + area(rect), 0) > 0.5;
  const shared = regions.findLast((_, i) => districts[i].level === 0)?.text ?? "";
  return { ...source, districts, names, homes: isDivided ? large : [], shared };
}

/** The topmost layer that is no tracing. */
export const baseOf = (layers: readonly Layer[]): Layer | undefined =>
  layers.findLast(({ showsThrough }) => !showsThrough);

/** A layer's floor, as a share of another window. */
export const floorIn = (window: Window, layer: Layer): number =>
  layer.floor * area(rectOf(window, layer.window));

export function covers(layer: Layer, window: Window): boolean {
  const [left, right, bottom, top] = rectOf(window, layer.window);
  return Math.max(left, bottom, 1 - right, 1 - top) < 1e-3;
}

/**
 * The layers once a new one has come: it, and under it one old one, which fills the edges during a
 * glide. One that `isFine` is a tracing only if the old one covers the whole window.
 */
export function stacked(layers: readonly Layer[], layer: Layer, isFine: boolean): Layer[] {
  const old = baseOf(layers);
  if (old?.mapId !== layer.mapId || old.colourKey !== layer.colourKey) return [layer];
  const isCoarser = floorIn(layer.window, old) < 0.99 * layer.floor;
  const hasMore = layer.scene.regions.some(({ kind, ending }) => kind === "prefix" && !ending);
  const isTracing = isCoarser && hasMore && (!isFine || covers(old, layer.window));
  return [old, isTracing ? { ...layer, showsThrough: rectOf(layer.window, old.window) } : layer];
}
