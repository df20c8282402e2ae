import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { useAbortable } from "./hooks";
import { Button } from "./inputs";

interface Props {
  label: string;
  /** Gives the content, which is made anew each time that the menu opens. */
  children: (close: () => void) => ComponentChildren;
}

/** A button that opens a small sheet over the map. Escape closes it, as does a click outside. */
export function Menu({ label, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  const holder = useRef<HTMLDivElement>(null);

  function close(): void {
    setOpen(false);
    holder.current?.querySelector("button")?.focus();
  }

  function leave(event: Event): void {
    if (!event.composedPath().some((node) => node === holder.current)) setOpen(false);
    else if (event instanceof KeyboardEvent && event.key === "Escape") {
      event.preventDefault(); // or the side panel would close too
      close();
    }
  }

  useAbortable([isOpen], (signal) => {
    const menu = holder.current?.querySelector<HTMLElement>(".menu");
    if (!menu) return;
    bringIntoSight(menu);
    addEventListener("pointerdown", leave, { capture: true, signal });
    addEventListener("keydown", leave, { capture: true, signal });
  });

  return (
    <div class="has-menu" ref={holder}>
      <Button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {label}
      </Button>
      {isOpen && <div class="menu">{children(close)}</div>}
    </div>
  );
}

/** Shift a menu into sight. It hangs to the left of its button, which may be at a row's start. */
function bringIntoSight(menu: HTMLElement): void {
  const edge = menu.closest(".viewer")?.getBoundingClientRect().left ?? 0;
  menu.style.translate = `${Math.max(edge - menu.getBoundingClientRect().left, 0)}px`;
  menu.scrollIntoView({ block: "nearest" });
}
