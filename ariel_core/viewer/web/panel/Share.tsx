import { useEffect, useRef, useState } from "preact/hooks";
import { picture, type Snapshot } from "../canvas/picture";
import { Refusal } from "../text/refusal";
import type { Offer, View } from "../view/view";
import { useCredit } from "./Caption";
import { useViewer } from "./context";
import { download } from "./download";
import { Menu } from "./Menu";

const LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/;

interface Props {
  view: View;
  maps: readonly (Snapshot | undefined)[];
  offers?: readonly Offer[]; // those of its models
  /** How the whole map becomes a page that needs no Python. A hub model is too slow for at once. */
  page?: "at once" | "by a recording";
}

/** The view as a link, as an iframe for another page, as a page of its own, and as a picture. */
export function Share(props: Props) {
  return <Menu label="Share">{() => <Ways {...props} />}</Menu>;
}

function whyNoLink(offers: readonly Offer[]): string | undefined {
  if (offers.some(({ isInThisBrowser }) => isInThisBrowser)) {
    return "Your sentences are in this browser alone, so no link can open this map for anyone else. Send them the text, or a picture.";
  }
  if (location.protocol !== "file:") return undefined;
  return "This page was opened from disk, so no link can open it for anyone else. Send them its file, or put that on a file host and share it from there.";
}

function Ways({ view, maps, offers = [], page }: Props) {
  const { store, services } = useViewer();
  const [copied, setCopied] = useState("");
  const [isSaving, setSaving] = useState(false);
  const first = useRef<HTMLDivElement>(null);
  const credit = useCredit(view);
  const obstacle = whyNoLink(offers);
  const { page: url, embed } = obstacle ? {} : store.urls(view);

  useEffect(() => {
    first.current?.querySelector("input")?.select();
    // A browser lets only a secure page copy, and a room's server is not one.
    if (url)
      navigator.clipboard?.writeText(url).then(
        () => setCopied(url),
        () => {},
      );
  }, []);

  async function savePicture(format: "png" | "svg"): Promise<void> {
    try {
      const drawn = maps.filter((map) => map !== undefined);
      if (drawn.length < maps.length)
        throw new Refusal("The map is still being drawn. Try again in a moment.");
      download(`map.${format}`, await picture(drawn, format, credit));
    } catch (error) {
      store.report(error);
    }
  }

  async function savePage(): Promise<void> {
    setSaving(true);
    await services.page?.(view).then(
      (content) => download("map.html", new Blob([content], { type: "text/html" })),
      (error) => store.report(error),
    );
    setSaving(false);
  }

  return (
    <>
      {obstacle && <span>{obstacle}</span>}
      {url && (
        <div ref={first}>
          <ToCopy text={url}>
            {copied === url
              ? "Copied. This link opens just this view."
              : "Copy this link to open just this view."}
          </ToCopy>
        </div>
      )}
      {embed && <ToCopy text={iframe(embed)}>Or embed the map in slides or a course page.</ToCopy>}
      {url && LOCAL.test(location.hostname) && (
        <span class="note">An address on {location.hostname} opens only on this computer.</span>
      )}
      {page === "at once" && services.page && (
        <button type="button" disabled={isSaving} onClick={savePage}>
          {isSaving ? "Making the page…" : "Save as a web page, for offline"}
        </button>
      )}
      {page === "by a recording" && services.record && (
        <>
          <span>This map needs the model. A recording of it opens at once, and on any phone.</span>
          <button type="button" onClick={() => services.record?.(view)}>
            Record this view
          </button>
        </>
      )}
      <div class="row">
        <button type="button" onClick={() => savePicture("png")}>
          Save as PNG
        </button>
        <button type="button" onClick={() => savePicture("svg")}>
          Save as SVG
        </button>
      </div>
    </>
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
