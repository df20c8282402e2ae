// All that is one click away from the first screen.

import { panned, zoomed } from "../canvas/camera";
import type { About, ModelSpec } from "../engine/questions";
import { OPTION_NAMES, OPTIONS, type Option, type OptionName } from "../engine/shaping";
import { quoted, Refusal } from "../text/refusal";
import { reshape, start } from "../view/moves";
import { COLOURINGS, type Colouring, colouringsOf, type View } from "../view/view";
import { Axes } from "./Axes";
import { useAbout, useViewer } from "./context";
import { MoveSlider, Nudges, Zoom } from "./controls";
import { Field } from "./Field";
import { Pins } from "./Pins";
import { PromptField } from "./Prompt";
import { Select } from "./plain";

export function Settings({ view, offersPrompt }: { view: View; offersPrompt: boolean }) {
  const { store } = useViewer();
  const about = useAbout(view.model);
  const colours = about ? colouringsOf(about, Boolean(view.other)) : [view.colour];
  return (
    <>
      <h3>Axes and colour</h3>
      <Axes view={view} />
      <Select
        row="setting"
        label="Colour by"
        value={view.colour}
        options={colours.map((colour) => [colour, COLOURINGS[colour]])}
        onChange={(colour) =>
          store.move((now) => ({ ...now, colour: colour as Colouring, event: undefined }))
        }
      />
      <h3>Reshape</h3>
      {offersPrompt && (
        <div class="setting">
          <PromptField model={view.model} />
        </div>
      )}
      <Reshaping model={view.model} about={about} />
      <h3>Pins</h3>
      <Pins view={view} />
      <h3>Zoom and pan</h3>
      <div class="row">
        <Zoom />
        <Nudges
          moves={[
            ["↔−", "Zoom out across", zoomed([2, 1])],
            ["↔+", "Zoom in across", zoomed([0.5, 1])],
            ["↕−", "Zoom out upward", zoomed([1, 2])],
            ["↕+", "Zoom in upward", zoomed([1, 0.5])],
          ]}
        />
        <Nudges
          moves={[
            ["←", "Pan left", panned([-1 / 3, 0])],
            ["↑", "Pan up", panned([0, 1 / 3])],
            ["↓", "Pan down", panned([0, -1 / 3])],
            ["→", "Pan right", panned([1 / 3, 0])],
          ]}
        />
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

export function Reshaping({ model, about }: { model: ModelSpec; about?: About }) {
  return (
    <>
      {OPTION_NAMES.map((name) => {
        const { slider } = OPTIONS[name];
        return slider && <Slider name={name} value={Number(model[name])} {...slider} />;
      })}
      {OPTION_NAMES.map(
        (name) => !OPTIONS[name].slider && <WholeNumber name={name} value={model[name]} />,
      )}
      {about?.recording?.isFromServer && (
        <p class="note">
          A server lists only its likeliest tokens. The rest, the tail, are guessed to be as few as
          they can be. So above a temperature of 1 the listed ones are drawn too large, and below 1
          too small.
        </p>
      )}
    </>
  );
}

type SliderProps = { name: OptionName; value: number } & NonNullable<Option["slider"]>;

function Slider({ name, value, least, most, step }: SliderProps) {
  const range = { min: Math.min(least, value), max: Math.max(most, value), step, value };
  return (
    <div class="setting">
      <label for={name}>{OPTIONS[name].label}</label>
      <MoveSlider
        id={name}
        {...range}
        move={(now, to, ask, first) => reshape(now, ask, { [name]: Number(to) }, first)}
      />
      <span class="value">{value}</span>
    </div>
  );
}

function WholeNumber({ name, value }: { name: OptionName; value: number | null }) {
  const { mover } = useViewer();
  const { label, plain } = OPTIONS[name];
  const commit = (text: string) =>
    mover.request(async (now, ask) => {
      if (/^\s*\d*\s*$/.test(text)) return reshape(now, ask, { [name]: Number(text) || plain });
      throw new Refusal(`${label} must be a whole number, not ${quoted(text)}.`);
    });
  return (
    <div class="setting">
      <Field
        id={name}
        label={label}
        inputMode="numeric"
        placeholder="all words"
        value={String(value ?? "")}
        onCommit={commit}
      />
    </div>
  );
}
