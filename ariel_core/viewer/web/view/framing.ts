// Where to point the map: which axes are worth showing, how close to go, and where it opens.
// A link gets whatever it leaves out from `opening`, so that must never change.

import { isPlain, PLAIN } from "../engine/coding/shaping";
import type { Ask, ModelSpec } from "../engine/questions";
import { type Box, bitsOf, cutCube, type Point, shortCentre, slabsOf } from "../exact/box";
import { decimalText } from "../exact/decimals";
import { HALF } from "../exact/fraction";
import { sidesOf, WHOLE, type Window } from "../exact/plane";
import type { View } from "./view";

const DEFAULT_DIM = 16;
const NEIGHBOURS = [5, 11]; // how many boxes of the same size fit across and up: labels are wide
const FEW_BITS = 7; // a language of up to about 2^7 sentences is readable whole
export const UNMARKED = { colour: "probability", point: null, pins: [], line: null } as const;

/** The two axes on which the box is thinnest, and so has the most neighbours. */
function thinnestAxes(box: Box): number[] {
  const thinnestFirst = [...box.keys()].sort((a, b) => box[a].width.compare(box[b].width));
  return thinnestFirst.slice(0, 2).sort((a, b) => a - b);
}

/** A window around the box that is `room` times its size. */
export function windowAround(box: Box, axes: readonly number[], room = NEIGHBOURS): Window {
  const [across, up] = sidesOf(box, axes);
  return [across.widened(room[0]), up.widened(room[1])];
}

/** The slabs of the sentence at a point, or of its first `length` tokens. */
export async function slabsAt(ask: Ask, model: ModelSpec, point: Point, length?: number) {
  return slabsOf(await ask(model, { kind: "read", point: point.map(decimalText), length }));
}

/** The view that reads a box, among its neighbours. */
export function around(model: ModelSpec, box: Box): View {
  const [point, axes] = [shortCentre(box), thinnestAxes(box)];
  return {
    ...UNMARKED,
    model,
    plane: { anchor: point, axes },
    window: windowAround(box, axes),
    point,
  };
}

/**
 * The view that a link starts from: the model's example sentence among its neighbours. A table of
 * counts opens in a square, and a model with gaps on the whole of one.
 */
export async function opening(ask: Ask, model: ModelSpec, chosenDim?: number): Promise<View> {
  const plain = { ...model, ...PLAIN };
  const { example, isCounted, hasGaps } = await ask(plain, { kind: "about" });
  const dim = chosenDim ?? (isCounted || hasGaps ? 2 : DEFAULT_DIM);
  if (hasGaps && (dim <= 2 || !example)) return whole(model, dim);
  const slabs = await ask(plain, { kind: "find", text: example, literal: true });
  const view = around(model, cutCube(slabs, dim));
  if (isPlain(model))
    return isCounted && bitsOf(slabs) < FEW_BITS ? { ...view, window: WHOLE } : view;
  // The example may have been cut away, so read what took its place.
  return around(model, cutCube(await slabsAt(ask, model, view.plane.anchor), dim));
}

/**
 * Where a visitor starts: on the whole language, if the cube has few enough axes to show it. A
 * model with gaps is coloured by answer.
 */
export async function home(ask: Ask, model: ModelSpec, dim: number): Promise<View> {
  const { hasGaps } = await ask(model, { kind: "about" }); // it may refuse the model
  const view = dim > 2 ? await opening(ask, model, dim) : whole(model, dim);
  return hasGaps ? { ...view, colour: "answer" } : view;
}

function whole(model: ModelSpec, dim: number): View {
  const anchor = Array.from({ length: dim }, () => HALF);
  return { ...UNMARKED, model, plane: { anchor, axes: [0, 1].slice(0, dim) }, window: WHOLE };
}
