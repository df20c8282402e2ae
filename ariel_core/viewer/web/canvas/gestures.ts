// Mouse, touch and keyboard, turned into calls on the map.

import { type Rect, UNIT } from "../exact/plane";
import type { MoveOptions } from "../view/store";
import { clamp, distance, type Pixel, panned, type Size, toPlace, zoomed } from "./geometry";

export type Tool = "line" | "freehand" | "move";

export interface GestureHandlers {
  tool: Tool;
  screen: Size;
  /** Make this rectangle of the window the new window. */
  move(rect: Rect, options?: MoveOptions): void;
  click(pixel?: Pixel): void;
  doubleClick(pixel: Pixel): void;
  /** A path that is still being drawn, or none. */
  sketch(corners: Pixel[] | null): void;
  draw(corners: Pixel[]): void;
}

export const SLOP = 5; // pixels that a click may wander
const PAUSE = 600; // milliseconds between two turns of the wheel that part two gestures
export const STEP = 1 / 3; // of the window, for a pan by a key or a button
const KEYS: Record<string, Rect> = {
  ArrowLeft: panned([-STEP, 0]),
  ArrowRight: panned([STEP, 0]),
  ArrowUp: panned([0, STEP]),
  ArrowDown: panned([0, -STEP]),
  "+": zoomed([0.5, 0.5]),
  "=": zoomed([0.5, 0.5]),
  "-": zoomed([2, 2]),
};

export function pixelOf(canvas: Element, { clientX, clientY }: MouseEvent): Pixel {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return [clamp(clientX - left, 0, width), clamp(clientY - top, 0, height)];
}

/** Turn the canvas's events into calls of the handlers that `current` returns at that time. */
export function listenToGestures(canvas: HTMLElement, current: () => GestureHandlers): void {
  const place = (pixel: Pixel) => toPlace({ camera: UNIT, screen: current().screen }, pixel);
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
    fingers.set(event.pointerId, pixelOf(canvas, event));
    const tool = event.button === 0 && fingers.size === 1 ? current().tool : "move";
    drag = { tool, corners: [pixelOf(canvas, event)], hasMoved: fingers.size > 1 };
    current().sketch(null);
  };

  canvas.onpointermove = (event) => {
    const [last, here] = [fingers.get(event.pointerId), pixelOf(canvas, event)];
    if (!last) return;
    if (!drag.hasMoved && (distance(here, last) <= SLOP || scrollsThePage(event, last, here)))
      return;
    drag.hasMoved = true;
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    const options = { gesture: drag, isFollowing: true };
    fingers.set(event.pointerId, here);
    if (other) {
      const k = Math.max(distance(last, other), 10) / Math.max(distance(here, other), 10);
      current().move(zoomed([k, k], place(other)), options);
    } else if (drag.tool === "move") {
      const [from, to] = [place(last), place(here)];
      current().move(panned([from[0] - to[0], from[1] - to[1]]), options);
    } else {
      const { corners } = drag;
      if (drag.tool === "line") drag.corners = [corners[0], here];
      else if (distance(here, corners[corners.length - 1]) > 4) drag.corners = [...corners, here];
      current().sketch(drag.corners);
    }
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (isDrawing() && event.type === "pointerup") {
      current().draw([...drag.corners, pixelOf(canvas, event)]);
    }
    fingers.delete(event.pointerId);
    current().sketch(null);
  };

  // A click moves labels and names, so a double-click is aimed at what its first click found.
  let doubleClick = () => {};
  canvas.onclick = (event) => {
    if (drag.hasMoved || event.detail > 1) return;
    const [handlers, pixel] = [current(), drag.corners[0] ?? pixelOf(canvas, event)];
    doubleClick = () => handlers.doubleClick(pixel);
    handlers.click(pixel);
  };
  canvas.ondblclick = () => {
    if (!drag.hasMoved) doubleClick();
  };
  canvas.oncontextmenu = (event) => event.preventDefault();

  let wheel = { time: -Infinity };
  const turn = (event: WheelEvent) => {
    event.preventDefault();
    if (isDrawing()) return;
    if (event.timeStamp - wheel.time > PAUSE) wheel = { time: 0 };
    wheel.time = event.timeStamp;
    const pixels =
      (event.deltaY || (event.shiftKey ? event.deltaX : 0)) * (event.deltaMode ? 30 : 1);
    const k = Math.exp(clamp(pixels, -400, 400) * (event.ctrlKey ? 0.008 : 0.003));
    const factors = [event.altKey ? 1 : k, event.shiftKey ? 1 : k] as const;
    const isNotched = Math.abs(pixels) >= 50; // a mouse's wheel jumps, and a touchpad does not
    const options = { gesture: wheel, isFollowing: !isNotched };
    current().move(zoomed(factors, place(pixelOf(canvas, event))), options);
  };
  canvas.addEventListener("wheel", turn, { passive: false });

  let held = {};
  canvas.onkeydown = (event) => {
    const { move, click } = current();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!event.repeat) held = {};
    if (event.key === "Enter") click();
    else if (event.key in KEYS) move(KEYS[event.key], { gesture: held });
    else return;
    event.preventDefault();
  };
}
