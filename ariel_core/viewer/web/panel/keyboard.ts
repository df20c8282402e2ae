// What the keyboard needs of every part of the viewer.

/** Whether a key is Enter, and not one that picks a word in an input method, as for Japanese. */
export const isEnter = ({ key, isComposing }: KeyboardEvent): boolean =>
  key === "Enter" && !isComposing;

const WATCH = 150; // milliseconds
export const ARROW_STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Move the focus around a row of controls by an arrow key, and return the control that gets it. */
export function arrowAmong(event: KeyboardEvent, selector: string): HTMLElement | undefined {
  const row = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(selector)];
  const step = ARROW_STEPS[event.key as keyof typeof ARROW_STEPS];
  const from = row.indexOf(event.target as HTMLElement);
  if (!step || from < 0) return undefined;
  event.preventDefault();
  const to = row.at((from + step) % row.length);
  to?.focus();
  return to;
}

export const focusedIn = (root: Element) =>
  (root.getRootNode() as Document | ShadowRoot).activeElement as HTMLElement | null;

// What a closed <details> holds is hidden, and yet has a size.
const isUsable = (control: Element): boolean =>
  control.getClientRects().length > 0 &&
  !control.closest(":disabled, details:not([open]) > :not(summary)");

/**
 * Move the focus to the side panel or the map when its control is removed, hidden or disabled. A
 * browser would send it to the top of the page, with no reliable event, so the control is polled.
 */
export function keepFocusIn(root: HTMLElement | null): void {
  let watch: number | undefined;
  root?.addEventListener("focusin", ({ target }) => {
    const control = target as Element;
    const panel = control.closest("aside");
    clearInterval(watch);
    watch = setInterval(() => {
      const focused = focusedIn(root);
      if (focused === control && isUsable(control)) return;
      clearInterval(watch);
      const isLost =
        !isUsable(control) && (focused === control || document.activeElement === document.body);
      const heirs = [
        panel?.querySelector("[aria-selected=true]"),
        root.querySelector("canvas[tabindex]"),
      ];
      const heir = heirs.find((each) => each && isUsable(each)) as HTMLElement | undefined;
      if (isLost) heir?.focus({ preventScroll: true });
    }, WATCH);
  });
}
