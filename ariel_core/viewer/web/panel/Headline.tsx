// The line above the map: the text at the chosen point or, until there is one, what the map is.

import type { ComponentChildren } from "preact";
import type { Tool } from "../canvas/gestures";
import type { About, Origin, Reading } from "../engine/questions";
import { describeShaping, isPlain, PLAIN } from "../engine/shaping";
import { bitsOf, slabBits } from "../exact/box";
import { odds, powerOfTen } from "../text/format";
import { reshape } from "../view/moves";
import { dimOf, RELATIONS, type View } from "../view/view";
import { useViewer } from "./context";
import { ReadingStatus } from "./controls";

const ABRUPT = 10; // bits: an end that costs more is not where the model would stop

export const isTouch = (): boolean => matchMedia("(pointer: coarse)").matches;

/** The end of a prompt, to stand before its continuation. */
const lastWords = (prompt: string): string =>
  [...prompt].length > 30 ? `…${[...prompt].slice(-29).join("")}` : prompt;

interface Props {
  view: View;
  about?: About;
  reading: { recent?: Reading; isWaiting: boolean };
  tool: Tool;
  notice?: string; // on a recording of the gallery
  children: ComponentChildren; // what can be done with the chosen point
}

export function Headline({ view, about, reading, tool, notice, children }: Props) {
  const { store } = useViewer();
  const { model, point } = view;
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
          <span class="odds">{reading.recent && oddsOf(reading.recent, about)}</span>
          {children}
        </>
      ) : (
        <Introduction view={view} origin={about?.recording} tool={tool} notice={notice} />
      )}
      {view.event && (
        <button
          type="button"
          class="shaping"
          title="Words are painted on the map. Click to bring the usual colours back."
          onClick={() => store.move((now) => ({ ...now, event: undefined }))}
        >
          painted ×
        </button>
      )}
      {!isPlain(model) && (
        <button
          type="button"
          class="shaping"
          title="The map is reshaped. Click to take that away."
          onClick={() => store.request((now, ask) => reshape(now, ask, PLAIN))}
        >
          {describeShaping(model)}
          {about?.recording?.isFromServer && ", tail guessed"} ×
        </button>
      )}
    </div>
  );
}

/** A text of subwords that breaks off, as a typed one may, also gets the odds of its beginning. */
function oddsOf({ cuts, ending }: Reading, about?: About): string {
  const slabs = cuts.map(({ slab }) => slab);
  const [bits, end] = [bitsOf(slabs), slabBits(slabs[slabs.length - 1])];
  if (ending || about?.unit !== "token" || end < ABRUPT) return odds(bits, ending);
  return `all that begins so has probability ${powerOfTen(bits - end)}; ending here, ${powerOfTen(bits)}`;
}

type IntroductionProps = Pick<Props, "view" | "tool" | "notice"> & { origin?: Origin | null };

function Introduction({ view, origin, tool, notice }: IntroductionProps) {
  const { name, prompt, chat } = view.model;
  const whole = name.startsWith("questions") ? "question" : "sentence";
  const isReply = chat || (origin?.messages.length && !prompt);
  const thing = isReply ? "reply" : prompt || origin?.prompt ? "continuation" : whole;
  const what =
    dimOf(view) > 2
      ? `A slice through a cube in which every ${thing} owns a box.`
      : `Every ${thing} owns a box here, as large as it is likely.`;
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
    : `Click to read, scroll to zoom, ${drag}, or type above.`;
  return (
    <p class="introduction">
      <b>{what}</b> {notice && isPlain(view.model) && !prompt && dimOf(view) === 2 ? notice : how}
    </p>
  );
}
