// A decoding, word by word: a bar for each cut, with the slabs on it and the point above.

import type { Cut, Reading } from "../engine/questions";
import type { Point } from "../exact/box";
import { decimalText } from "../exact/decimals";
import { percent, shown, shownToken } from "../text/format";
import { CsvButton } from "./download";

export const numbers = (point: Point): string => point.map(decimalText).join(", ");

export function PointPanel({ point, reading }: { point: Point | null; reading?: Reading }) {
  if (!point) return <p class="note">Click anywhere on the map to read the sentence there.</p>;
  if (!reading) return <p class="note">Reading…</p>;
  const rows = () => [
    ["word", "axis", "slab start", "probability", "point"],
    ...reading.cuts.map(({ label, slab: [, start, weight, total], position }, i) => [
      label,
      i % point.length,
      start / total,
      weight / total,
      position,
    ]),
  ];
  return (
    <>
      <p class="sentence" dir="auto">
        {shown(reading.text)}
      </p>
      {!reading.isCanonical && (
        <p class="remark">
          This text can be cut into tokens in more than one way. Typed in, it would encode to
          another box than this one, whose tokens are below.
        </p>
      )}
      {reading.ending === "unexplored" && (
        <p class="remark">
          The recording did not look into this part. It holds many texts, and none of them is known.
        </p>
      )}
      {reading.ending === "cut off" && (
        <p class="remark">The length limit ended this text. Its box holds all that begins so.</p>
      )}
      <p class="note">Each word cuts an axis; the point ▼ picks a slab.</p>
      <ol class="cuts">
        {reading.cuts.slice(0, reading.ending && -1).map((cut, i) => (
          <CutRow cut={cut} axis={i % point.length} />
        ))}
      </ol>
      <details>
        <summary>The point's numbers</summary>
        <code>{numbers(point)}</code>
      </details>
      <div class="row">
        <CsvButton name="decoding" rows={rows} />
      </div>
    </>
  );
}

function CutRow({
  cut: { slab, label, position, alternatives },
  axis,
}: {
  cut: Cut;
  axis: number;
}) {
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
