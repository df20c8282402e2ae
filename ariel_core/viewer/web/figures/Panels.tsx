// The linked pictures of Compare. A sentence that is lit or lassoed in one is so in all.

import { useMemo, useState } from "preact/hooks";
import { ButtonGroup } from "../panel/plain";
import { count, shown } from "../text/format";
import type { FigureProps, Look, PanelData, PanelsData } from "./data";
import { Panel } from "./Panel";
import { marker } from "./paint";
import { isInside, nearest, readGesture, writeGesture } from "./spots";

const TOOLS = Object.entries({ "": "Lasso", line: "Line" });

export function Panels({ data, choices, choose }: FigureProps<PanelsData>) {
  const [hover, setHover] = useState<{ panel: PanelData; row: number }>();
  const named = (name?: string) => data.panels.find((panel) => panel.name === name);
  const only = data.classes.find(({ name }) => name === choices.only)?.name;
  const full = named(choices.full);
  const drawsLine = choices.tool === "line";
  const [pick, lasso] = [readGesture(choices.pick), readGesture(choices.lasso)];
  const [picked, lassoed] = [named(pick?.panel), named(lasso?.panel)];

  const textsOf = (panel: PanelData) => panel.sentences ?? data.sentences;
  /** Random points are each panel's own. */
  const areLinked = (a: PanelData, b?: PanelData) => b !== undefined && textsOf(a) === textsOf(b);
  const isOnOtherAxes = data.lassoed?.axes === choices.lassoed && choices.lassoed !== data.axes;
  const selected = useMemo(() => {
    if (!lasso || !lassoed) return undefined;
    const groups = lassoed.groups.filter(({ name }) => !only || name === only);
    const rows = groups.flatMap((group) => group.rows);
    const places = isOnOtherAxes && data.lassoed ? data.lassoed.places : lassoed.places;
    return new Set(rows.filter((row) => isInside(places[row], lasso.spots)));
  }, [choices.lasso, choices.lassoed, lassoed, only]);
  const near = pick && picked && !picked.canDecode ? nearest(picked.places, pick.spots) : [];

  /** A heading and some sentences. */
  function reading(panel: PanelData): [string, string[]] {
    const texts = (rows: Iterable<number>) => [...rows].map((row) => textsOf(panel)[row]);
    if (hover?.panel === panel) return ["", texts([hover.row])];
    if (panel === picked && !panel.canDecode) return ["The nearest dots:", texts(near)];
    if (panel === picked) {
      const isAnswered = data.answer?.pick === choices.pick;
      const heading = pick?.spots[1] ? "Along the line:" : "";
      return isAnswered ? [heading, data.answer?.sentences ?? []] : ["Decoding…", []];
    }
    if (panel !== lassoed || !selected) return ["", []];
    return [`The lasso holds ${count(selected.size, "sentence")}.`, texts(selected)];
  }

  return (
    <>
      <div class="toolbar">
        <fieldset class="classes" aria-label="Classes">
          {data.classes.map((look) => (
            <button
              type="button"
              title="Show this class alone"
              aria-pressed={look.name === only}
              onClick={() => choose({ only: look.name === only ? "" : look.name })}
            >
              <Swatch look={look} />
              <bdi>{look.name}</bdi>
            </button>
          ))}
        </fieldset>
        <span class="note">Hover, click, or drag a</span>
        <ButtonGroup
          label="Drawing tool"
          value={drawsLine ? "line" : ""}
          options={TOOLS}
          onChange={(tool) => choose({ tool })}
        />
        <button
          type="button"
          disabled={!pick && !lasso}
          onClick={() => choose({ pick: "", lasso: "", lassoed: "" })}
        >
          Clear
        </button>
      </div>
      <div class="plots">
        {(full ? [full] : data.panels).map((panel) => {
          const [heading, sentences] = reading(panel);
          const lit = hover && areLinked(panel, hover.panel) ? [hover.row] : [];
          const toggleFull = () => choose({ full: full ? "" : panel.name });
          return (
            <Panel
              key={panel.name}
              data={data}
              panel={panel}
              marks={{
                only,
                selected: areLinked(panel, lassoed) ? selected : undefined,
                lit: areLinked(panel, picked) ? [...near, ...lit] : lit,
                pick: panel === picked ? pick?.spots : undefined,
                lasso: panel === lassoed && !isOnOtherAxes ? lasso?.spots : undefined,
              }}
              drawsLine={drawsLine}
              isFull={panel === full}
              onFull={data.panels.length > 1 ? toggleFull : undefined}
              onHover={(row) => setHover(row === undefined ? undefined : { panel, row })}
              onGesture={(kind, spots) =>
                choose({
                  pick: "",
                  lasso: "",
                  lassoed: kind === "lasso" ? (data.axes ?? "") : "",
                  [kind]: writeGesture({ panel: panel.name, spots }),
                })
              }
            >
              <output aria-label={`Read in ${panel.name}`} aria-busy={heading === "Decoding…"}>
                {heading && <span class="note">{heading}</span>}
                {sentences.map((sentence) => (
                  <p dir="auto">{shown(sentence)}</p>
                ))}
              </output>
            </Panel>
          );
        })}
      </div>
    </>
  );
}

export function Swatch({ look }: { look: Look }) {
  return (
    <svg class="swatch" viewBox="-8 -8 16 16" aria-hidden="true">
      <polygon points={marker(look.symbol, 7.5).join(" ")} fill={look.colour} />
    </svg>
  );
}
