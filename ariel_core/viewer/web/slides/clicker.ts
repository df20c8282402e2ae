// The keys that a lecturer's clicker sends. They turn the slide wherever the focus is.

import { ARROW_STEPS } from "../panel/keyboard";

const STEPS: Record<string, number> = { ...ARROW_STEPS, PageDown: 1, PageUp: -1 };

/** Call `turn` for each key of a clicker. With Shift, a key is left to whatever has the focus. */
export function listenToClicker(turn: (by: number) => void, signal: AbortSignal): void {
  let entered: EventTarget | undefined; // the field in which Enter was the latest key or click

  /** Whether a control needs an arrow key: an open menu does, and a text whose caret can move. */
  function isNeeded(key: string, target: EventTarget): boolean {
    if (key.startsWith("Page") || target === entered) return false;
    if (target instanceof HTMLTextAreaElement) return true;
    if (!(target instanceof HTMLInputElement)) return false;
    if (target.ariaExpanded === "true") return true;
    const { selectionStart: caret, value } = target;
    if (caret === null || target.role === "combobox") return false;
    return key === "ArrowLeft" ? caret > 0 : key === "ArrowRight" && caret < value.length;
  }

  function onKey(event: KeyboardEvent): void {
    const [{ key }, [target]] = [event, event.composedPath()];
    const isModified = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey;
    if (!(key in STEPS) || isModified || event.isComposing || isNeeded(key, target)) {
      entered = key === "Enter" && target instanceof HTMLInputElement ? target : undefined;
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) turn(STEPS[key]);
  }

  function onPointer(): void {
    entered = undefined;
  }

  addEventListener("keydown", onKey, { capture: true, signal });
  addEventListener("pointerdown", onPointer, { capture: true, signal });
}
