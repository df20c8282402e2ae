// The row above the map, with the one menu of all that a map can show.

import { defaultSpec, openOffer } from "../view/moves";
import { openPair } from "../view/pair";
import { isByAnswer, MEASURE_TABS, menuTitleOf, modelsOf, type Offer, offerOf } from "../view/view";
import { type Query, useViewer } from "./context";
import { Form, Select } from "./inputs";
import { PanelButton, Undo } from "./map-controls";
import { changeModel } from "./Prompt";
import { SearchBox } from "./SearchBox";
import { Share } from "./Share";

/** On the page Replies there is a `query`, and the text box and the menu make that. */
type Asking = { query?: Query; onQuery?(change: Partial<Query>): void };

export function Toolbar({ query, onQuery }: Asking) {
  const { view, tell } = useViewer();
  return (
    <div class="toolbar">
      {query ? (
        <Form class="search" onSubmit={() => tell?.({ query })}>
          <input
            type="text"
            dir="auto"
            aria-label="Your message"
            placeholder="Type a message and press Enter, such as “Pick a letter.”"
            enterKeyHint="send"
            autocomplete="off"
            value={query.text}
            onInput={({ currentTarget }) => onQuery?.({ text: currentTarget.value })}
          />
        </Form>
      ) : (
        <SearchBox />
      )}
      <ModelSelect query={query} onQuery={onQuery} />
      <PanelButton
        tab={isByAnswer(view) ? "answers" : "measure"}
        among={MEASURE_TABS}
        title="How likely some words are, what the model answers, and two maps side by side"
      >
        Measure
      </PanelButton>
      <Undo />
      <Share isWholeMap />
      <PanelButton tab="settings" title="What a drag does, axes, colour, reshaping and pins">
        More
      </PanelButton>
    </div>
  );
}

/**
 * Models, the gallery's recordings, and pairs of those. One of the gallery opens afresh on its
 * whole square, unless the menu is for the second map of a pair.
 */
export function ModelSelect({ query, onQuery, isSecond }: Asking & { isSecond?: boolean }) {
  const { store, mover, view, offers } = useViewer();
  const [asked, models, pairs]: [value: string, text: string, group: string][][] = [[], [], []];
  const names = new Set([...offers.map(({ name }) => name), view.model.name]);
  for (const offer of [...names].map((name) => offerOf(offers, name))) {
    const { name, gallery: a, prompt, chat, canGrow } = offer;
    if (a) models.push([name, `${a.prompt} (${a.model})`, "Gallery: a chat model's replies"]);
    else if (!query || canGrow) models.push([name, menuTitleOf(offer), "Models"]);
    else if (prompt !== undefined)
      asked.push([name, chat ? `Ask ${name}` : `Have ${name} continue it`, "For your message"]);
    const b = offerOf(offers, a?.versus ?? "").gallery;
    if (isSecond || !a || !b) continue;
    const twoModels = a.prompt === b.prompt && `Two models: ${a.model} and ${b.model}`;
    const text = twoModels || `Two messages: “${a.prompt}” and “${b.prompt}”`;
    pairs.push([`${name} ${a.versus}`, text, "Gallery: side by side"]);
  }
  const has = (lines: string[][], wanted: string) => lines.some(([value]) => value === wanted);
  const both = modelsOf(view).map(({ name }) => name);
  const value = query?.model ?? (has(pairs, both.join(" ")) ? both.join(" ") : view.model.name);

  function open([first, second]: Offer[]) {
    if (isSecond || !first.gallery) return changeModel(mover, defaultSpec(first));
    if (second) store.showPanel("closed");
    return store.request(async (_, ask) => {
      const opened = await openOffer(ask, first);
      return second ? openPair(opened, ask, defaultSpec(second)) : opened;
    });
  }

  function choose(chosen: string) {
    if (has(asked, chosen)) return onQuery?.({ model: chosen });
    mover.cancel(); // nothing that waits for the old model may hold up the new one
    const each = has(pairs, chosen) ? chosen.split(" ") : [chosen];
    return chosen !== value && open(each.map((name) => offerOf(offers, name)));
  }

  const [label, options] = [isSecond ? "Model of B" : "Model", [...asked, ...models, ...pairs]];
  return <Select label={label} value={value} options={options} onChange={choose} />;
}
