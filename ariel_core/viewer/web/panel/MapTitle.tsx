// What a map is a map of: its maker's title and credit, and what a recording holds.

import { describeShaping, isPlain } from "../engine/coding/shaping";
import type { About, ModelSpec, Origin } from "../engine/questions";
import { reportOf } from "../hosts/python";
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

/** A map's title, prompt and options. With no title, they begin with the given `name`. */
export function titlePartsOf(model: ModelSpec, about?: About, name = ""): string[] {
  const origin = about?.recording;
  const made = origin ? [promptOf(origin), modelOf(origin), ...origin.options] : [];
  const title = about?.caption?.title || (origin ? "" : name);
  return [title, ...made, model.prompt, describeShaping(model)].filter(Boolean);
}

/** The credits of the view's one or two models, each once. */
export function useCredit(): string {
  const { model, other } = useViewer().view;
  const credits = [useAbout(model), useAbout(other?.model ?? model)].map((a) => a?.caption?.credit);
  return [...new Set(credits)].filter(Boolean).join(" · ");
}

/** The maps of a pair each have their title above them already, so they get only the credit. */
export function MapTitle() {
  const [{ view, about }, credit] = [useViewer(), useCredit()];
  const { caption, recording } = (!view.other && about) || {};
  return (
    <>
      {(caption?.title || credit) && (
        <section class="captioned row" aria-label="About this map">
          {caption?.title && <h2 dir="auto">{caption.title}</h2>}
          <bdi class="note">{credit}</bdi>
        </section>
      )}
      {recording && <Recording origin={recording} />}
    </>
  );
}

function Recording({ origin }: { origin: Origin }) {
  const { view, offers, tell } = useViewer();
  const { canGrow, isGrowing } = offerOf(offers, view.model.name);
  const { model, revision, options, finished, cutOff } = origin;
  const isAsRecorded = isPlain(view.model) && !view.model.prompt;
  const shares = [`${finished ? percent(finished) : "none"} finished`];
  if (cutOff >= 0.001) shares.push(`${percent(cutOff)} cut off`);
  const known = (isAsRecorded ? "" : "as recorded, ") + shares.join(", ");
  const source = `A recording of ${model}${revision ? ` at revision ${revision}` : ""}`;
  const explore = () => tell?.({ view: reportOf(view) });
  return (
    <section class="recorded row" aria-label="Recording">
      {promptOf(origin) && <q dir="auto">{promptOf(origin)}</q>}
      <span class="note" title={source}>
        {[modelOf(origin), ...options, known].join(" · ")}
      </span>
      {canGrow && tell && isAsRecorded && (
        <Button disabled={isGrowing} title="Ask the model about what is in view" onClick={explore}>
          Explore further here
        </Button>
      )}
    </section>
  );
}
