// A decoding, word by word: a bar for each cut, with the slabs on it and the point above.

import type { Cut } from "../engine/questions";
import { slabBits } from "../exact/box";
import { inBits, percent, shownToken } from "../text/format";

interface Props {
  cuts: readonly Cut[];
  d: number;
  hasGaps?: boolean; // rare tokens share slabs, so the model's entropy is above the slabs'
}

export const Cuts = ({ cuts, d, hasGaps = false }: Props) => (
  <ol class="cuts">{cuts.map((cut, i) => drawCut(cut, i % d, hasGaps))}</ol>
);

function drawCut(cut: Cut, axis: number, hasGaps: boolean) {
  const { slab, label, position, alternatives, entropy } = cut;
  const place = (weight: number) => `${(100 * weight) / slab[3]}%`;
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
            style={{ left: place(each.start), width: place(each.weight) }}
          >
            {each.weight / total > 0.06 && shownToken(each.label)}
          </span>
        ))}
        <i style={{ left: `${100 * position}%` }} />
      </div>
      <div>
        {inBits(slabBits(slab))}; the cut's entropy is {hasGaps && "≥ "}
        {inBits(entropy)}
      </div>
      {against.length > 0 && <div class="note">against {against.map(named).join(", ")}</div>}
    </li>
  );
}
