import { FAMILY, LEADING, visibleLines } from "./line-breaking";
import type { Label } from "./sentence-labels";

/** The labels as an HTML list. A screen reader also hears the words that "…" stands for. */
export function SentenceList({ labels, chosen }: { labels: readonly Label[]; chosen?: string }) {
  const style = { fontFamily: FAMILY, lineHeight: LEADING };
  return (
    <ul class="labels" aria-label="Sentences in view" style={style}>
      {labels.map((label) => drawLabel(label, chosen))}
    </ul>
  );
}

function drawLabel({ landmark, wrapped, bounds, size, tie, isUpright }: Label, chosen?: string) {
  const { before, after, note, isNoteBelow } = wrapped;
  const [x, y] = [bounds.x, isUpright ? bounds.y + bounds.height : bounds.y].map(Math.round);
  const style = {
    transform: `translate(${x}px, ${y}px)${isUpright ? " rotate(-90deg)" : ""}`,
    width: `${Math.ceil(isUpright ? bounds.height : bounds.width)}px`,
    fontSize: `${size}px`,
  };
  const kind = landmark.text === chosen ? "chosen" : landmark.isFiller ? "filler" : "";
  return (
    <li key={landmark.text} dir="auto" class={kind} data-tie={tie} style={style}>
      {before && <span class="unseen" data-words={before} />}
      {visibleLines({ ...wrapped, note: "", isNoteBelow: false }).map((line) => (
        <span class="line">{line}</span>
      ))}
      {after && <span class="unseen" data-words={after} />}
      {note && (
        <span class="share" data-below={isNoteBelow}>
          {isNoteBelow ? ` ${note}` : ` · ${note}`}
        </span>
      )}
    </li>
  );
}
