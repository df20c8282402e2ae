// What the model says, and how often: a bar for each answer, which is the key to the map's colours.

import { answerKeys } from "../canvas/measure-colours";
import { type Answered, modelKey } from "../engine/questions";
import { type Task, useTask, useViewer } from "../panel/context";
import { CsvButton } from "../panel/download";
import { Field } from "../panel/Field";
import { MoveButton } from "../panel/map-controls";
import { percent, percentRange, shown } from "../text/format";
import { asTyped, phrasesIn } from "../text/phrases";
import { checkPhrases } from "../view/link-parts";
import { isByAnswer, modelsOf, type Painting, type View } from "../view/view";
import { type Bar, barsOf, likeliestIn, MOST_MET, UNDECIDED } from "./answers";
import { LikeliestList } from "./LikeliestList";
import { roundsFor } from "./MeasurePanel";

interface Chart extends Task<Bar[][]> {
  painting?: Painting; // none until some answers are known to be common
}

/** The bars of each map that is coloured by answer, and what to paint on it. */
export function useChart(): Chart {
  const { view } = useViewer();
  const [models, { choices = [], picked }] = [modelsOf(view), view];
  const key = isByAnswer(view) ? JSON.stringify([models.map(modelKey), choices]) : null;
  const task = useTask(key, async function* (ask) {
    const abouts = await Promise.all(models.map((model) => ask(model, { kind: "about" })));
    const rounds = abouts.map(roundsFor);
    for (let round = 0; rounds.some((steps) => round < steps.length); round++) {
      const asked = models.map(async (model, side): Promise<Answered> => {
        const steps = rounds[side][round] ?? rounds[side].at(-1);
        const found = await ask(model, { kind: "answers", choices, count: MOST_MET, steps });
        // A recording's sample is too small to tell more than its bounds do.
        if (!abouts[side].recording) return found;
        return { ...found, answers: found.answers.map((row) => ({ ...row, estimate: null })) };
      });
      yield await Promise.all(asked);
    }
  });
  const phrases = choices.length ? choices : likeliestIn(task.result ?? []);
  const relation = choices.length ? "first" : "is";
  const result = task.result?.map((found) => barsOf(found, phrases, choices.length > 0));
  const isGone = result?.flat().every(({ name }) => name !== picked);
  const painting = { relation, phrases, picked: isGone ? undefined : picked } as const;
  return { ...task, result, painting: key && phrases.length ? painting : undefined };
}

const byAnswer = (view: View): View => ({ ...view, colour: "answer", event: undefined });

export function AnswersPanel(chart: Chart) {
  const { store, view } = useViewer();
  const type = (text: string) =>
    store.move((now) => ({
      ...byAnswer(now),
      choices: checkPhrases(phrasesIn(text)),
      picked: undefined,
    }));
  return (
    <>
      <Field
        layout="row"
        label="Choices"
        placeholder="such as yes, no, or 1 to 10"
        value={asTyped(view.choices ?? [])}
        onCommit={type}
      />
      {isByAnswer(view) ? (
        <Bars {...chart} />
      ) : (
        <>
          <MoveButton move={byAnswer}>Group and colour by answer</MoveButton>
          <LikeliestList />
        </>
      )}
    </>
  );
}

function Bars({ result: sides = [], painting, problem, isDone }: Chart) {
  const { view, palette } = useViewer();
  const fills = new Map(
    painting && answerKeys(painting, palette).map(([name, fill]) => [name, fill]),
  );
  const full = Math.max(...sides.flat().map(({ low }) => low));
  const table = () => [
    ["map", "answer", "low", "high", "estimate"],
    ...sides.flatMap((bars, side) =>
      bars.map(({ name, low, high, estimate }) => ["AB"[side], name, low, high, estimate ?? ""]),
    ),
  ];
  const hint = painting
    ? "Click a bar to pick out its boxes."
    : "No finished text is common. Type some choices.";
  return (
    <section
      class="answers"
      aria-label="Answers"
      aria-busy={!isDone}
      data-is-key={Boolean(painting)}
    >
      {problem && (
        <p class="remark" role="alert">
          {problem}
        </p>
      )}
      {sides.map((bars, side) => (
        <div class="bars">
          {view.other && <h3>In {"AB"[side]}</h3>}
          {bars.map((bar) => (
            <MoveButton
              style={{ "--paint": fills.get(bar.name), "--low": `${(100 * bar.low) / full}%` }}
              title={percentRange([bar.low, bar.high])}
              aria-pressed={bar.name === painting?.picked}
              data-hatched={bar.name === UNDECIDED}
              move={(now) => ({ ...now, picked: bar.name === view.picked ? undefined : bar.name })}
            >
              <bdi>{shown(bar.name)}</bdi> <b>{figureOf(bar)}</b>
            </MoveButton>
          ))}
        </div>
      ))}
      <p class="note">
        {!isDone && "Still measuring… "}
        {view.choices?.length
          ? "A text counts for the choice that it names first. "
          : "Case, spacing and the signs at a text's ends are ignored. "}
        {sides.flat().some(({ name }) => name === UNDECIDED) &&
          "The undecided part may hold more of any answer. "}
        {isDone && !problem && hint}
      </p>
      <div class="row">
        <MoveButton move={(now) => ({ ...now, colour: now.other ? "change" : "probability" })}>
          List exact texts
        </MoveButton>
        {sides.length > 0 && <CsvButton name="answers" rows={table} />}
      </div>
    </section>
  );
}

/** A bar's proven share, with any estimate that tells more. */
function figureOf({ low, high, estimate }: Bar): string {
  const bounds = percentRange([low, high]);
  if (bounds === percent(low)) return bounds;
  const proven = low < 1e-4 ? bounds : `≥ ${percent(low)}`;
  return estimate ? `${proven}, est. ${percent(estimate)}` : proven;
}
