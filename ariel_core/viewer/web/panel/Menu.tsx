import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  title?: string;
  /** The content, which is made anew each time that the menu opens. */
  children: (close: () => void) => ComponentChildren;
}

/** A button that opens a small sheet over the map. Escape closes it, as does a click outside. */
export function Menu({ label, title, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  const holder = useRef<HTMLDivElement>(null);

  function close(): void {
    setOpen(false);
    holder.current?.querySelector("button")?.focus();
  }

  useLayoutEffect(() => {
    const menu = holder.current?.querySelector<HTMLElement>(".menu");
    if (menu) bringIntoSight(menu);
  }, [isOpen]);

  useEffect(() => {
    if (!isOpen) return;
    const leave = (event: Event) => {
      if (!event.composedPath().some((node) => node === holder.current)) setOpen(false);
      else if (event instanceof KeyboardEvent && event.key === "Escape") close();
    };
    const controller = new AbortController();
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, leave, { capture: true, signal: controller.signal });
    }
    return () => controller.abort();
  }, [isOpen]);

  return (
    <div class="has-menu" ref={holder}>
      <button type="button" title={title} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {label}
      </button>
      {isOpen && <div class="menu">{children(close)}</div>}
    </div>
  );
}

/** A menu hangs to the left of its button, which may have wrapped to the start of a row. */
function bringIntoSight(menu: HTMLElement): void {
  const edge = menu.closest(".viewer")?.getBoundingClientRect().left ?? 0;
  menu.style.translate = `${Math.max(edge - menu.getBoundingClientRect().left, 0)}px`;
  menu.scrollIntoView({ block: "nearest" });
}
