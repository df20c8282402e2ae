// The likeliest texts as a list beside the map.

import { useState } from "preact/hooks";
import { sum } from "../engine/probabilities/walk";
import { modelKey, type Ranking } from "../engine/questions";
import { useViewer } from "../panel/context";
import { CsvButton } from "../panel/download";
import { Select } from "../panel/plain";
import { shownBeginning, span } from "../text/format";
import { flyToTokens } from "../view/moves";
import type { View } from "../view/view";
import { useRounds } from "./rounds";

const COUNTS = ["10", "25", "100"];
const STEPS = [300, 3000, 10_000];
const SLOW_STEPS = [150, 600];

export function LikeliestPanel({ view: { model, other } }: { view: View }) {
  const { store } = useViewer();
  const [count, setCount] = useState(10);
  const { result, problem, isDone } = useRounds<Ranking>(
    modelKey(model) + count,
    async function* (ask) {
      const { isSlow, recording } = await ask(model, { kind: "about" });
      for (const steps of isSlow ? SLOW_STEPS : STEPS) {
        const ranking = await ask(model, { kind: "likeliest", count, steps });
        yield ranking;
        if (ranking.isProven || recording) return;
      }
    },
  );
  const texts = result?.texts ?? [];
  const rows = () => [
    ["text", "probability", "finished"],
    ...texts.map(({ text, low, high, ends }) => [
      text,
      low === high ? low : `${low} to ${high}`,
      String(ends),
    ]),
  ];
  const covered = span(
    (["low", "high"] as const).map((end) => Math.min(sum(texts.map((each) => each[end])), 1)),
  );
  const doubt = isDone
    ? "The order is not proven, and a likelier text may have been missed."
    : "Still looking for likelier ones…";
  return (
    <>
      <div class="row">
        <Select
          label={other ? "Texts of A" : "Texts"}
          value={String(count)}
          options={COUNTS.map((each) => [each, each])}
          onChange={(each) => setCount(Number(each))}
        />
        {result && <CsvButton name="likeliest" rows={rows} />}
      </div>
      <p class="remark" aria-busy={!isDone}>
        {problem ??
          (result
            ? `Together they cover ${covered}. ${result.isProven ? "The order is proven." : doubt}`
            : "Looking for the largest boxes…")}
      </p>
      <ol class="rows" aria-label="Likeliest texts">
        {texts.map(({ tokens, low, high, ...text }, i) => (
          <li>
            <span class="tag">{i + 1}</span>
            <button
              type="button"
              class="text"
              dir="auto"
              onClick={() =>
                store.request(async (now, ask) =>
                  now.model === model ? flyToTokens(now, ask, tokens) : now,
                )
              }
            >
              {shownBeginning(text)}
            </button>
            <span class="note">
              {!text.ends && "cut off · "}
              {span([low, high])}
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}
