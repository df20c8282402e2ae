import { FAMILY, LEADING } from "./line-breaking";
import type { Label } from "./sentence-labels";

/** The labels are a real list, which a screen reader reads with the words that they leave out. */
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
            {before && <span class="unseen" data-words={before} />}
            {lines.map((line, i) => (
              <span class="line">
                {before && i === 0 && "…"}
                {line}
                {after && i === lines.length - 1 && "…"}
              </span>
            ))}
            {after && <span class="unseen" data-words={after} />}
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
