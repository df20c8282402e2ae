import { home } from "../view/framing";
import { chosen } from "../view/moves";
import type { Offer, View } from "../view/view";
import { useViewer } from "./context";
import { Menu } from "./Menu";

/** The shipped recordings. Each opens on its whole square. */
export function Gallery({ view, offers }: { view: View; offers: readonly Offer[] }) {
  const { store } = useViewer();
  const entries = offers.flatMap((offer) => (offer.gallery ? [{ offer, ...offer.gallery }] : []));
  if (!entries.length) return null;

  function open(offer: Offer): void {
    store.cancel(); // nothing that waits for the old model may hold up the new one
    store.request((_, ask) => home(ask, chosen(offer), 2));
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
        </section>
      )}
    </Menu>
  );
}
