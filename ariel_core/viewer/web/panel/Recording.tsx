// What a recording is a map of, and how much of it is known.

import type { About, ModelSpec, Origin } from "../engine/questions";
import { describeShaping, isPlain } from "../engine/shaping";
import { percent } from "../text/format";
import type { Offer, View } from "../view/view";
import { useViewer } from "./context";

/** The prompt on one line. One message from the user needs no name before it. */
function promptOf({ messages, prompt }: Origin): string {
  const isLone = messages.length === 1 && messages[0].role === "user";
  const turns = messages.map(({ role, content }) => (isLone ? content : `${role}: ${content}`));
  return [...turns, ...(prompt ? [`${prompt}…`] : [])].join(" → ");
}

const modelOf = ({ model }: Origin): string => model.split("/").at(-1) ?? model;

/** What a map is a map of, but for the name of a model that is no recording. */
export function titleOf(model: ModelSpec, about?: About): string {
  const origin = about?.recording;
  const made = origin ? [promptOf(origin), modelOf(origin), ...origin.options] : [];
  return [about?.caption?.title, ...made, model.prompt, describeShaping(model)]
    .filter(Boolean)
    .join(" · ");
}

interface Props {
  view: View;
  origin: Origin;
  offer?: Offer;
}

export function RecordingRow({ view, origin, offer }: Props) {
  const { services } = useViewer();
  const { model, revision, options, finished, cutOff } = origin;
  const isAsRecorded = isPlain(view.model) && !view.model.prompt;
  const shares = [`${finished ? percent(finished) : "none"} finished`];
  if (cutOff >= 0.001) shares.push(`${percent(cutOff)} cut off`);
  const facts = [
    modelOf(origin),
    ...options,
    (isAsRecorded ? "" : "as recorded, ") + shares.join(", "),
  ];
  return (
    <section class="recorded" aria-label="Recording">
      {promptOf(origin) && <q dir="auto">{promptOf(origin)}</q>}
      <span
        class="note"
        title={`A recording of ${model}${revision ? ` at revision ${revision}` : ""}`}
      >
        {facts.join(" · ")}
      </span>
      {offer?.canGrow && services.record && (
        <button
          type="button"
          disabled={!isAsRecorded || offer.isGrowing}
          title={
            isAsRecorded
              ? "Ask the model about what is in view"
              : "First remove any prompt or reshaping"
          }
          onClick={() => services.record?.(view)}
        >
          Explore further here
        </button>
      )}
    </section>
  );
}
