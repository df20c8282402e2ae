// The size of a map on the screen, and the camera that glides from one window to the next.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Rect, rectOf, UNIT, WHOLE, type Window } from "../exact/plane";
import { useRedraw } from "../panel/hooks";
import { area, type Ends, rectOutOf, type Size, type Viewport } from "./geometry";

/** A reference for a canvas, and its viewport, which stays the same object until it changes. */
export function useViewport(camera: Rect, window = WHOLE) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [measured, setMeasured] = useState({ screen: [0, 0] as Size, scale: 1 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => {
      const { clientWidth: width, clientHeight: height } = target;
      const type = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
      const scale = Math.max(1, type, Math.round(4 * Math.min(width / 1400, height / 640)) / 4);
      setMeasured({ screen: [width, height], scale });
    });
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  const inputs = [window, measured, camera === UNIT, ...camera];
  return { canvas, viewport: useMemo((): Viewport => ({ window, camera, ...measured }), inputs) };
}

/** The camera in this frame, the time of its `arrival`, and whether a glide is just starting. */
export function useCamera(window: Window, isFollowing: boolean) {
  const redraw = useRedraw();
  const glide = useRef({ window, from: UNIT, began: 0, duration: 0, wasStill: true });
  const now = performance.now();
  const cameraNow = () => {
    const { from, began, duration } = glide.current;
    return now - began >= duration ? UNIT : gliding(from, 1 - (1 - (now - began) / duration) ** 3);
  };
  if (glide.current.window !== window) {
    const from = glideStart(rectOutOf(rectOf(window, glide.current.window), cameraNow()));
    const isInstant = isFollowing || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const duration = Math.min(140 + 40 * Math.abs(Math.log2(area(from))), 650);
    const wasStill = cameraNow() === UNIT;
    glide.current = { window, from, began: now, duration: isInstant ? 0 : duration, wasStill };
  }
  const camera = cameraNow();
  const isInFrame = useRef(false);
  useLayoutEffect(() => {
    // After a render outside an animation frame, skip one frame: it need only paint that render.
    const wait = () => (request = requestAnimationFrame(advance));
    const advance = () => {
      isInFrame.current = true;
      redraw();
    };
    let request = camera === UNIT ? 0 : requestAnimationFrame(isInFrame.current ? advance : wait);
    isInFrame.current = false;
    return () => cancelAnimationFrame(request);
  });
  const { began, duration, wasStill } = glide.current;
  const isStarting = wasStill && camera !== UNIT && now === began;
  return { camera, arrival: began + duration, isStarting };
}

/** The camera at time `t` of a glide from `from` to `UNIT`, which zooms at an even rate. */
export function gliding(from: Rect, t: number): Rect {
  const axis = (low: number, high: number): Ends => {
    const [first, width] = [high - low, (high - low) ** (1 - t)];
    const done = Math.abs(first - 1) < 1e-6 ? t : (width - first) / (1 - first);
    return [low * (1 - done), low * (1 - done) + width];
  };
  return [...axis(from[0], from[1]), ...axis(from[2], from[3])];
}

/** Where a glide starts: the old window, or a stand-in if that is too far away to glide from. */
function glideStart(old: Rect): Rect {
  const axis = (low: number, high: number): Ends => {
    const width = high - low;
    if (width > 1e-3 && width < 1e4 && Math.abs(low) < 20 * Math.max(1, width)) return [low, high];
    return width <= 1e-3 && Math.abs(low) < 2 ? [low, low + 1e-3] : [-5, 6];
  };
  return [...axis(old[0], old[1]), ...axis(old[2], old[3])];
}
