// Mouse, touch and keyboard, turned into calls on a picture.

import { type Place, type Rect, UNIT } from "../exact/plane";
import type { MoveOptions } from "../view/store";
import { clamp, distance, type Pixel, panned, toPlace, zoomed } from "./geometry";

export type Tool = "line" | "freehand" | "move";

export interface Gestures {
  tool?: Tool; // a drag pans, unless this says otherwise
  /** Make this rectangle of the window the new window. Without it, the wheel scrolls the page. */
  move?(rect: Rect, options?: MoveOptions): void;
  /** Enter gives no pixel. */
  click?(pixel?: Pixel): void;
  /** What a double-click should fill the window with, if it is not just to zoom in. */
  targetAt?(pixel: Pixel): Rect | undefined;
  draw?(corners: Pixel[]): void;
  /** A mouse that is away or at work gives no pixel. */
  hover?(pixel?: Pixel): void;
}

const SLOP = 5; // pixels that a click may wander
const PAUSE = 600; // milliseconds between two turns of the wheel that part two gestures
export const STEP = 1 / 3; // of the window, for a pan by a key or a button
export const ARROWS: Record<string, Place> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOMS: Record<string, number> = { "+": 0.5, "=": 0.5, "-": 2 };

/** Turn the canvas's events into calls of the `current` gestures. `sketch` shows a path as it grows. */
export function listenToGestures(
  canvas: HTMLElement,
  current: () => Gestures,
  sketch: (corners?: Pixel[]) => void,
): void {
  function pixelOf({ clientX, clientY }: MouseEvent): Pixel {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [clamp(clientX - left, 0, width), clamp(clientY - top, 0, height)];
  }
  const place = (pixel: Pixel) =>
    toPlace({ camera: UNIT, screen: [canvas.clientWidth, canvas.clientHeight] }, pixel);
  const fingers = new Map<number, Pixel>();
  let drag = { tool: "move" as Tool, corners: [] as Pixel[], hasMoved: false };
  const isDrawing = () => fingers.size > 0 && drag.hasMoved && drag.tool !== "move";

  /** Whether the browser will take this swipe for scrolling, after its first few pixels. */
  const scrollsThePage = ({ pointerType }: PointerEvent, from: Pixel, to: Pixel) =>
    pointerType === "touch" &&
    getComputedStyle(canvas).touchAction === "pan-y" &&
    Math.abs(to[1] - from[1]) > Math.abs(to[0] - from[0]);

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, pixelOf(event));
    const tool = (event.button === 0 && fingers.size === 1 && current().tool) || "move";
    drag = { tool, corners: [pixelOf(event)], hasMoved: fingers.size > 1 };
    sketch();
    current().hover?.();
  };

  canvas.onpointerleave = () => current().hover?.();
  canvas.onpointermove = (event) => {
    const [last, here] = [fingers.get(event.pointerId), pixelOf(event)];
    if (!last)
      return current().hover?.(event.pointerType === "touch" || event.buttons ? undefined : here);
    if (!drag.hasMoved && (distance(here, last) <= SLOP || scrollsThePage(event, last, here)))
      return;
    drag.hasMoved = true;
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    const options = { gesture: drag, isFollowing: true };
    fingers.set(event.pointerId, here);
    if (other) {
      const k = Math.max(distance(last, other), 10) / Math.max(distance(here, other), 10);
      current().move?.(zoomed([k, k], place(other)), options);
    } else if (drag.tool === "move") {
      const [from, to] = [place(last), place(here)];
      current().move?.(panned([from[0] - to[0], from[1] - to[1]]), options);
    } else {
      const { corners } = drag;
      if (drag.tool === "line") drag.corners = [corners[0], here];
      else if (distance(here, corners[corners.length - 1]) > 4) drag.corners = [...corners, here];
      sketch(drag.corners);
    }
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (isDrawing() && event.type === "pointerup")
      current().draw?.([...drag.corners, pixelOf(event)]);
    fingers.delete(event.pointerId);
    sketch();
  };

  // A click moves labels and names, so a double-click is aimed at what its first click found.
  let target = UNIT;
  canvas.onclick = (event) => {
    if (drag.hasMoved || event.detail > 1) return;
    const pixel = drag.corners[0] ?? pixelOf(event);
    target = current().targetAt?.(pixel) ?? zoomed([0.35, 0.35], place(pixel));
    current().click?.(pixel);
  };
  canvas.ondblclick = () => drag.hasMoved || current().move?.(target);
  canvas.oncontextmenu = (event) => event.preventDefault();

  let wheel = { time: -Infinity };
  const turn = (event: WheelEvent) => {
    event.preventDefault();
    current().hover?.();
    if (isDrawing()) return;
    if (event.timeStamp - wheel.time > PAUSE) wheel = { time: 0 };
    wheel.time = event.timeStamp;
    const pixels =
      (event.deltaY || (event.shiftKey ? event.deltaX : 0)) * (event.deltaMode ? 30 : 1);
    const k = Math.exp(clamp(pixels, -400, 400) * (event.ctrlKey ? 0.008 : 0.003));
    const factors = [event.altKey ? 1 : k, event.shiftKey ? 1 : k] as const;
    const isNotched = Math.abs(pixels) >= 50; // a mouse's wheel jumps, and a touchpad does not
    const options = { gesture: wheel, isFollowing: !isNotched };
    current().move?.(zoomed(factors, place(pixelOf(event))), options);
  };
  if (current().move) canvas.addEventListener("wheel", turn, { passive: false });

  let held = {};
  canvas.onkeydown = (event) => {
    const [{ move, click }, arrow, k] = [current(), ARROWS[event.key], ZOOMS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!event.repeat) held = {};
    if (event.key === "Enter") click?.();
    else if (move && arrow) move(panned([STEP * arrow[0], STEP * arrow[1]]), { gesture: held });
    else if (move && k) move(zoomed([k, k]), { gesture: held });
    else return;
    event.preventDefault();
  };
}
