import { home } from "../view/framing";
import { chosen } from "../view/moves";
import { openPair } from "../view/pair";
import type { Offer, View } from "../view/view";
import { useViewer } from "./context";
import { Menu } from "./Menu";

/** The shipped recordings. Each opens on its whole square. */
export function Gallery({ view, offers }: { view: View; offers: readonly Offer[] }) {
  const { store } = useViewer();
  const entries = offers.flatMap((offer) => (offer.gallery ? [{ offer, ...offer.gallery }] : []));
  if (!entries.length) return null;

  const pairs = entries.flatMap((first) =>
    entries.filter(({ offer }) => offer.name === first.versus).map((second) => [first, second]),
  );

  function open(offer: Offer, second?: Offer): void {
    store.cancel(); // nothing that waits for the old model may hold up the new one
    store.request(async (_, ask) => {
      const first = await home(ask, chosen(offer), 2);
      return second ? openPair(first, ask, chosen(second)) : first;
    });
  }

  return (
    <Menu label="Gallery" title="Maps of a chat model's replies">
      {(close) => (
        <section class="recordings" aria-label="Gallery">
          <p>What does a chat model reply? Each map was recorded for one message.</p>
          {entries.map(({ offer, prompt, model, notice }) => (
            <button
              type="button"
              aria-current={offer.name === view.model.name}
              onClick={() => {
                close();
                open(offer);
              }}
            >
              <b>{prompt}</b> <small>{model}</small> <span>{notice}</span>
            </button>
          ))}
          {pairs.map(([a, b]) => (
            <button
              type="button"
              onClick={() => {
                close();
                open(a.offer, b.offer);
              }}
            >
              <b>Side by side: {a.prompt === b.prompt ? "two models" : "two messages"}</b>
              {a.prompt === b.prompt && <small>{a.prompt}</small>}
              <span>A: {a.prompt === b.prompt ? a.model : a.prompt}</span>
              <span>B: {a.prompt === b.prompt ? b.model : b.prompt}</span>
            </button>
          ))}
        </section>
      )}
    </Menu>
  );
}
