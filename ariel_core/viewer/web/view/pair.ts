// A view of two maps. Any move works on the second one too, if the two change places for it.

import type { Ask, Beginning } from "../engine/questions";
import { cutCube, shortCentre } from "../exact/box";
import { WHOLE } from "../exact/plane";
import { unlessRefused } from "../text/refusal";
import { home, windowAround } from "./framing";
import type { Mover, Store } from "./store";
import { dimOf, type View } from "./view";

const ROOM = [3, 4];

/** The view with its two maps swapped. Pins and the line belong to the first, and are left out. */
export function swapped(view: View): View {
  const { model, window, point, other } = view;
  return other
    ? { ...view, ...other, pins: [], line: null, other: { model, window, point } }
    : view;
}

/** A stand-in for the store that makes every move on the second map. */
export function secondMover(store: Store): Mover {
  const back = ({ pins, line }: View, moved: View) => ({ ...swapped(moved), pins, line });
  return {
    get state() {
      const { view } = store.state;
      return { ...store.state, view: view && swapped(view) };
    },
    move: (move, options) =>
      store.move((view) => (view.other ? back(view, move(swapped(view))) : view), options),
    request: (move, options) =>
      store.request(
        async (view, ask) => (view.other ? back(view, await move(swapped(view), ask)) : view),
        options,
      ),
    cancel: (topic) => store.cancel(topic),
  };
}

/** Add a second map, with d at most 2: slices of larger cubes would have nothing in common. */
export async function openPair(view: View, ask: Ask, model = view.model): Promise<View> {
  const square = dimOf(view) > 2 ? { ...view, ...(await home(ask, view.model, 2)) } : view;
  await ask(model, { kind: "about" }); // a model that cannot be had is refused here
  const other = { model, window: WHOLE, point: null };
  return { ...square, window: WHOLE, colour: "change", event: undefined, other };
}

export function closePair(view: View): View {
  const colour = view.colour === "change" ? "probability" : view.colour;
  return { ...view, colour, other: undefined };
}

/** Bring a text or a prefix into view in each map that has it, and choose a text in the first. */
export async function showInBoth(view: View, ask: Ask, { text, ends }: Beginning): Promise<View> {
  let [now, isChosen] = [view, false];
  for (let side = 0; side < 2; side++) {
    const { unit } = await ask(now.model, { kind: "about" });
    const typed = unit === "word" ? `${text} ` : text;
    const found = ends
      ? ask(now.model, { kind: "find", text, literal: true })
      : ask(now.model, { kind: "complete", text: typed, literal: true }).then(({ slabs }) => slabs);
    const slabs = await found.catch(unlessRefused);
    const box = slabs && cutCube(slabs, dimOf(view));
    const point: View["point"] = box && ends && !isChosen ? shortCentre(box) : null;
    isChosen ||= point !== null;
    now = swapped({
      ...now,
      point,
      window: box ? windowAround(box, view.plane.axes, ROOM) : now.window,
    });
  }
  return { ...now, pins: view.pins, line: view.line };
}
