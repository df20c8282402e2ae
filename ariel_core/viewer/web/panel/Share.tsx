// The view as a link, as an iframe for another page, as a page of its own, and as a picture.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { savedPicture } from "../canvas/saved-picture";
import { reportOf } from "../hosts/python";
import { Refusal } from "../text/refusal";
import { MAX_LENGTH } from "../view/link-parts";
import { isHub, modelsOf, type Offer, offerOf } from "../view/view";
import { useViewer } from "./context";
import { download } from "./download";
import { Button, CloseButton } from "./inputs";
import { useCredit } from "./MapTitle";

const LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/;

// Only the whole map can be embedded or saved as a page. `more` is a query to add to the link.
type Props = { isWholeMap?: boolean; more?: string };

export function Share(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Share</Button>
      {isOpen && <Ways {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function whyNoLink(offers: readonly Offer[], more: string): string | undefined {
  if (more.length > MAX_LENGTH)
    return "This is too long for a link. Keep it as a model, and share that.";
  if (offers.some(({ isInThisBrowser }) => isInThisBrowser)) {
    return "Your sentences are in this browser alone, so no link can open this map for anyone else. Send them the text, or a picture.";
  }
  if (location.protocol !== "file:") return undefined;
  return "This page was opened from disk, so no link can open it for anyone else. Send them its file, or put that on a file host and share it from there.";
}

function Ways({ isWholeMap, more = "", onClose }: Props & { onClose(): void }) {
  const { store, view, offers, snapshots, python, tell } = useViewer();
  const [[isCopied, setCopied], [isSaving, setSaving]] = [useState(false), useState(false)];
  const [dialog, credit] = [useRef<HTMLDialogElement>(null), useCredit()];
  const shown = modelsOf(view).map(({ name }) => offerOf(offers, name));
  const obstacle = whyNoLink(shown, more);
  const link = new URLSearchParams(`${store.format.write(view)}&${more}`);
  const [url, embed] = obstacle ? [] : [store.address.url?.(link), store.address.embedUrl?.(link)];
  const needsRecording = shown.some(({ name }) => isHub(offers, name));
  const canSavePage = isWholeMap && !needsRecording && python;
  const lead = isCopied ? "Copied. This link opens" : "Copy this link to open";

  function close(): void {
    dialog.current?.close(); // which gives the focus back to Share
    onClose();
  }

  useLayoutEffect(() => {
    dialog.current?.showModal();
    // A browser lets only a secure page copy, and a classroom's server is not one.
    if (url) navigator.clipboard?.writeText(url).then(() => setCopied(true), console.info);
  }, []);

  /** A button that closes the dialog when its work is done. */
  function action(text: string, work: () => unknown) {
    function act(): void {
      setSaving(true);
      Promise.resolve().then(work).catch(store.report).then(close);
    }
    return (
      <Button disabled={isSaving} onClick={act}>
        {text}
      </Button>
    );
  }

  const savePicture = (format: "png" | "svg") => async () => {
    const maps = [...snapshots.values()].filter((map) => map !== null);
    if (maps.length < snapshots.size)
      throw new Refusal("The map is still being drawn. Try again in a moment.");
    download(`map.${format}`, await savedPicture(maps, format, credit));
  };
  const savePage = async () =>
    python && download("map.html", new Blob([await python.page(view)], { type: "text/html" }));

  return (
    <dialog ref={dialog} class="menu" aria-label="Share" closedby="any" onCancel={close}>
      {obstacle && <p>{obstacle}</p>}
      {url && toCopy(url, `${lead} just this view.`)}
      {isWholeMap && embed && toCopy(iframe(embed), "Or embed the map in slides or a course page.")}
      {url && LOCAL.test(location.hostname) && (
        <p class="note">An address on {location.hostname} opens only on this computer.</p>
      )}
      {canSavePage && action("Save as a web page, for offline", savePage)}
      {isWholeMap && needsRecording && !view.other && tell && (
        <>
          <p>This map needs the model. A recording of it opens at once, and on any phone.</p>
          {action("Record this view", () => tell({ view: reportOf(view) }))}
        </>
      )}
      <div class="row">
        {action("Save as PNG", savePicture("png"))}
        {action("Save as SVG", savePicture("svg"))}
        {isSaving && <span class="note">Saving…</span>}
        <CloseButton what="dialog" onClick={close} />
      </div>
    </dialog>
  );
}

const toCopy = (text: string, label: string) => (
  <label>
    {label}
    <input type="text" readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
  </label>
);

function iframe(src: string): string {
  const frame = document.createElement("iframe");
  Object.assign(frame, { src, width: "960", height: "540", title: "A map of sentences" });
  frame.style.cssText = "max-width: 100%; border: 0";
  return frame.outerHTML;
}
