// How likely some words are: a field for them, and a bar for each alternative.

import { useState } from "preact/hooks";
import { colourOfAlternative } from "../canvas/measure-colours";
import { isCutShort, isTight, within } from "../engine/probabilities/results";
import { type Event, type Measured, type ModelSpec, modelKey } from "../engine/questions";
import { useAbout, useTask, useViewer } from "../panel/context";
import { Field } from "../panel/Field";
import { ButtonGroup } from "../panel/inputs";
import { percent, percentRange } from "../text/format";
import { checkEvent } from "../view/link-parts";
import { modelsOf, RELATIONS } from "../view/view";

const STEPS = [100, 400, 1500, 4000];
const SLOW_STEPS = [30, 120, 400];

/** Split a text into alternatives at its commas. "1 to 10" stands for each of those numbers. */
function phrasesIn(text: string): string[] {
  const parts = text.split(/[,，、]/).map((part) => part.trim());
  const phrases = parts.filter(Boolean).flatMap((part) => {
    const [, first, last] = (/^(\d{1,2}) to (\d{1,2})$/.exec(part) ?? []).map(Number);
    return first < last ? Array.from({ length: last - first + 1 }, (_, i) => `${first + i}`) : part;
  });
  return [...new Set(phrases)];
}

export function MeasurePanel() {
  const { store, view } = useViewer();
  const [wished, wish] = useState<Event["relation"]>("contains");
  const { event } = view;
  const example = useAbout(view.model)?.recording ? "7, or 1 to 10" : "he, she";
  const relation = event?.relation ?? wished;

  function relate(relation: Event["relation"]): void {
    wish(relation);
    store.move((now) => ({ ...now, event: now.event && { ...now.event, relation } }));
  }

  const type = (text: string) =>
    store.move((now) => {
      const phrases = phrasesIn(text);
      return { ...now, event: phrases.length ? checkEvent({ relation, phrases }) : undefined };
    });

  return (
    <>
      <div class="row">
        A text
        <ButtonGroup
          label="Where the words stand"
          value={relation}
          options={Object.entries(RELATIONS) as [Event["relation"], string][]}
          onChange={relate}
        />
      </div>
      <Field
        layout="row"
        label="Words"
        placeholder={`such as ${example}`}
        value={event?.phrases.join(", ") ?? ""}
        onCommit={type}
      />
      {event ? (
        modelsOf(view).map((model, side, all) => (
          <Bars model={model} event={event} title={all.length > 1 ? `In ${"AB"[side]}` : ""} />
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

function Bars({ model, event, title }: { model: ModelSpec; event: Event; title: string }) {
  const key = modelKey(model) + JSON.stringify(event);
  const { result, problem, isDone } = useTask<Measured[]>(key, async function* (ask) {
    const { isSlow, isCounted, recording } = await ask(model, { kind: "about" });
    let earlier: Measured[] = [];
    for (const steps of recording || isCounted ? [1] : isSlow ? SLOW_STEPS : STEPS) {
      const results = await ask(model, { kind: "measure", event, steps });
      earlier = results.map((each, i) => within(each, earlier[i]));
      yield earlier;
      if (earlier.every(isTight)) return;
    }
  });
  // The bars end a little beyond the largest estimate, or small ones could not be compared.
  const full = Math.min(1.1 * Math.max(...(result ?? []).map((each) => intervalOf(each)[1])), 1);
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
          <Bar phrase={event.phrases[i]} index={i} full={full || 1} measured={each} />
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
