// How likely some words are: a field for them, and a bar for each alternative.

import { useState } from "preact/hooks";
import { colourOfAlternative } from "../canvas/measure-colours";
import { isCutShort, isTight, within } from "../engine/probabilities/results";
import type { Measured } from "../engine/questions";
import { useViewer } from "../panel/context";
import { ButtonGroup } from "../panel/inputs";
import { MoveButton } from "../panel/map-controls";
import { percent, percentRange } from "../text/format";
import { RELATIONS, type Relation, type View } from "../view/view";
import { Bars, meter, PhrasesField, useRounds } from "./bars";

export function MeasurePanel() {
  const { store, view, palette } = useViewer();
  const [wished, wish] = useState<Relation>("contains");
  const [{ event }, relation] = [view, view.event?.relation ?? wished];
  const tasks = useRounds(event, async function* (ask, model, rounds) {
    let earlier: Measured[] = [];
    for (const steps of rounds) {
      const results = event ? await ask(model, { kind: "measure", event, steps }) : [];
      earlier = results.map((each, i) => within(each, earlier[i]));
      yield earlier;
      if (earlier.every(isTight)) return;
    }
  });
  const all = tasks.flatMap(({ result = [] }) => result);
  // The bars end a little beyond the largest estimate, or small ones could not be compared.
  const full = Math.min(1.1 * Math.max(...all.map((each) => intervalOf(each)[1])), 1) || 1;

  const paint = (now: View, phrases: readonly string[] = [], how = relation): View => ({
    ...now,
    event: phrases.length ? { relation: how, phrases } : undefined,
  });

  function relate(how: Relation): void {
    wish(how);
    store.move((now) => paint(now, now.event?.phrases, how));
  }

  function bar(measured: Measured, i: number) {
    const [figure, note] = describe(measured);
    const shares = note ? measured : { low: measured.low };
    return (
      <div class="shares">
        <div class="meter" style={meter(shares, full, colourOfAlternative(i, palette))}>
          <bdi>{event?.phrases[i]}</bdi> <b>{figure}</b>
        </div>
        {note && <p class="note">{note}</p>}
      </div>
    );
  }

  const options = Object.entries(RELATIONS) as [Relation, string][];
  return (
    <>
      <div class="field">
        <span>A text</span>
        <ButtonGroup
          label="Where the words stand"
          value={relation}
          options={options}
          onChange={relate}
        />
      </div>
      <PhrasesField label="Words" phrases={event?.phrases} move={paint} />
      <Bars tasks={tasks}>{(result) => result.map(bar)}</Bars>
      <p class="note">
        {!event &&
          "Type a word or a few, with commas between alternatives, and press Enter. The texts that have them light up, and their area is their probability."}
        {all.some(({ low, high }) => percent(low) !== percent(high)) &&
          "A bar's solid part is proven, its pale part is undecided, and the tick is the estimate. "}
        {all.some(({ estimate }) => estimate === null) &&
          "Without a sample of whole texts there is no estimate."}
      </p>
      {event && <MoveButton move={paint}>Remove the words</MoveButton>}
    </>
  );
}

/** The 95% interval that goes with a bar's figure. */
const intervalOf = (measured: Measured) =>
  isCutShort(measured) && measured.estimate !== null
    ? measured.samplingInterval
    : measured.interval;

/** A percentage with "about" before it, unless it is only a limit such as ">99.9%". */
const about = (share: number): string => percent(share).replace(/^\d/, "about $&");

/** A bar's figure and, unless that is exact, a note on how sure it is. */
function describe(measured: Measured): [figure: string, note?: string] {
  const { low, high, estimate, cutOff } = measured;
  const [least, most] = measured.samplingInterval;
  const [bounds, likely] = [percentRange([low, high]), percentRange(intervalOf(measured))];
  if (estimate !== null && bounds === percent(estimate)) return [bounds];
  const figure = estimate && likely !== percent(estimate) ? about(estimate) : likely;
  const notes = [
    isCutShort(measured) && estimate !== null && "found before the length limit",
    likely !== bounds && likely !== percent(estimate ?? -1) && `95% interval ${likely}`,
    isCutShort(measured) && `${(least < most ? about : percent)(cutOff)} is cut off undecided`,
    `proven ${bounds}`,
  ];
  return [figure, notes.filter(Boolean).join("; ")];
}
