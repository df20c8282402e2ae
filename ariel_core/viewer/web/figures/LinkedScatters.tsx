// The linked pictures of Compare. A sentence that is lit or lassoed in one is so in all.

import { useMemo, useState } from "preact/hooks";
import { Button } from "../panel/inputs";
import { keepFocusIn } from "../panel/keyboard";
import { count, shown } from "../text/format";
import type { FigureProps, PanelData, PanelsData } from "./data";
import { Entry } from "./parts";
import { Scatter } from "./Scatter";
import { isInside, nearest, readGesture, writeGesture } from "./selection";

export function LinkedScatters({ data, choices, choose }: FigureProps<PanelsData>) {
  const [hover, setHover] = useState<{ panel: PanelData; row: number }>();
  const named = (name?: string) => data.panels.find((panel) => panel.name === name);
  const only = data.classes.find(({ name }) => name === choices.only)?.name;
  const full = named(choices.full);
  const [pick, lasso] = [readGesture(choices.pick), readGesture(choices.lasso)];
  const [picked, lassoed] = [named(pick?.panel), named(lasso?.panel)];

  const textsOf = (panel: PanelData) => panel.sentences ?? data.sentences;
  /** Whether two plots show the same sentences. Random points are each plot's own. */
  const areLinked = (a: PanelData, b?: PanelData) => b !== undefined && textsOf(a) === textsOf(b);
  const isOnOtherAxes = data.lassoed?.axes === choices.lassoed && choices.lassoed !== data.axes;
  const selected = useMemo(() => {
    if (!lasso || !lassoed) return undefined;
    const groups = lassoed.groups.filter(({ name }) => !only || name === only);
    const rows = groups.flatMap((group) => group.rows);
    const places = isOnOtherAxes && data.lassoed ? data.lassoed.places : lassoed.places;
    return new Set(rows.filter((row) => isInside(places[row], lasso.places)));
  }, [choices.lasso, choices.lassoed, lassoed, only]);
  const near = pick && picked && !picked.canDecode ? nearest(picked.places, pick.places) : [];

  /** What stands below a plot: a heading, and the sentences pointed at, picked or lassoed. */
  function reading(panel: PanelData): [string, string[]] {
    const texts = (rows: Iterable<number>) => [...rows].map((row) => textsOf(panel)[row]);
    if (hover?.panel === panel) return ["", texts([hover.row])];
    if (panel === picked && !panel.canDecode) return ["The nearest dots:", texts(near)];
    if (panel === picked) {
      const isAnswered = data.answer?.pick === choices.pick;
      const heading = pick?.places[1] ? "Along the line:" : "";
      return isAnswered ? [heading, data.answer?.sentences ?? []] : ["Decoding…", []];
    }
    if (panel !== lassoed || !selected) return ["", []];
    return [`The lasso holds ${count(selected.size, "sentence")}.`, texts(selected)];
  }

  const cleared = { pick: "", lasso: "", lassoed: "" };
  return (
    <div ref={keepFocusIn} style={{ display: "contents" }}>
      <div class="toolbar">
        <fieldset class="entries classes" aria-label="Classes">
          {data.classes.map((style) => (
            <Button
              title="Show this class alone"
              aria-pressed={style.name === only}
              onClick={() => choose({ only: style.name === only ? "" : style.name })}
            >
              <Entry style={style} />
            </Button>
          ))}
        </fieldset>
        {pick || lasso ? (
          <Button class="link" onClick={() => choose(cleared)}>
            Clear
          </Button>
        ) : (
          <span class="note">Point, click, drag a line, or circle some dots.</span>
        )}
      </div>
      <div class="plots" data-full={Boolean(full) || data.panels.length === 1}>
        {(full ? [full] : data.panels).map((panel) => {
          const [heading, sentences] = reading(panel);
          const lit = hover && areLinked(panel, hover.panel) ? [hover.row] : [];
          const ownLasso = panel === lassoed && !isOnOtherAxes ? lasso : null;
          return (
            <Scatter
              key={panel.name}
              {...{ data, panel, only, choices, choose }}
              selected={areLinked(panel, lassoed) ? selected : undefined}
              lit={areLinked(panel, picked) ? [...near, ...lit] : lit}
              drawn={(panel === picked ? pick : ownLasso)?.places}
              onHover={(row) => setHover(row === undefined ? undefined : { panel, row })}
              onGesture={(kind, places) =>
                choose({
                  ...cleared,
                  lassoed: kind === "lasso" ? (data.axes ?? "") : "",
                  [kind]: writeGesture({ panel: panel.name, places }),
                })
              }
            >
              <output aria-label={`Read in ${panel.name}`} aria-busy={heading === "Decoding…"}>
                {heading && <span class="note">{heading}</span>}
                {sentences.map((sentence) => (
                  <p dir="auto">{shown(sentence)}</p>
                ))}
              </output>
            </Scatter>
          );
        })}
      </div>
    </div>
  );
}
