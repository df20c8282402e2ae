// The tab for axes, colour, reshaping, pins, and buttons that zoom and pan.

import { panned, zoomed } from "../canvas/geometry";
import { STEP } from "../canvas/gestures";
import { isPlain, OPTION_NAMES, OPTIONS, type OptionName, PLAIN } from "../engine/coding/shaping";
import { reshape, start } from "../view/moves";
import { COLOURINGS, colouringsOf, isHub } from "../view/view";
import { Axes } from "./Axes";
import { useViewer } from "./context";
import { Button, Select } from "./inputs";
import { MoveSlider, WholeNumber, type WindowMove, windowButtons, ZOOMS } from "./map-controls";
import { Pins } from "./Pins";
import { HubOptions, PromptField } from "./Prompt";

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
  const { store, view, offers, about } = useViewer();
  const colours = about ? colouringsOf(about, Boolean(view.other)) : [view.colour];
  return (
    <>
      <h3>Axes and colour</h3>
      <Axes />
      <Select
        label="Colour by"
        value={view.colour}
        options={colours.map((colour) => [colour, COLOURINGS[colour]])}
        onChange={(colour) => store.move((now) => ({ ...now, colour, event: undefined }))}
      />
      <h3>Reshape</h3>
      {offersPrompt && <PromptField />}
      {isHub(offers, view.model.name) && <HubOptions />}
      <Reshaping />
      <h3>Pins</h3>
      <Pins />
      <h3>Zoom and pan</h3>
      <div class="row">
        {[ZOOMS, STRETCHES, PANS].map(windowButtons)}
        <Button title="Back to where this model opens" onClick={() => store.request(start)}>
          Start
        </Button>
      </div>
    </>
  );
}

export function Reshaping() {
  const { mover, view, about } = useViewer();
  const undo = () => mover.request((now, ask) => reshape(now, ask, PLAIN));
  return (
    <>
      {OPTION_NAMES.map((name) => control(name, view.model[name]))}
      {about?.guessesTail && (
        <p class="note">
          A server lists only its likeliest tokens. The rest, the tail, are guessed to be as few as
          they can be. So above a temperature of 1 the listed ones are drawn too large, and below 1
          too small.
        </p>
      )}
      {!isPlain(view.model) && <Button onClick={undo}>Remove the reshaping</Button>}
    </>
  );
}

function control(name: OptionName, value: number | null) {
  const { label, plain, slider } = OPTIONS[name];
  return slider ? (
    <MoveSlider
      label={label}
      min={Math.min(slider.least, Number(value))}
      max={Math.max(slider.most, Number(value))}
      step={slider.step}
      value={Number(value)}
      move={(now, to, ask, first) => reshape(now, ask, { [name]: Number(to) }, first)}
    />
  ) : (
    <WholeNumber
      label={label}
      placeholder="all words"
      value={value}
      move={(now, ask, to) => reshape(now, ask, { [name]: to || plain })}
    />
  );
}
