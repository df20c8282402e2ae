import { useEffect, useRef, useState } from "preact/hooks";
import { picture, type Snapshot } from "../canvas/picture";
import { Refusal } from "../text/refusal";
import type { View } from "../view/view";
import { useViewer } from "./context";
import { download } from "./download";

/** The view as a link, as an iframe for another page, and as a picture. */
export function Share({ view, maps }: { view: View; maps: readonly (Snapshot | undefined)[] }) {
  const { store } = useViewer();
  const [isOpen, setOpen] = useState(false);
  const [copied, setCopied] = useState("");
  const menu = useRef<HTMLDivElement>(null);
  const { page: url, embed } = isOpen ? store.urls(view) : {};

  useEffect(() => {
    if (!isOpen) return;
    const close = (event: Event) => {
      const isEscape = event instanceof KeyboardEvent && event.key === "Escape";
      if (isEscape || !event.composedPath().some((node) => node === menu.current)) setOpen(false);
    };
    const controller = new AbortController();
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, close, { capture: true, signal: controller.signal });
    }
    menu.current?.querySelector("input")?.select();
    // A browser lets only a secure page copy, and a room's server is not one.
    if (url)
      navigator.clipboard?.writeText(url).then(
        () => setCopied(url),
        () => {},
      );
    return () => controller.abort();
  }, [isOpen]);

  async function save(format: "png" | "svg"): Promise<void> {
    try {
      const drawn = maps.filter((map) => map !== undefined);
      if (drawn.length < maps.length)
        throw new Refusal("The map is still being drawn. Try again in a moment.");
      download(`map.${format}`, await picture(drawn, format));
    } catch (error) {
      store.report(error);
    }
  }

  return (
    <div class="share" ref={menu}>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Share
      </button>
      {isOpen && (
        <div class="menu">
          {url ? (
            <ToCopy text={url}>
              {copied === url
                ? "Copied. This link opens just this view."
                : "Copy this link to open just this view."}
            </ToCopy>
          ) : (
            <span>For a page that anyone can open, call this map's save("map.html").</span>
          )}
          {embed && (
            <ToCopy text={iframe(embed)}>Or embed the map in slides or a course page.</ToCopy>
          )}
          <div class="row">
            <button type="button" onClick={() => save("png")}>
              Save as PNG
            </button>
            <button type="button" onClick={() => save("svg")}>
              Save as SVG
            </button>
          </div>
        </div>
      )}
    </div>
  );
}

function ToCopy({ text, children }: { text: string; children: string }) {
  return (
    <label>
      {children}
      <input
        type="text"
        readOnly
        value={text}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
    </label>
  );
}

function iframe(src: string): string {
  const frame = document.createElement("iframe");
  Object.assign(frame, { src, width: "960", height: "540", title: "A map of sentences" });
  frame.style.cssText = "max-width: 100%; border: 0";
  return frame.outerHTML;
}
