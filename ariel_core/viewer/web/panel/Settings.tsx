// All that is one click away from the first screen.

import { useRef } from "preact/hooks";
import { panned, zoomed } from "../canvas/camera";
import { quoted, Refusal } from "../text/refusal";
import { reshape, start } from "../view/moves";
import { COLOURINGS, type Colouring, colouringsOf, type View } from "../view/view";
import { Axes } from "./Axes";
import { useAbout, useViewer } from "./context";
import { Nudge, Zoom } from "./controls";
import { Field } from "./Field";
import { Pins } from "./Pins";
import { PromptField } from "./Prompt";

export function Settings({ view, offersPrompt }: { view: View; offersPrompt: boolean }) {
  const { store } = useViewer();
  const about = useAbout(view.model);
  return (
    <>
      <h3>Axes and colour</h3>
      <Axes view={view} />
      <div class="setting">
        <label for="colour">Colour by</label>
        <select
          id="colour"
          value={view.colour}
          onChange={({ currentTarget: { value } }) =>
            store.move((now) => ({ ...now, colour: value as Colouring }))
          }
        >
          {(about ? colouringsOf(about) : [view.colour]).map((colour) => (
            <option value={colour}>{COLOURINGS[colour]}</option>
          ))}
        </select>
      </div>
      <h3>Reshape</h3>
      {offersPrompt && (
        <div class="setting">
          <PromptField model={view.model} />
        </div>
      )}
      <Reshape view={view} />
      {about?.recording?.isFromServer && (
        <p class="note">
          A server lists only its likeliest tokens. The rest, the tail, are guessed to be as few as
          they can be. So above a temperature of 1 the listed ones are drawn too large, and below 1
          too small.
        </p>
      )}
      <h3>Pins</h3>
      <Pins view={view} />
      <h3>Zoom and pan</h3>
      <div class="row">
        <Zoom />
        <span class="group">
          <Nudge to={zoomed([2, 1])} name="Zoom out across">
            ↔−
          </Nudge>
          <Nudge to={zoomed([0.5, 1])} name="Zoom in across">
            ↔+
          </Nudge>
          <Nudge to={zoomed([1, 2])} name="Zoom out upward">
            ↕−
          </Nudge>
          <Nudge to={zoomed([1, 0.5])} name="Zoom in upward">
            ↕+
          </Nudge>
        </span>
        <span class="group">
          <Nudge to={panned([-1 / 3, 0])} name="Pan left">
            ←
          </Nudge>
          <Nudge to={panned([0, 1 / 3])} name="Pan up">
            ↑
          </Nudge>
          <Nudge to={panned([0, -1 / 3])} name="Pan down">
            ↓
          </Nudge>
          <Nudge to={panned([1 / 3, 0])} name="Pan right">
            →
          </Nudge>
        </span>
        <button
          type="button"
          title="Back to where this model opens"
          onClick={() => store.request(start)}
        >
          Start
        </button>
      </div>
    </>
  );
}

function Reshape({ view: { model } }: { view: View }) {
  const { store } = useViewer();
  const slide = useRef({});
  const slider = (
    option: "temperature" | "top_p",
    label: string,
    least: number,
    most: number,
    step: number,
  ) => (
    <div class="setting">
      <label for={option}>{label}</label>
      <input
        id={option}
        type="range"
        min={Math.min(least, model[option])}
        max={Math.max(most, model[option])}
        step={step}
        value={model[option]}
        onInput={({ currentTarget: { valueAsNumber } }) =>
          store.move((now) => reshape(now, { [option]: valueAsNumber }), { gesture: slide.current })
        }
        onChange={() => {
          slide.current = {};
        }}
      />
      <span class="value">{model[option]}</span>
    </div>
  );
  const typeTopK = (text: string) =>
    store.move((now) => {
      if (/^\s*\d*\s*$/.test(text)) return reshape(now, { top_k: Number(text) || null });
      throw new Refusal(`Top-k must be a whole number, not ${quoted(text)}.`);
    });
  return (
    <>
      {slider("temperature", "Temperature", 0.1, 3, 0.05)}
      {slider("top_p", "Top-p", 0.05, 1, 0.01)}
      <div class="setting">
        <label for="top_k">Top-k</label>
        <Field
          id="top_k"
          inputMode="numeric"
          placeholder="all words"
          value={String(model.top_k ?? "")}
          onCommit={typeTopK}
        />
      </div>
    </>
  );
}
