// How likely some words are: a field for them, and a bar for each alternative.

import { useState } from "preact/hooks";
import { colourOfAlternative } from "../canvas/measure-colours";
import { isCutShort, isTight, within } from "../engine/probabilities/results";
import {
  type About,
  type Event,
  type Measured,
  type ModelSpec,
  modelKey,
} from "../engine/questions";
import { type Task, useTask, useViewer } from "../panel/context";
import { Field } from "../panel/Field";
import { ButtonGroup } from "../panel/inputs";
import { percent, percentRange } from "../text/format";
import { asTyped, phrasesIn } from "../text/phrases";
import { checkPhrases } from "../view/link-parts";
import { RELATIONS, type Relation } from "../view/view";

const STEPS = [100, 400, 1500, 4000];
const SLOW_STEPS = [30, 120, 400];

/** The steps of each round of measuring. One is enough for a model whose every cut is at hand. */
export const roundsFor = ({ isSlow, isCounted, recording }: About): number[] =>
  recording || isCounted ? [1] : isSlow ? SLOW_STEPS : STEPS;

export function MeasurePanel() {
  const { store, view } = useViewer();
  const [wished, wish] = useState<Relation>("contains");
  const { model, event, other } = view;
  const tasks = [useMeasured(model, event), useMeasured(other?.model, event)].slice(
    0,
    other ? 2 : 1,
  );
  // The bars end a little beyond the largest estimate, or small ones could not be compared.
  const ends = tasks.flatMap(({ result = [] }) => result.map((each) => intervalOf(each)[1]));
  const full = Math.min(1.1 * Math.max(...ends), 1) || 1;
  const relation = event?.relation ?? wished;

  function relate(relation: Relation): void {
    wish(relation);
    store.move((now) => ({ ...now, event: now.event && { ...now.event, relation } }));
  }

  const type = (text: string) =>
    store.move((now) => {
      const phrases = checkPhrases(phrasesIn(text));
      return { ...now, event: phrases.length ? { relation, phrases } : undefined };
    });

  return (
    <>
      <div class="row">
        A text
        <ButtonGroup
          label="Where the words stand"
          value={relation}
          options={Object.entries(RELATIONS) as [Relation, string][]}
          onChange={relate}
        />
      </div>
      <Field
        layout="row"
        label="Words"
        placeholder="such as he, she, or 1 to 10"
        value={asTyped(event?.phrases ?? [])}
        onCommit={type}
      />
      {event ? (
        tasks.map((task, side) => (
          <Bars {...task} event={event} full={full} title={other ? `In ${"AB"[side]}` : ""} />
        ))
      ) : (
        <p class="note">
          Type a word or a few, with commas between alternatives, and press Enter. The texts that
          have them light up, and their area is their probability.
        </p>
      )}
    </>
  );
}

/** Measure an event ever more closely, if there is one and a model to ask. */
function useMeasured(model?: ModelSpec, event?: Event) {
  const key = model && event ? modelKey(model) + JSON.stringify(event) : null;
  return useTask<Measured[]>(key, async function* (ask) {
    if (!model || !event) return;
    let earlier: Measured[] = [];
    for (const steps of roundsFor(await ask(model, { kind: "about" }))) {
      const results = await ask(model, { kind: "measure", event, steps });
      earlier = results.map((each, i) => within(each, earlier[i]));
      yield earlier;
      if (earlier.every(isTight)) return;
    }
  });
}

type BarsProps = Task<Measured[]> & { event: Event; full: number; title: string };

function Bars({ result, problem, isDone, event, full, title }: BarsProps) {
  return (
    <section aria-label={title || "Probabilities"} aria-busy={!isDone}>
      {title && <h3>{title}</h3>}
      {problem && (
        <p class="remark" role="alert">
          {problem}
        </p>
      )}
      <ol class="shares">
        {result?.map((each, i) => (
          <Bar phrase={event.phrases[i]} index={i} full={full} measured={each} />
        ))}
      </ol>
      <p class="note">
        {!isDone && "Still measuring… "}
        {result?.some(({ low, high }) => percent(low) !== percent(high)) &&
          "A bar's solid part is proven, its pale part is undecided, and the tick is the estimate. "}
        {result?.some(({ estimate }) => estimate === null) &&
          "Without a sample of whole texts there is no estimate."}
      </p>
    </section>
  );
}

/** The 95% interval that goes with the figure in a bar's head. */
const intervalOf = (measured: Measured) =>
  isCutShort(measured) && measured.estimate !== null
    ? measured.samplingInterval
    : measured.interval;

type BarProps = { phrase: string; index: number; full: number; measured: Measured };

/** A percentage with "about" before it, unless it is only a limit such as ">99.9%". */
const about = (share: number): string => percent(share).replace(/^\d/, "about $&");

function Bar({ phrase, index, full, measured }: BarProps) {
  const { palette } = useViewer();
  const { low, high, estimate, cutOff } = measured;
  const [least, most] = measured.samplingInterval;
  const [bounds, likely] = [percentRange([low, high]), percentRange(intervalOf(measured))];
  const isExact = estimate !== null && bounds === percent(estimate);
  const place = (share: number) => `${Math.min((100 * share) / full, 100)}%`;
  const figure = estimate && likely !== percent(estimate) ? about(estimate) : likely;
  const isBeforeTheLimit = !isExact && isCutShort(measured) && estimate !== null;
  const notes = [
    isBeforeTheLimit && "found before the length limit",
    likely !== bounds && likely !== percent(estimate ?? -1) && `95% interval ${likely}`,
    isCutShort(measured) && `${(least < most ? about : percent)(cutOff)} is cut off undecided`,
    `proven ${bounds}`,
  ];
  return (
    <li style={{ "--paint": colourOfAlternative(index, palette) }}>
      <div class="head">
        <bdi>{phrase}</bdi>
        <b>{isExact ? bounds : figure}</b>
      </div>
      <div class="share-bar">
        <span class="undecided" style={{ width: place(high) }} />
        <span style={{ width: place(low) }} />
        {!isExact && estimate !== null && <i style={{ left: place(estimate) }} />}
      </div>
      {!isExact && <p class="note">{notes.filter(Boolean).join("; ")}</p>}
    </li>
  );
}
