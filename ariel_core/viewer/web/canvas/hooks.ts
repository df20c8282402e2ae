// What a map keeps from one frame to the next.

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { rectOf, UNIT, type Window } from "../exact/plane";
import { area, gliding, rectOutOf, type Size, takeOff } from "./camera";

export function useRedraw(): () => void {
  const [, redraw] = useReducer((n: number, _: null) => n + 1, 0);
  return () => redraw(null);
}

/** An element's size, and how much larger than usual its type should be. */
export function useScreen(element: RefObject<HTMLElement | null>): { screen: Size; scale: number } {
  const [measured, setMeasured] = useState({ screen: [0, 0] as Size, scale: 1 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => {
      const { clientWidth: width, clientHeight: height } = target;
      const type = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
      const scale = Math.max(1, type, Math.round(4 * Math.min(width / 1400, height / 640)) / 4);
      setMeasured({ screen: [width, height], scale });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return measured;
}

/** The camera, which glides from where it was to each new window. At rest it is `UNIT` itself. */
export function useCamera(window: Window, isFollowing: boolean) {
  const redraw = useRedraw();
  const glide = useRef({ window, from: UNIT, began: 0, duration: 0, wasStill: true });
  const now = performance.now();
  const cameraNow = () => {
    const { from, began, duration } = glide.current;
    return now - began >= duration ? UNIT : gliding(from, 1 - (1 - (now - began) / duration) ** 3);
  };
  if (glide.current.window !== window) {
    const from = takeOff(rectOutOf(rectOf(window, glide.current.window), cameraNow()));
    const isCalm = isFollowing || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const duration = Math.min(140 + 40 * Math.abs(Math.log2(area(from))), 650);
    const wasStill = cameraNow() === UNIT;
    glide.current = { window, from, began: now, duration: isCalm ? 0 : duration, wasStill };
  }
  const camera = cameraNow();
  const isInFrame = useRef(false);
  useLayoutEffect(() => {
    // What was drawn between two frames is new enough for the next, which need only paint it.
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
  const isSettingOff = wasStill && camera !== UNIT && now === began;
  return { camera, arrival: began + duration, isSettingOff };
}

/** A value that is made once, and put away when the component goes. */
export function useOwned<T>(make: () => T, dispose?: (value: T) => void): T {
  const [value] = useState(make);
  useEffect(() => () => dispose?.(value), []);
  return value;
}
