// What the keyboard needs of every part of the viewer.

/** The page's own shortcuts cannot see that a field in here is being typed in. */
export function keepTyping(event: KeyboardEvent): void {
  if (event.key.length === 1) event.stopPropagation();
}

/** Not the Enter that chooses a word in an input method, as for Japanese. */
export const isEnter = ({ key, isComposing }: KeyboardEvent): boolean =>
  key === "Enter" && !isComposing;

const WATCH = 150; // milliseconds
const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Let the arrow keys lead around a row of controls. It gives the one that they have reached. */
export function arrowAmong(event: KeyboardEvent, selector: string): HTMLElement | undefined {
  const row = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(selector)];
  const [step, from] = [STEPS[event.key], row.indexOf(event.target as HTMLElement)];
  if (!step || from < 0) return undefined;
  event.preventDefault();
  const to = row.at((from + step) % row.length);
  to?.focus();
  return to;
}

export const focusedIn = (root: Element): Element | null =>
  (root.getRootNode() as Document | ShadowRoot).activeElement;

const isUsable = (control: Element): boolean =>
  control.getClientRects().length > 0 && !control.matches(":disabled");

/**
 * If a control is removed, hidden or disabled while it has the focus, a browser sends the keyboard
 * back to the top of the page, and does not reliably say so. So the control is watched, and the
 * focus goes to the side panel if it was there, or else to the map.
 */
export function keepFocusIn(root: HTMLElement): void {
  let watch: number | undefined;
  root.addEventListener("focusin", ({ target }) => {
    const control = target as Element;
    const panel = control.closest("aside");
    clearInterval(watch);
    watch = setInterval(() => {
      const focused = focusedIn(root);
      if (focused === control && isUsable(control)) return;
      clearInterval(watch);
      const isLost =
        !isUsable(control) && (focused === control || document.activeElement === document.body);
      const heir =
        panel?.querySelector<HTMLElement>("[aria-selected=true]") ?? root.querySelector("canvas");
      if (isLost) heir?.focus({ preventScroll: true });
    }, WATCH);
  });
}
