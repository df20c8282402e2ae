// The line above the map: the text at the chosen point or, until there is one, what the map is.

import type { Tool } from "../canvas/gestures";
import { describeShaping, isPlain, PLAIN } from "../engine/coding/shaping";
import type { About, Origin, Reading } from "../engine/questions";
import { bitsOf, samePoint, slabBits, slabsOf } from "../exact/box";
import { describeProbability, powerOfTen } from "../text/format";
import { pin, reshape, unpin } from "../view/moves";
import { dimOf, offerOf, RELATIONS } from "../view/view";
import { type Answer, useAbout, useViewer } from "./context";
import { Button } from "./inputs";
import { MoveButton, PanelButton, ReadingStatus } from "./map-controls";

const ABRUPT = 10; // bits: an end that costs more is not where the model would stop

export const isTouch = (): boolean => matchMedia("(pointer: coarse)").matches;

/** The end of a prompt, to stand before its continuation. */
const lastWords = (prompt: string): string =>
  [...prompt].length > 30 ? `…${[...prompt].slice(-29).join("")}` : prompt;

type Props = { tool: Tool; isByAnswer: boolean };

export function Headline({ reading, ...props }: Props & { reading: Answer<Reading> }) {
  const { store, view } = useViewer();
  const { model, point, pins } = view;
  const about = useAbout(model);
  const isPinned = point && pins.some((other) => samePoint(other, point));
  const unshape = () => store.request((now, ask) => reshape(now, ask, PLAIN));
  return (
    <div class="headline">
      {point && !model.chat && model.prompt && (
        <span class="odds" dir="auto">
          {lastWords(model.prompt)}
        </span>
      )}
      <ReadingStatus {...reading} />
      {point ? (
        <>
          <span class="odds">{reading.recent && describeReading(reading.recent, about)}</span>
          <PanelButton tabs={["point"]}>How it is decoded</PanelButton>
          <MoveButton move={(now) => (isPinned ? unpin(now, point) : pin(now))}>
            {isPinned ? "Unpin" : "Pin"}
          </MoveButton>
        </>
      ) : (
        <Introduction origin={about?.recording} {...props} />
      )}
      {view.event && (
        <MoveButton
          class="shaping"
          title="Words are painted on the map. Click to bring the usual colours back."
          move={(now) => ({ ...now, event: undefined })}
        >
          painted ×
        </MoveButton>
      )}
      {!isPlain(model) && (
        <Button
          class="shaping"
          title="The map is reshaped. Click to take that away."
          onClick={unshape}
        >
          {describeShaping(model)}
          {about?.recording?.isFromServer && ", tail guessed"} ×
        </Button>
      )}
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

function Introduction({ origin, tool, isByAnswer }: Props & { origin?: Origin | null }) {
  const { view, offers } = useViewer();
  const { name, prompt, chat } = view.model;
  const notice = offerOf(offers, name).gallery?.notice;
  const whole = name.startsWith("questions") ? "question" : "sentence";
  const isReply = chat || (origin?.messages.length && !prompt);
  const thing = isReply ? "reply" : prompt || origin?.prompt ? "continuation" : whole;
  const square = isByAnswer
    ? `A box is a ${thing}, as large as it is likely. Its colour is its answer.`
    : `Every ${thing} owns a box here, as large as it is likely.`;
  const what =
    dimOf(view) > 2 ? `A slice through a cube in which every ${thing} owns a box.` : square;
  if (view.event) {
    return (
      <p class="introduction">
        <b>
          A coloured box holds a {thing} that {RELATIONS[view.event.relation]} the words.
        </b>{" "}
        {dimOf(view) > 2 ? "This is one slice of the cube." : "Its area is its probability."}
      </p>
    );
  }
  const drag = tool === "move" ? "drag to pan" : "drag a line";
  const how = isTouch()
    ? "Tap to read, or pinch to zoom."
    : `Click to read, scroll to zoom, or ${drag}.`;
  return (
    <p class="introduction">
      <b>{what}</b> {notice && isPlain(view.model) && !prompt && dimOf(view) === 2 ? notice : how}
    </p>
  );
}
