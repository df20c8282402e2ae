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

/** What a control shows: its `value`, or a newer one until the work that this needs has ended. */
export function useAhead<T>(value: T): [T, (next: T, work: unknown) => void] {
  const [ahead, setAhead] = useState<T>();
  function showUntil(next: T, work: unknown): void {
    setAhead(next);
    Promise.resolve(work).then(() => setAhead((now) => (now === next ? undefined : now)));
  }
  return [ahead ?? value, showUntil];
}
