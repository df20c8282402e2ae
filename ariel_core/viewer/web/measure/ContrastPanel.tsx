// The second map's settings, and the table of what changed.

import type { Interval } from "../engine/probabilities/walk";
import { useAbout, useViewer } from "../panel/context";
import { MoveButton } from "../panel/controls";
import { CsvButton } from "../panel/download";
import { PromptField } from "../panel/Prompt";
import { Select } from "../panel/plain";
import { Reshaping } from "../panel/Settings";
import { change } from "../panel/Toolbar";
import { shownBeginning, span } from "../text/format";
import { chosen } from "../view/moves";
import { closePair, openPair, showInBoth } from "../view/pair";
import type { Offer, View } from "../view/view";
import { type Contrast, changeIn } from "./contrast";
import { OnTheSecondMap } from "./Pair";
import type { Rounds } from "./rounds";

interface Props {
  view: View;
  offers: readonly Offer[];
  found: Rounds<Contrast>;
}

export function ContrastPanel({ view, offers, found }: Props) {
  const { store } = useViewer();
  const { other } = view;
  if (!other) {
    return (
      <>
        <p class="note">
          Set a second map beside this one, with another prompt, model or temperature, and see what
          gains and what loses.
        </p>
        <div class="row">
          <button type="button" class="primary" onClick={() => store.request(openPair)}>
            Add a second map
          </button>
        </div>
      </>
    );
  }
  const isNew = found.result?.rows.length === 0;
  return (
    <>
      <details open={isNew || undefined}>
        <summary>Change B</summary>
        <OnTheSecondMap>
          <SecondModel view={view} offers={offers} />
        </OnTheSecondMap>
      </details>
      {found.result && !isNew && <Changes {...found.result} />}
      <div class="row">
        <MoveButton move={closePair}>Remove B</MoveButton>
      </div>
    </>
  );
}

function SecondModel({ view, offers }: Omit<Props, "found">) {
  const { mover } = useViewer();
  const { model } = view.other ?? view;
  const about = useAbout(model);
  const offerOf = (name: string) => offers.find((offer) => offer.name === name) ?? { name };
  const names = new Set([...offers.map(({ name }) => name), model.name]);
  return (
    <>
      <Select
        row="setting"
        label="Model of B"
        value={model.name}
        options={[...names].map((name) => [name, offerOf(name).title ?? name])}
        onChange={(name) => change(mover, () => chosen(offerOf(name)))}
      />
      <div class="setting">
        <PromptField id="second-prompt" model={model} />
      </div>
      <Reshaping model={model} about={about} />
    </>
  );
}

/** A reshaped recording knows a range. */
const isKnown = ([low, high]: Interval): boolean => low > 0 || high === 0;

function Changes({ rows }: Contrast) {
  const { store } = useViewer();
  const table = () => [
    ["text", "a", "b"],
    ...rows.map(({ text, ends, odds }) => [
      ends ? text : `${text} …`,
      ...odds.map((each) => (isKnown(each) ? [...new Set(each)].join(" to ") : "unexplored")),
    ]),
  ];
  return (
    <>
      <table class="changes" aria-label="What changed most">
        <tr>
          <th>Changed most</th>
          <th>A</th>
          <th>B</th>
        </tr>
        {rows.map((row) => (
          <tr data-gains={changeIn(row) > 0}>
            <td>
              <button
                type="button"
                class="text"
                dir="auto"
                onClick={() => store.request((now, ask) => showInBoth(now, ask, row))}
              >
                {shownBeginning(row)}
              </button>
            </td>
            {row.odds.map((each) => (
              <td>{isKnown(each) ? span(each) : "unexplored"}</td>
            ))}
          </tr>
        ))}
      </table>
      <div class="row">
        <CsvButton name="contrast" rows={table} />
      </div>
    </>
  );
}
