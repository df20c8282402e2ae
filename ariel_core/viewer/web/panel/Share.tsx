import { useEffect, useRef, useState } from "preact/hooks";
import { savedPicture } from "../canvas/saved-picture";
import { Refusal } from "../text/refusal";
import { MAX_LENGTH } from "../view/link-parts";
import { isHub, modelsOf, type Offer, offerOf } from "../view/view";
import { useViewer } from "./context";
import { download } from "./download";
import { Button } from "./inputs";
import { useCredit } from "./MapTitle";
import { Menu } from "./Menu";

const LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/;

const TOO_LONG = "This is too long for a link. Keep it as a model, and share that.";

// Only the whole map can be saved as a page. `more` is a query to add to the link.
type Props = { isWholeMap?: boolean; more?: string };

/** The view as a link, as an iframe for another page, as a page of its own, and as a picture. */
export const Share = (props: Props) => <Menu label="Share">{() => <Ways {...props} />}</Menu>;

function whyNoLink(offers: readonly Offer[]): string | undefined {
  if (offers.some(({ isInThisBrowser }) => isInThisBrowser)) {
    return "Your sentences are in this browser alone, so no link can open this map for anyone else. Send them the text, or a picture.";
  }
  if (location.protocol !== "file:") return undefined;
  return "This page was opened from disk, so no link can open it for anyone else. Send them its file, or put that on a file host and share it from there.";
}

function Ways({ isWholeMap, more = "" }: Props) {
  const { store, view, offers, snapshots, services } = useViewer();
  const [copied, setCopied] = useState("");
  const [isSaving, setSaving] = useState(false);
  const first = useRef<HTMLDivElement>(null);
  const credit = useCredit();
  const shown = modelsOf(view).map(({ name }) => offerOf(offers, name));
  const obstacle = more.length > MAX_LENGTH ? TOO_LONG : whyNoLink(shown);
  const link = new URLSearchParams(`${store.format.write(view)}&${more}`);
  const [url, embed] = obstacle ? [] : [store.address.url?.(link), store.address.embedUrl?.(link)];
  const needsRecording = modelsOf(view).some(({ name }) => isHub(offers, name));

  useEffect(() => {
    first.current?.querySelector("input")?.select();
    // A browser lets only a secure page copy, and a classroom's server is not one.
    if (!url) return;
    navigator.clipboard?.writeText(url).then(
      () => setCopied(url),
      () => {},
    );
  }, []);

  async function savePicture(format: "png" | "svg"): Promise<void> {
    const maps = [...snapshots.values()].filter((map) => map !== null);
    if (maps.length < snapshots.size)
      throw new Refusal("The map is still being drawn. Try again in a moment.");
    download(`map.${format}`, await savedPicture(maps, format, credit));
  }

  async function savePage(): Promise<void> {
    setSaving(true);
    const content = await services.page?.(view).catch(store.report);
    if (content) download("map.html", new Blob([content], { type: "text/html" }));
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
      {isWholeMap && !needsRecording && services.page && (
        <Button disabled={isSaving} onClick={savePage}>
          {isSaving ? "Making the page…" : "Save as a web page, for offline"}
        </Button>
      )}
      {isWholeMap && needsRecording && !view.other && services.record && (
        <>
          <span>This map needs the model. A recording of it opens at once, and on any phone.</span>
          <Button onClick={() => services.record?.(view)}>Record this view</Button>
        </>
      )}
      <div class="row">
        <Button onClick={() => savePicture("png").catch(store.report)}>Save as PNG</Button>
        <Button onClick={() => savePicture("svg").catch(store.report)}>Save as SVG</Button>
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
