// One space at one moment of its training: its square, and the two shares that are measured of it.

import { useState } from "preact/hooks";
import type { Place } from "../exact/plane";
import { nearestReading, type SquareData } from "../figures/planes/data";
import { Square } from "../figures/planes/Square";
import { percent, shown } from "../text/format";

/** As `comparison/learning/frames.py` writes it. */
export interface Frame {
  square: SquareData;
  back: number;
  verdict: string;
}

interface Props {
  name: string;
  what: string;
  frame?: Frame; // none until it is trained
  sentences: number;
  colours: Record<string, string>;
  isDark: boolean;
}

export function Learner({ name, what, frame, sentences, colours, isDark }: Props) {
  const [pointer, setPointer] = useState<Place>();
  function point({ clientX, clientY, currentTarget }: PointerEvent): void {
    const { left, bottom, width, height } = (currentTarget as Element).getBoundingClientRect();
    setPointer([(clientX - left) / width, (bottom - clientY) / height]);
  }
  const [text, isValid] = frame && pointer ? nearestReading(frame.square, pointer) : [null];
  return (
    <section class="learner" aria-label={name} style={{ "--model": colours[name] }}>
      <header>
        <b>{name}</b> <span class="note">{what}</span>
      </header>
      <div
        class="pointed"
        onPointerMove={point}
        onPointerUp={point}
        onPointerLeave={({ pointerType }) => pointerType === "touch" || setPointer(undefined)}
      >
        <Square name={name} data={frame?.square} isDark={isDark} pointer={pointer} />
        {text !== null && pointer && (
          <output class="tip" data-low={pointer[1] > 0.5}>
            <bdi>{shown(text)}</bdi> {!isValid && <span>✗ a hole</span>}
          </output>
        )}
      </div>
      <div class="measured">
        <p class="verdict">{frame?.verdict ?? "Not trained yet"}</p>
        <Share
          share={frame && frame.back / sentences}
          of={`the ${sentences} sentences come back`}
        />
        <Share share={frame?.square.validShare ?? undefined} of="the square is one of them" />
      </div>
    </section>
  );
}

/** A percentage in words, on a bar of that length. */
const Share = ({ share, of }: { share?: number; of: string }) => (
  <p class="share-of" style={{ "--share": `${100 * (share ?? 0)}%` }}>
    <b>{share === undefined ? "–" : percent(share)}</b> of {of}
  </p>
);
