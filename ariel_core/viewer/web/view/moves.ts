// Each thing that a visitor can do, as a function from a view to the next one. A move that needs
// the model takes an engine to ask, and nothing else reaches outside.

import { checkShaping, PLAIN, type Shaping } from "../engine/coding/shaping";
import type { Ask, ModelSpec } from "../engine/questions";
import type { Box, Point, Slab } from "../exact/box";
import { cutCube, holds, samePoint, shortCentre, tokensOf } from "../exact/box";
import { asPoint, checkDim, shorten, splitNumbers } from "../exact/decimals";
import { Fraction } from "../exact/fraction";
import type { Plane, Rect, Window } from "../exact/plane";
import { isOnPlane, onPlane, samePlane, sameWindow, WHOLE } from "../exact/plane";
import { Refusal, unlessRefused } from "../text/refusal";
import { around, home, slabsAt, windowAround } from "./framing";
import { closePair } from "./pair";
import { centreOf, colouringsOf, dimOf, type Offer, PIN_NAMES, type View } from "./view";

const FILLING = [1, 1];

/** Show another plane and window. A stroke is dropped with the plane that it was drawn on. */
function withPlane(view: View, plane: Plane, window: Window): View {
  const isKept = samePlane(view.plane, plane) || (view.line && "ends" in view.line);
  return { ...view, plane, window, line: isKept ? view.line : null };
}

async function boxOf(view: View, ask: Ask, text: string): Promise<Box> {
  return cutCube(await ask(view.model, { kind: "find", text }), dimOf(view));
}

async function boxAt(view: View, ask: Ask, point: Point, length?: number): Promise<Box> {
  return cutCube(await slabsAt(ask, view.model, point, length), dimOf(view));
}

export async function start(view: View, ask: Ask): Promise<View> {
  const { plane, window } = await home(ask, view.model, dimOf(view));
  return withPlane(view, plane, window);
}

/** A model with the options that it starts with. */
export function defaultSpec({ name, prompt, chat = false }: Offer): ModelSpec {
  return { name, prompt: prompt ?? "", stop: prompt !== undefined, chat, ...PLAIN };
}

/** Where a visitor starts on a model that is on offer: its whole square, with its choices. */
export async function openOffer(ask: Ask, offer: Offer): Promise<View> {
  return { ...(await home(ask, defaultSpec(offer), 2)), choices: offer.choices };
}

/**
 * Change the model, prompt or stop rule. That moves every border, so all points are dropped. A lone
 * map of another model is coloured by answer only if that model opens so.
 */
export async function setModel(view: View, ask: Ask, model: ModelSpec): Promise<View> {
  const fresh = await home(ask, model, dimOf(view));
  const { event, other } = view;
  const colourings = colouringsOf(await ask(model, { kind: "about" }), Boolean(other));
  const isAfresh = model.name !== view.model.name && !other;
  const isUsual = isAfresh && ["probability", "answer"].includes(view.colour);
  const colour = colourings.includes(view.colour) && !isUsual ? view.colour : fresh.colour;
  return { ...fresh, colour, choices: isAfresh ? undefined : view.choices, event, other };
}

/** Put the pins and the line's ends of one view into another, each in its sentence's new box. */
async function carry(from: View, ask: Ask, to: View): Promise<View> {
  async function carried(points: readonly Point[]): Promise<Point[]> {
    const moved: Point[] = [];
    for (const point of points) {
      const before = await slabsAt(ask, from.model, point);
      const follow = { kind: "follow", tokens: tokensOf(before) } as const;
      const slabs =
        to.model === from.model ? before : await ask(to.model, follow).catch(unlessRefused);
      if (!slabs) continue; // it has been cut away
      const box = cutCube(slabs, dimOf(to));
      const isInside = box.length === point.length && box.every((side, i) => holds(side, point[i]));
      moved.push(isInside ? point : freePoint(box, moved));
    }
    return moved;
  }
  const [pins, { line }] = [await carried(from.pins), from];
  if (!line || !("ends" in line)) return { ...to, pins };
  const ends = await carried(line.ends);
  if (ends.length < 2) return { ...to, pins, line: null };
  return { ...to, pins, line: ends.every((end, i) => end === line.ends[i]) ? line : { ends } };
}

/**
 * Change an option such as the temperature. The window and the chosen point stay where they are.
 * Pins and ends are taken from `start`, so what a slider has cut away comes back as it slides back.
 */
export async function reshape(view: View, ask: Ask, change: Partial<Shaping>, start = view) {
  const model = { ...view.model, ...change };
  checkShaping(model);
  return carry(start, ask, { ...view, model });
}

/** Change d. The sentences that are chosen, pinned or joined come along to the new cube. */
export async function setDim(view: View, ask: Ask, dim: number): Promise<View> {
  if (checkDim(dim) === dimOf(view)) return view;
  const { model, point, window, colour, choices, picked, event } = closePair(view);
  const read = point ?? (sameWindow(window, WHOLE) ? null : centreOf(view));
  const box = read && cutCube(await slabsAt(ask, model, read), dim);
  const fresh = box ? around(model, box) : await home(ask, model, dim);
  return carry(view, ask, { ...fresh, colour, choices, picked, event });
}

