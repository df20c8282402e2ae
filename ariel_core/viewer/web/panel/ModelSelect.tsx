// The one menu of all that a map can show: models, the gallery's recordings, and pairs of those.

import { useState } from "preact/hooks";
import { defaultSpec, openOffer } from "../view/moves";
import { openPair } from "../view/pair";
import { menuTitleOf, modelsOf, type Offer, offerOf } from "../view/view";
import { useViewer } from "./context";
import { type Layout, Select } from "./inputs";
import { changeModel } from "./Prompt";

/** A line of the menu. */
type Entry = { value: string; text: string; group: string; open(): unknown };

interface Props {
  label: string;
  layout?: Layout;
  entries: Entry[];
  value: string;
}

/** The menu shows the chosen entry while that is still loading. */
export function ModelSelect({ entries, value, ...select }: Props) {
  const { mover } = useViewer();
  const [coming, setComing] = useState<string>();

  async function choose(chosen: string): Promise<void> {
    mover.cancel(); // nothing that waits for the old model may hold up the new one
    setComing(chosen);
    if (chosen !== value) await entries.find((entry) => entry.value === chosen)?.open();
    setComing((now) => (now === chosen ? undefined : now));
  }

  const options = entries.map((entry) => [entry.value, entry.text, entry.group] as const);
  return <Select {...select} value={coming ?? value} options={options} onChange={choose} />;
}

/**
 * Return the menu's entries and the value of the view's own. One of the gallery opens afresh on its
 * whole square, unless the menu is for the second map of a pair.
 */
export function useModels(isSecond = false): Pick<Props, "entries" | "value"> {
  const { store, mover, view, offers } = useViewer();
  const names = new Set([...offers.map(({ name }) => name), view.model.name]);
  const entries: Entry[] = [];
  const pairs: Entry[] = [];

  function openAfresh(offer: Offer, second?: Offer): Promise<unknown> {
    if (second) store.showPanel("closed");
    return store.request(async (_, ask) => {
      const first = await openOffer(ask, offer);
      return second ? openPair(first, ask, defaultSpec(second)) : first;
    });
  }

  for (const offer of [...names].map((name) => offerOf(offers, name))) {
    const { name, gallery: a } = offer;
    const change = () => changeModel(mover, defaultSpec(offer));
    if (!a) {
      entries.push({ value: name, text: menuTitleOf(offer), group: "Models", open: change });
      continue;
    }
    const [text, group] = [`${a.prompt} (${a.model})`, "Gallery: a chat model's replies"];
    entries.push({ value: name, text, group, open: isSecond ? change : () => openAfresh(offer) });
    const second = offerOf(offers, a.versus ?? "");
    const b = second.gallery;
    if (isSecond || !b) continue;
    pairs.push({
      value: `${name} ${second.name}`,
      text:
        a.prompt === b.prompt
          ? `Two models: ${a.model} and ${b.model}`
          : `Two messages: “${a.prompt}” and “${b.prompt}”`,
      group: "Gallery: side by side",
      open: () => openAfresh(offer, second),
    });
  }
  const both = modelsOf(view).map(({ name }) => name);
  const pair = pairs.find(({ value }) => value === both.join(" "));
  return { entries: [...entries, ...pairs], value: pair?.value ?? view.model.name };
}
