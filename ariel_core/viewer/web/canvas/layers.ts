// The scenes on the screen. A new one is first laid over the last as a tracing, which adds its
// borders and lets the old detail show through, until it has as much detail of its own.

import type { Event, Scene } from "../engine/questions";
import { type Rect, rectOf, type Window } from "../exact/plane";
import type { Colouring } from "../view/view";
import { area } from "./camera";
import { type Candidate, candidatesOf } from "./district-names";
import { type Standing, standingsOf } from "./districts";

export interface Layer {
  subject: object; // the slice and the model that it is true of
  window: Window;
  colour: Colouring;
  event?: Event;
  look: string; // all that its colours depend on
  scene: Scene;
  hasShares: boolean; // its labels and names give percentages, as on a map of replies
  floor: number; // the least share of the window that a prefix had to have to be opened
  standings: Standing[];
  names: Candidate[];
  showsThrough?: Rect; // of a tracing: where the layer under it lies
}

export function layerOf(source: Omit<Layer, "standings" | "names">): Layer {
  const { regions } = source.scene;
  const standings = standingsOf(regions);
  return { ...source, standings, names: candidatesOf(regions, standings, source.hasShares) };
}

/** The layer that stands on its own: the top one, unless that is a tracing. */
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
 * The new layer on at most one of the old, which also fills the edges during a glide. A layer that
 * `isFine` is worth more than an old one which leaves a part of the window bare.
 */
export function stack(layers: readonly Layer[], layer: Layer, isFine: boolean): Layer[] {
  const old = baseOf(layers);
  if (old?.subject !== layer.subject || old.look !== layer.look) return [layer];
  const isCoarser = floorIn(layer.window, old) < 0.99 * layer.floor;
  const hasMore = layer.scene.regions.some(({ kind, ending }) => kind === "prefix" && !ending);
  const isTracing = isCoarser && hasMore && (!isFine || covers(old, layer.window));
  return [old, isTracing ? { ...layer, showsThrough: rectOf(layer.window, old.window) } : layer];
}
