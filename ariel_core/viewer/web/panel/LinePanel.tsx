import { useMemo } from "preact/hooks";
import type { Crossing } from "../engine/questions";
import { isOnPlane } from "../exact/plane";
import { count, percent, shown } from "../text/format";
import { markChanges } from "../text/matching";
import { join } from "../view/moves";
import { useViewer } from "./context";
import { CsvButton } from "./download";
import { Form, ListRow } from "./inputs";
import { MoveButton } from "./map-controls";

export function LinePanel({ crossing }: { crossing?: Crossing }) {
  const { store, view, about } = useViewer();
  const { line, plane } = view;
  const isInSlice = !line || !("ends" in line) || line.ends.every((end) => isOnPlane(plane, end));
  const list = useMemo(() => crossing && <Stretches crossing={crossing} />, [crossing]);
  const draw = (ends: string[]) =>
    store.request((now, ask) => join(now, ask, ends), { topic: "line" });
  const stretches = crossing?.stretches ?? [];
  const rows = () => [
    ["number", "sentence", "start", "share", "bits"],
    ...stretches.map((s, i) => [i + 1, s.text, s.start, s.share, Number(s.bits.toFixed(3))]),
  ];
  return (
    <>
      <details open={!line}>
        <summary>Between two sentences</summary>
        <Form class="stack" onSubmit={(fields) => draw(fields.getAll("end").map(String))}>
          <label class="field">
            <span>From</span>
            <input type="text" name="end" dir="auto" placeholder={about?.example} />
          </label>
          <label class="field">
            <span>To</span>
            <input type="text" name="end" dir="auto" />
          </label>
          <button type="submit">Draw the line</button>
        </Form>
      </details>
      {!line && <p class="note">Or choose Line or Freehand, and drag across the map.</p>}
      {line && (
        <>
          <p class="remark">
            {crossing ? summary(crossing) : "Reading along the line…"}
            {!isInSlice && " The line leaves this slice: the map shows its shadow."}
          </p>
          <div class="row">
            {crossing && <CsvButton name="line" rows={rows} />}
            <MoveButton move={(now) => ({ ...now, line: null })}>Remove the line</MoveButton>
          </div>
          {list}
          <p class="note">
            Marked words differ from the sentence before; ∅ is where some were lost.
          </p>
        </>
      )}
    </>
  );
}

function summary({ stretches, isSelection, unlisted }: Crossing): string {
  const unexplored = stretches.filter(({ ending }) => ending === "unexplored").length;
  const others = unexplored ? ` and ${count(unexplored, "unexplored part")}` : "";
  const sentences = count(stretches.length - unexplored, "sentence") + others;
  if (isSelection) {
    const selection = `an even selection: ${sentences} on ${percent(1 - unlisted)} of it`;
    return `This line crosses too many boxes to list. Here is ${selection}.`;
  }
  const slivers = unlisted > 0 ? ` Slivers too thin to list take ${percent(unlisted)}.` : "";
  return `${sentences} in order, each with its share of the line.${slivers}`;
}

/** Each sentence, with the words that differ from the one before it marked. */
function Stretches({ crossing: { stretches } }: { crossing: Crossing }) {
  const texts = stretches.map(({ text }) => shown(text));
  return (
    <ol class="rows" aria-label="Sentences on the line">
      {stretches.map(({ ending, share }, i) => (
        <ListRow tag={i + 1} text={markChanges(texts[i - 1] ?? texts[i], texts[i]).map(drawWord)}>
          {[ending, percent(share)].filter(Boolean).join(" · ")}
        </ListRow>
      ))}
    </ol>
  );
}

function drawWord([word, isNew, space]: [string, boolean, string]) {
  if (!isNew) return [word, space];
  return [word === "∅" ? <mark class="gap" /> : <mark>{word}</mark>, space];
}
