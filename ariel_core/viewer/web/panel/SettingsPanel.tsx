// The tab for axes, colour, reshaping, pins, and buttons that zoom and pan.

import { panned, zoomed } from "../canvas/geometry";
import { STEP } from "../canvas/gestures";
import { OPTION_NAMES, OPTIONS, type Option, type OptionName } from "../engine/coding/shaping";
import { quoted, Refusal } from "../text/refusal";
import { reshape, start } from "../view/moves";
import { COLOURINGS, colouringsOf } from "../view/view";
import { Axes } from "./Axes";
import { useAbout, useViewer } from "./context";
import { Field } from "./Field";
import { Button, Select } from "./inputs";
import { MoveSlider, WindowButtons, type WindowMove, ZOOMS } from "./map-controls";
import { Pins } from "./Pins";
import { PromptField } from "./Prompt";

const STRETCHES: WindowMove[] = [
  ["↔−", "Zoom out across", zoomed([2, 1])],
  ["↔+", "Zoom in across", zoomed([0.5, 1])],
  ["↕−", "Zoom out upward", zoomed([1, 2])],
  ["↕+", "Zoom in upward", zoomed([1, 0.5])],
];
const PANS: WindowMove[] = [
  ["←", "Pan left", panned([-STEP, 0])],
  ["↑", "Pan up", panned([0, STEP])],
  ["↓", "Pan down", panned([0, -STEP])],
  ["→", "Pan right", panned([STEP, 0])],
];

export function SettingsPanel({ offersPrompt }: { offersPrompt: boolean }) {
  const { store, view } = useViewer();
  const about = useAbout(view.model);
  const colours = about ? colouringsOf(about, Boolean(view.other)) : [view.colour];
  return (
    <>
      <h3>Axes and colour</h3>
      <Axes />
      <Select
        layout="setting"
        label="Colour by"
        value={view.colour}
        options={colours.map((colour) => [colour, COLOURINGS[colour]])}
        onChange={(colour) => store.move((now) => ({ ...now, colour, event: undefined }))}
      />
      <h3>Reshape</h3>
      {offersPrompt && <PromptField />}
      <Reshaping />
      <h3>Pins</h3>
      <Pins />
      <h3>Zoom and pan</h3>
      <div class="row">
        <WindowButtons moves={ZOOMS} />
        <WindowButtons moves={STRETCHES} />
        <WindowButtons moves={PANS} />
        <Button title="Back to where this model opens" onClick={() => store.request(start)}>
          Start
        </Button>
      </div>
    </>
  );
}

export function Reshaping() {
  const { model } = useViewer().view;
  const about = useAbout(model);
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
    <Field
      layout="setting"
      label={label}
      inputMode="numeric"
      placeholder="all words"
      value={String(value ?? "")}
      onCommit={commit}
    />
  );
}
