// The sentence at the chosen point, and the cuts that lead to it.

import type { Reading } from "../engine/questions";
import { slabBits } from "../exact/box";
import { shown } from "../text/format";
import { Cuts } from "./Cuts";
import { useViewer } from "./context";
import { CsvButton } from "./download";
import { numbers, PinButton } from "./Pins";

const ENDINGS = {
  unexplored:
    "The recording did not look into this part. It holds many texts, and none of them is known.",
  "cut off": "The length limit ended this text. Its box holds all that begins so.",
};

export function PointPanel({ reading }: { reading?: Reading }) {
  const { view, about } = useViewer();
  const [{ point }, hasGaps] = [view, about?.hasGaps];
  if (!point) return <p class="note">Click anywhere on the map to read the sentence there.</p>;
  if (!reading) return <p class="note">Reading…</p>;
  const cuts = reading.cuts.slice(0, reading.ending && -1); // no model made the last one of these
  const entropyHeader = hasGaps ? "least entropy" : "entropy";
  const rows = () => [
    ["word", "axis", "slab start", "probability", "point", "bits", entropyHeader],
    ...cuts.map(({ label, slab, position, entropy }, i) => {
      const [[, start, weight, total], axis] = [slab, i % point.length];
      return [label, axis, start / total, weight / total, position, slabBits(slab), entropy];
    }),
  ];
  return (
    <>
      <div class="field">
        <bdi class="sentence">{shown(reading.text)}</bdi>
        <PinButton />
      </div>
      {!reading.isCanonical && (
        <p class="remark">
          This text can be cut into tokens in more than one way. Typed in, it would encode to
          another box than this one, whose tokens are below.
        </p>
      )}
      {reading.ending && <p class="remark">{ENDINGS[reading.ending]}</p>}
      <p class="note">
        Each word cuts an axis; the point ▼ picks a slab. Half a side costs one bit, and the entropy
        is a cut's average cost.
      </p>
      <Cuts cuts={cuts} d={point.length} hasGaps={hasGaps} />
      <details>
        <summary>The point's numbers</summary>
        <code>{numbers(point)}</code>
      </details>
      <CsvButton name="decoding" rows={rows} />
    </>
  );
}
