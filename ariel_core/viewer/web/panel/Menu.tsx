import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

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

  useEffect(() => {
    if (!isOpen) return;
    holder.current?.querySelector(".menu")?.scrollIntoView({ block: "nearest" });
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
