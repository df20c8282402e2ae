// The likeliest texts as a list beside the map.

import { useState } from "preact/hooks";
import { sum } from "../engine/collections";
import { modelKey } from "../engine/questions";
import { useTask, useViewer } from "../panel/context";
import { CsvButton } from "../panel/download";
import { ListRow, Select } from "../panel/inputs";
import { inFull } from "../text/csv";
import { percentRange, shownPrefix } from "../text/format";
import { flyToTokens } from "../view/moves";

const COUNTS = ["10", "25", "100"].map((count) => [count, count] as const);
const STEPS = [300, 3000, 10_000];
const SLOW_STEPS = [150, 600];

export function LikeliestList() {
  const { store, view } = useViewer();
  const { model, other } = view;
  const [count, setCount] = useState("10");
  const key = modelKey(model) + count;
  const { result, problem, isDone } = useTask(key, async function* (ask) {
    const { isSlow, hasGaps } = await ask(model, { kind: "about" });
    for (const steps of isSlow ? SLOW_STEPS : STEPS) {
      const ranking = await ask(model, { kind: "likeliest", count: Number(count), steps });
      yield ranking;
      if (ranking.isProven || hasGaps) return; // more steps would fill no gap
    }
  });
  const show = (tokens: number[]) =>
    store.request(async (now, ask) => (now.model === model ? flyToTokens(now, ask, tokens) : now));
  const texts = result?.texts ?? [];
  const rows = () => [
    ["text", "probability", "finished"],
    ...texts.map(({ text, low, high, ends }) => [text, inFull([low, high]), String(ends)]),
  ];
  const total = (end: "low" | "high") => Math.min(sum(texts.map((text) => text[end])), 1);
  const covered = percentRange([total("low"), total("high")]);
  const doubt = isDone
    ? "The order is not proven, and a likelier text may have been missed."
    : "Still looking for likelier ones…";
  const verdict = `Together they cover ${covered}. ${result?.isProven ? "The order is proven." : doubt}`;
  return (
    <>
      <Select
        label={other ? "Texts of A" : "Texts"}
        value={count}
        options={COUNTS}
        onChange={setCount}
      />
      <p class="remark" aria-busy={!isDone}>
        {problem ?? (result ? verdict : "Looking for the largest boxes…")}
      </p>
      <ol class="rows" aria-label="Likeliest texts">
        {texts.map(({ tokens, low, high, ...text }, i) => (
          <ListRow tag={i + 1} text={shownPrefix(text)} onClick={() => show(tokens)}>
            {(text.ends ? "" : "cut off · ") + percentRange([low, high])}
          </ListRow>
        ))}
      </ol>
      {result && <CsvButton name="likeliest" rows={rows} />}
    </>
  );
}
