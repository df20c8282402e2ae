// A decoding, word by word: a bar for each cut, with the slabs on it and the point above.

import type { Cut } from "../engine/questions";
import { slabBits } from "../exact/box";
import { inBits, percent, shownToken } from "../text/format";

interface Props {
  cuts: readonly Cut[];
  d: number;
  isRecorded?: boolean; // its rare tokens share slabs, so the model's entropy is above the slabs'
}

export function Cuts({ cuts, d, isRecorded = false }: Props) {
  return <ol class="cuts">{cuts.map((cut, i) => drawCut(cut, i % d, isRecorded))}</ol>;
}

function drawCut(
  { slab, label, position, alternatives, entropy }: Cut,
  axis: number,
  isRecorded: boolean,
) {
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
      <div>
        {inBits(slabBits(slab))}; the cut's entropy is {isRecorded && "≥ "}
        {inBits(entropy)}
      </div>
      {against.length > 0 && <div class="note">against {against.map(named).join(", ")}</div>}
    </li>
  );
}
