// What a map is a map of: its maker's title and credit, and what a recording holds.

import { describeShaping, isPlain } from "../engine/coding/shaping";
import type { About, ModelSpec, Origin } from "../engine/questions";
import { percent } from "../text/format";
import { offerOf } from "../view/view";
import { useAbout, useViewer } from "./context";
import { Button } from "./inputs";

/** A recording's prompt on one line. A lone message from the user is given without its role. */
function promptOf({ messages, prompt }: Origin): string {
  const isLone = messages.length === 1 && messages[0].role === "user";
  const turns = messages.map(({ role, content }) => (isLone ? content : `${role}: ${content}`));
  return [...turns, ...(prompt ? [`${prompt}…`] : [])].join(" → ");
}

const modelOf = ({ model }: Origin): string => model.split("/").at(-1) ?? model;

/** A map's title, prompt and options in one line. It names the model only of a recording. */
export function titleOf(model: ModelSpec, about?: About): string {
  const origin = about?.recording;
  const made = origin ? [promptOf(origin), modelOf(origin), ...origin.options] : [];
  return [about?.caption?.title, ...made, model.prompt, describeShaping(model)]
    .filter(Boolean)
    .join(" · ");
}

/** The credits of the view's one or two models, each once. */
export function useCredit(): string {
  const { model, other } = useViewer().view;
  const credits = [useAbout(model), useAbout(other?.model ?? model)].map((a) => a?.caption?.credit);
  return [...new Set(credits)].filter(Boolean).join(" · ");
}

/** The title and the credit. The maps of a pair each have their title above them already. */
export function CaptionRow() {
  const { view } = useViewer();
  const [caption, credit] = [useAbout(view.model)?.caption, useCredit()];
  const title = view.other ? "" : caption?.title;
  if (!title && !credit) return null;
  return (
    <section class="captioned" aria-label="About this map">
      {title && <h2 dir="auto">{title}</h2>}
      {credit && (
        <span class="note" dir="auto">
          {credit}
        </span>
      )}
    </section>
  );
}

export function RecordingRow({ origin }: { origin: Origin }) {
  const { view, offers, services } = useViewer();
  const { canGrow, isGrowing } = offerOf(offers, view.model.name);
  const { model, revision, options, finished, cutOff } = origin;
  const isAsRecorded = isPlain(view.model) && !view.model.prompt;
  const shares = [`${finished ? percent(finished) : "none"} finished`];
  if (cutOff >= 0.001) shares.push(`${percent(cutOff)} cut off`);
  const known = (isAsRecorded ? "" : "as recorded, ") + shares.join(", ");
  const source = `A recording of ${model}${revision ? ` at revision ${revision}` : ""}`;
  const hint = isAsRecorded
    ? "Ask the model about what is in view"
    : "First remove any prompt or reshaping";
  const explore = () => services.record?.(view);
  return (
    <section class="recorded" aria-label="Recording">
      {promptOf(origin) && <q dir="auto">{promptOf(origin)}</q>}
      <span class="note" title={source}>
        {[modelOf(origin), ...options, known].join(" · ")}
      </span>
      {canGrow && services.record && (
        <Button disabled={!isAsRecorded || isGrowing} title={hint} onClick={explore}>
          Explore further here
        </Button>
      )}
    </section>
  );
}
