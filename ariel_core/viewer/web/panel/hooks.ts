// Hooks that know nothing of a map.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

export function useRedraw(): () => void {
  const [, setFrame] = useState(0);
  return () => setFrame((frame) => frame + 1);
}

/** Run an effect with a signal that aborts when the `inputs` change or the component goes. */
export function useAbortable(inputs: unknown[], effect: (signal: AbortSignal) => void): void {
  useLayoutEffect(() => {
    const controller = new AbortController();
    effect(controller.signal);
    return () => controller.abort();
  }, inputs);
}

/** A function that returns the `value` of the latest render, for a listener that is added once. */
export function useLatest<T>(value: T): () => T {
  const latest = useRef(value);
  latest.current = value;
  return () => latest.current;
}
