import { FAMILY, LEADING } from "./line-breaking";
import type { Label } from "./sentence-labels";

/** The labels are a real list, so a screen reader reads just what is seen, each sentence whole. */
export function SentenceList({ labels, chosen }: { labels: readonly Label[]; chosen?: string }) {
  return (
    <ul
      class="labels"
      aria-label="Sentences in view"
      style={{ fontFamily: FAMILY, lineHeight: LEADING }}
    >
      {labels.map(
        ({ landmark, setting: { before, lines, after, note, isNoteBelow }, bounds, size, tie }) => (
          <li
            key={landmark.text}
            dir="auto"
            class={landmark.text === chosen ? "chosen" : landmark.isFiller ? "filler" : ""}
            data-tie={tie}
            style={{
              transform: `translate(${Math.round(bounds.x)}px, ${Math.round(bounds.y)}px)`,
              width: `${Math.ceil(bounds.width)}px`,
              fontSize: `${size}px`,
            }}
          >
            {before && <span class="unseen">{before}</span>}
            {lines.map((line) => (
              <span class="line">{line}</span>
            ))}
            {after && <span class="unseen">{after}</span>}
            {note && (
              <span class="share" data-below={isNoteBelow}>
                {isNoteBelow ? ` ${note}` : ` · ${note}`}
              </span>
            )}
          </li>
        ),
      )}
    </ul>
  );
}
