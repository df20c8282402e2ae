// The line above the map: the text at the chosen point or, until there is one, what the map is.

import type { Tool } from "../canvas/gestures";
import { describeShaping, isPlain } from "../engine/coding/shaping";
import type { About, Reading } from "../engine/questions";
import { bitsOf, slabBits, slabsOf } from "../exact/box";
import { describeProbability, powerOfTen } from "../text/format";
import { dimOf, offerOf, RELATIONS } from "../view/view";
import { type Answer, useViewer } from "./context";
import { PanelButton, ReadingStatus } from "./map-controls";

const ABRUPT = 10; // bits: an end that costs more is not where the model would stop

export const isTouch = (): boolean => matchMedia("(pointer: coarse)").matches;

type Props = { tool: Tool; isByAnswer: boolean };

export function Headline({ reading, ...props }: Props & { reading: Answer<Reading> }) {
  const { view, about } = useViewer();
  const shaping = describeShaping(view.model) + (about?.guessesTail ? ", tail guessed" : "");
  return (
    <div class="headline">
      {!view.point && <Introduction {...props} />}
      <ReadingStatus {...reading} />
      {reading.recent && <span class="odds">{describeReading(reading.recent, about)}</span>}
      {!isPlain(view.model) && <b class="shaping">{shaping}</b>}
      {view.point && <PanelButton tab="point">How it is decoded</PanelButton>}
    </div>
  );
}

/** A reading's probability. Subwords that break off, as typed ones may, get their prefix's too. */
function describeReading(reading: Reading, about?: About): string {
  const [{ ending }, slabs] = [reading, slabsOf(reading)];
  const [bits, end] = [bitsOf(slabs), slabBits(slabs[slabs.length - 1])];
  if (ending || about?.unit !== "token" || end < ABRUPT) return describeProbability(bits, ending);
  return `all that begins so has probability ${powerOfTen(bits - end)}; ending here, ${powerOfTen(bits)}`;
}

function Introduction({ tool, isByAnswer }: Props) {
  const { view, offers, about } = useViewer();
  const [{ name, prompt, chat }, isSlice] = [view.model, dimOf(view) > 2];
  let thing = name.startsWith("questions") ? "question" : "sentence";
  if (prompt || about?.fixedPrompt) thing = "continuation";
  if (chat || (about?.fixedPrompt === "message" && !prompt)) thing = "reply";

  let what = `Every ${thing} owns a box here, as large as it is likely.`;
  if (isByAnswer) what = `A box is a ${thing}, as large as it is likely. Its colour is its answer.`;
  if (isSlice) what = `A slice through a cube in which every ${thing} owns a box.`;
  let more = `Click to read, scroll to zoom, or drag ${tool === "move" ? "to pan" : "a line"}.`;
  if (isTouch()) more = "Tap to read, or pinch to zoom.";
  if (isPlain(view.model) && !prompt && dimOf(view) === 2)
    more = offerOf(offers, name).gallery?.notice ?? more;
  if (view.event) {
    what = `A coloured box holds a ${thing} that ${RELATIONS[view.event.relation]} the words.`;
    more = isSlice ? "This is one slice of the cube." : "Its area is its probability.";
  }
  return (
    <p class="introduction">
      <b>{what}</b> {more}
    </p>
  );
}
