// The title and the line of credit that a model's maker gave it.

import type { View } from "../view/view";
import { useAbout } from "./context";

/** The credits of a view's one or two models, each once. */
export function useCredit({ model, other }: View): string {
  const credits = [useAbout(model), useAbout(other?.model ?? model)].map((a) => a?.caption?.credit);
  return [...new Set(credits)].filter(Boolean).join(" · ");
}

/** The maps of a pair each have their title above them already. */
export function CaptionRow({ view }: { view: View }) {
  const [caption, credit] = [useAbout(view.model)?.caption, useCredit(view)];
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
