// A decoding, word by word: a bar for each cut, with the slabs on it and the point above.

import type { Cut } from "../engine/questions";
import { percent, shownToken } from "../text/format";

export function Cuts({ cuts, d }: { cuts: readonly Cut[]; d: number }) {
  return <ol class="cuts">{cuts.map((cut, i) => drawCut(cut, i % d))}</ol>;
}

function drawCut({ slab, label, position, alternatives }: Cut, axis: number) {
  const [, start, weight, total] = slab;
  const named = (slab: Cut["alternatives"][number]) =>
    `“${shownToken(slab.label)}” ${percent(slab.weight / total)}`;
  const against = alternatives.slice(0, 3).filter((other) => other.weight / total >= 1e-4);
  return (
    <li>
      <div class="head">
        <b>{shownToken(label)}</b>
        <span>{percent(weight / total)}</span>
        <span class="note">
          axis {axis} · point at {position.toFixed(3)}
        </span>
      </div>
      <div class="bar" aria-hidden="true">
        {[...alternatives, { label, start, weight }].map((each) => (
          <span
            class={each.start === start ? "chosen" : ""}
            title={named(each)}
            style={{
              left: `${(100 * each.start) / total}%`,
              width: `${(100 * each.weight) / total}%`,
            }}
          >
            {each.weight / total > 0.06 && shownToken(each.label)}
          </span>
        ))}
        <i style={{ left: `${100 * position}%` }} />
      </div>
      {against.length > 0 && <div class="note">against {against.map(named).join(", ")}</div>}
    </li>
  );
}