/** A point of the box that is none of those taken: two pins in one box stay two. */
function freePoint(box: Box, taken: readonly Point[]): Point {
  const [{ low, width }] = box;
  let point = shortCentre(box);
  for (let n = 1; taken.some((other) => samePoint(other, point)); n++) {
    const share = new Fraction((11 * n) % 29, 29); // spread out, and new for 28 values of n
    point = point.with(0, shorten(low.plus(width.times(share)), width.over(new Fraction(100))));
  }
  return point;
}

/** Turn the plane about the point being read. Choosing the other side's axis swaps the two. */
export async function setAxis(view: View, ask: Ask, side: number, axis: number): Promise<View> {
  const swapped = view.plane.axes.map((shown) => (shown === axis ? view.plane.axes[side] : shown));
  const axes = swapped.with(side, axis);
  const anchor = view.point && isOnPlane(view.plane, view.point) ? view.point : centreOf(view);
  return withPlane(view, { anchor, axes }, windowAround(await boxAt(view, ask, anchor), axes));
}

export function setCoordinate(view: View, axis: number, x: Fraction): View {
  return withPlane(view, { ...view.plane, anchor: view.plane.anchor.with(axis, x) }, view.window);
}

/** Make a rectangle of the window the new window. A strip of one axis keeps its full height. */
export function setWindow(view: View, [left, right, bottom, top]: Rect): View {
  const [across, up] = view.window;
  const vertical = dimOf(view) > 1 ? up.part(bottom, top) : up;
  return { ...view, window: [across.part(left, right), vertical] };
}

/** Fill the window with the first `length` tokens of the sentence in its middle. */
export async function showStart(view: View, ask: Ask, length: number): Promise<View> {
  const box = await boxAt(view, ask, centreOf(view), length);
  return { ...view, window: windowAround(box, view.plane.axes, FILLING) };
}

/** Show the box of some typed words, moving the plane only on the axes that they cut. */
export function showPrefix(view: View, slabs: readonly Slab[]): View {
  const { anchor, axes } = view.plane;
  const box = cutCube(slabs, anchor.length);
  const through = anchor.map((x, axis) => (axis < slabs.length ? box[axis].shortCentre() : x));
  // With many axes, later words no longer divide the box on the two shown: look at its neighbours.
  const isDecided = anchor.length > 2 && axes.every((axis) => axis < slabs.length);
  return withPlane(
    view,
    { anchor: through, axes },
    windowAround(box, axes, isDecided ? undefined : FILLING),
  );
}

function land(view: View, point: Point, box: Box, room?: number[]): View {
  const { axes } = view.plane;
  return { ...withPlane(view, { anchor: point, axes }, windowAround(box, axes, room)), point };
}

/** Read a point, with the plane through it and its box in the middle. */
export async function visit(view: View, ask: Ask, point: Point): Promise<View> {
  return land(view, point, await boxAt(view, ask, point));
}

/** Choose a sentence and show its box, in a window of `room` times that box's size. */
export async function fly(view: View, ask: Ask, sentence: string, room?: number[]): Promise<View> {
  if (!sentence.trim()) {
    const { example } = await ask(view.model, { kind: "about" });
    throw new Refusal(`Type a sentence first, such as “${example}”.`);
  }
  const box = await boxOf(view, ask, sentence);
  return land(view, shortCentre(box), box, room);
}

export async function flyToTokens(view: View, ask: Ask, tokens: number[]): Promise<View> {
  const box = cutCube(await ask(view.model, { kind: "follow", tokens }), dimOf(view));
  return land(view, shortCentre(box), box);
}

/** A point of the plane in a sentence's box. It keeps each coordinate of `near` that is inside. */
export async function pointOf(view: View, ask: Ask, tokens: number[], near: Point): Promise<Point> {
  const box = cutCube(await ask(view.model, { kind: "follow", tokens }), dimOf(view));
  const coordinates = view.plane.axes.map((axis, side) => {
    if (holds(box[axis], near[axis])) return near[axis];
    const inView = box[axis].overlap(view.window[side]);
    return (inView.low.isBelow(inView.high) ? inView : box[axis]).shortCentre();
  });
  return onPlane(view.plane, coordinates);
}

/** Draw the straight line between two sentences, and bring its shadow on the plane into view. */
export async function join(view: View, ask: Ask, sentences: string[]): Promise<View> {
  if (!sentences.every((sentence) => sentence.trim())) {
    throw new Refusal("A line needs a sentence at each end. Type both.");
  }
  const boxes = [await boxOf(view, ask, sentences[0]), await boxOf(view, ask, sentences[1])];
  const ends = boxes.map(shortCentre);
  const [one, other] = boxes.map((box) => windowAround(box, view.plane.axes));
  const [across, up] = one.map((range, side) => range.hull(other[side]).widened(1.25));
  const plane = { ...view.plane, anchor: ends[0] };
  return { ...view, plane, window: [across, up], line: { ends } };
}

export function pin(view: View): View {
  const { point, pins } = view;
  if (!point || pins.some((other) => samePoint(other, point))) return view;
  if (pins.length === PIN_NAMES.length) {
    throw new Refusal(`The map holds ${PIN_NAMES.length} pins. Remove one first.`);
  }
  return { ...view, pins: [...pins, point] };
}

export function unpin(view: View, point: Point): View {
  return { ...view, pins: view.pins.filter((other) => !samePoint(other, point)) };
}

export async function pinTyped(view: View, ask: Ask, numbers: string): Promise<View> {
  return pin(await visit(view, ask, asPoint(splitNumbers(numbers), dimOf(view))));
}
