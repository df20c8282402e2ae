import { useEffect, useRef, useState } from "preact/hooks";
import { picture, type Snapshot } from "../canvas/picture";
import { Refusal } from "../text/refusal";
import type { View } from "../view/view";
import { useViewer } from "./context";
import { download } from "./download";

/** The view as a link, and as a picture. */
export function Share({ view, maps }: { view: View; maps: readonly (Snapshot | undefined)[] }) {
  const { store } = useViewer();
  const [isOpen, setOpen] = useState(false);
  const [copied, setCopied] = useState("");
  const menu = useRef<HTMLDivElement>(null);
  const url = isOpen ? store.url(view) : "";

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
          <label>
            {copied === url
              ? "Copied. This link opens just this view."
              : "Copy this link to open just this view."}
            <input
              type="text"
              readOnly
              value={url}
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
          </label>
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
