// The second map's settings, and the table of what changed.

import { useMemo } from "preact/hooks";
import { type Interval, modelKey } from "../engine/questions";
import { useViewer } from "../panel/context";
import { CsvButton } from "../panel/download";
import { Button } from "../panel/inputs";
import { MoveButton } from "../panel/map-controls";
import { PromptField } from "../panel/Prompt";
import { Reshaping } from "../panel/SettingsPanel";
import { ModelSelect } from "../panel/Toolbar";
import { inFull } from "../text/csv";
import { percentRange, shownPrefix } from "../text/format";
import { closePair, openPair, showInBoth } from "../view/pair";
import { modelsOf } from "../view/view";
import { type Contrast, changeIn, type Row } from "./contrast";
import { OnTheSecondMap } from "./Pair";

export function ContrastPanel({ contrast }: { contrast?: Contrast }) {
  const { store, view } = useViewer();
  // B's settings start open if there is nothing to compare yet. Only the visitor folds them.
  const isNew = useMemo(() => new Set(modelsOf(view).map(modelKey)).size === 1, [!view.other]);
  if (!view.other) {
    return (
      <>
        <p class="note">
          Set a second map beside this one, with another prompt, model or temperature, and see what
          gains and what loses.
        </p>
        <Button class="primary" onClick={() => store.request(openPair)}>
          Add a second map
        </Button>
      </>
    );
  }
  return (
    <>
      <details open={isNew}>
        <summary>Change B</summary>
        <div class="stack">
          <OnTheSecondMap>
            <ModelSelect isSecond />
            <PromptField />
            <Reshaping />
          </OnTheSecondMap>
        </div>
      </details>
      {contrast && contrast.rows.length > 0 && <Changes {...contrast} />}
      <MoveButton move={closePair}>Remove B</MoveButton>
    </>
  );
}

/** Whether a probability is worth showing. One from 0 up to some bound is of an unexplored part. */
const isKnown = ([low, high]: Interval): boolean => low > 0 || high === 0;

function Changes({ rows }: Contrast) {
  const { store } = useViewer();
  const show = (row: Row) => store.request((now, ask) => showInBoth(now, ask, row));
  const table = () => [
    ["text", "a", "b"],
    ...rows.map(({ text, ends, odds }) => [
      ends ? text : `${text} …`,
      ...odds.map((each) => (isKnown(each) ? inFull(each) : "unexplored")),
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
              <Button class="text link" dir="auto" onClick={() => show(row)}>
                {shownPrefix(row)}
              </Button>
            </td>
            {row.odds.map((each) => (
              <td>{isKnown(each) ? percentRange(each) : "unexplored"}</td>
            ))}
          </tr>
        ))}
      </table>
      <CsvButton name="contrast" rows={table} />
    </>
  );
}
