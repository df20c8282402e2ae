// What the model says, and how often: a bar for each answer, which is the key to the map's colours.

import { answerKeys } from "../canvas/measure-colours";
import { useViewer } from "../panel/context";
import { CsvButton } from "../panel/download";
import { MoveButton } from "../panel/map-controls";
import { percent, percentRange, shown } from "../text/format";
import { isByAnswer, type View } from "../view/view";
import { type Bar, barsOf, likeliestIn, MOST_MET, UNDECIDED } from "./answers";
import { Bars, meter, PhrasesField, useRounds } from "./bars";
import { LikeliestList } from "./LikeliestList";

/** The bars of each map that is coloured by answer and, once some are known to be common, its paint. */
export function useChart() {
  const { view } = useViewer();
  const { choices = [], picked } = view;
  const found = useRounds(isByAnswer(view) && choices, async function* (ask, model, rounds) {
    const { hasGaps } = await ask(model, { kind: "about" });
    for (const steps of rounds) {
      const result = await ask(model, { kind: "answers", choices, count: MOST_MET, steps });
      // The sample of a model with gaps is too small to tell more than its bounds do.
      if (hasGaps) for (const row of result.answers) row.estimate = null;
      yield result;
    }
  });
  const phrases = choices.length
    ? choices
    : likeliestIn(found.flatMap(({ result }) => result ?? []));
  const tasks = found.map(({ result, ...task }) => ({
    ...task,
    result: result && barsOf(result, phrases, choices.length > 0),
  }));
  const isGone = tasks.every(({ result }) => result?.every(({ name }) => name !== picked));
  const relation = choices.length ? "first" : "is";
  const paint = { relation, phrases, picked: isGone ? undefined : picked } as const;
  const painting = isByAnswer(view) && phrases.length ? paint : undefined;
  return { tasks, painting, isDone: tasks.every(({ isDone }) => isDone) };
}

type Chart = ReturnType<typeof useChart>;

const byAnswer = (view: View): View => ({ ...view, colour: "answer", event: undefined });

export function AnswersPanel(chart: Chart) {
  const { view } = useViewer();
  const choose = (now: View, choices: string[]) => ({
    ...byAnswer(now),
    choices,
    picked: undefined,
  });
  return (
    <>
      <PhrasesField label="Choices" phrases={view.choices} move={choose} />
      {!isByAnswer(view) && <MoveButton move={byAnswer}>Group and colour by answer</MoveButton>}
      {isByAnswer(view) ? <Answers {...chart} /> : <LikeliestList />}
    </>
  );
}

function Answers({ tasks, painting, isDone }: Chart) {
  const { view, palette } = useViewer();
  const keys = painting ? answerKeys(painting, palette) : [];
  const all = tasks.flatMap(({ result = [] }, side) => result.map((bar) => ({ ...bar, side })));
  const full = Math.max(...all.map(({ low }) => low));
  const rows = () => [
    ["map", "answer", "low", "high", "estimate"],
    ...all.map(({ side, name, low, high, estimate }) => [
      "AB"[side],
      name,
      low,
      high,
      estimate ?? "",
    ]),
  ];
  const hint = painting
    ? "Click a bar to pick out its boxes."
    : "No finished text is common. Type some choices.";
  const bar = ({ name, ...shares }: Bar) => (
    <MoveButton
      class="meter"
      style={meter({ low: shares.low }, full, keys.find(([key]) => key === name)?.[1])}
      title={percentRange([shares.low, shares.high])}
      aria-pressed={name === painting?.picked}
      data-is-key={Boolean(painting)}
      data-hatched={name === UNDECIDED}
      move={(now) => ({ ...now, picked: name === view.picked ? undefined : name })}
    >
      <bdi>{shown(name)}</bdi> <b>{figureOf(shares)}</b>
    </MoveButton>
  );
  return (
    <>
      <Bars tasks={tasks}>{(bars) => bars.map(bar)}</Bars>
      <p class="note">
        {view.choices?.length
          ? "A text counts for the choice that it names first. "
          : "Case, spacing and the signs at a text's ends are ignored. "}
        {all.some(({ name }) => name === UNDECIDED) &&
          "The undecided part may hold more of any answer. "}
        {isDone && all.length > 0 && hint}
      </p>
      <div class="row">
        <MoveButton move={(now) => ({ ...now, colour: now.other ? "change" : "probability" })}>
          List exact texts
        </MoveButton>
        {all.length > 0 && <CsvButton name="answers" rows={rows} />}
      </div>
    </>
  );
}

/** A bar's proven share, with any estimate that tells more. */
function figureOf({ low, high, estimate }: Omit<Bar, "name">): string {
  const bounds = percentRange([low, high]);
  if (bounds === percent(low)) return bounds;
  const proven = low < 1e-4 ? bounds : `≥ ${percent(low)}`;
  return estimate ? `${proven}, est. ${percent(estimate)}` : proven;
}
