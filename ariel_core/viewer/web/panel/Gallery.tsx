import { defaultSpec, openOffer } from "../view/moves";
import { openPair } from "../view/pair";
import type { Offer } from "../view/view";
import { useViewer } from "./context";
import { Button } from "./inputs";
import { Menu } from "./Menu";

/** The shipped recordings. Each opens on its whole square. */
export function Gallery() {
  const { store, view, offers } = useViewer();
  const entries = offers.flatMap((offer) => (offer.gallery ? [{ offer, ...offer.gallery }] : []));
  if (!entries.length) return null;

  const pairs = entries.flatMap((first) =>
    entries.filter(({ offer }) => offer.name === first.versus).map((second) => [first, second]),
  );

  function open(close: () => void, offer: Offer, second?: Offer): void {
    close();
    store.cancel(); // nothing that waits for the old model may hold up the new one
    if (second) store.showPanel("closed");
    store.request(async (_, ask) => {
      const first = await openOffer(ask, offer);
      return second ? openPair(first, ask, defaultSpec(second)) : first;
    });
  }

  return (
    <Menu label="Gallery" title="Maps of a chat model's replies">
      {(close) => (
        <section class="recordings" aria-label="Gallery">
          <p>What does a chat model reply? Each map was recorded for one message.</p>
          {entries.map(({ offer, prompt, model, notice }) => (
            <Button
              aria-current={offer.name === view.model.name}
              onClick={() => open(close, offer)}
            >
              <b>{prompt}</b> <small>{model}</small> <span>{notice}</span>
            </Button>
          ))}
          {pairs.map(([a, b]) => (
            <Button onClick={() => open(close, a.offer, b.offer)}>
              <b>Side by side: {a.prompt === b.prompt ? "two models" : "two messages"}</b>
              {a.prompt === b.prompt && <small>{a.prompt}</small>}
              <span>A: {a.prompt === b.prompt ? a.model : a.prompt}</span>
              <span>B: {a.prompt === b.prompt ? b.model : b.prompt}</span>
            </Button>
          ))}
        </section>
      )}
    </Menu>
  );
}
