import { sameWindow, WHOLE } from "../exact/plane";
import { useViewer } from "../panel/context";
import { Button } from "../panel/inputs";
import { MoveButton } from "../panel/map-controls";
import { shownToken } from "../text/format";
import { showStart } from "../view/moves";
import type { View } from "../view/view";
import type { Legend } from "./colours";

type Props = { view: View; shared: string[]; legend?: Legend };

/** Buttons that zoom out to each word that all in view starts with; and the legend. */
export function Footer({ view, shared, legend }: Props) {
  const { mover } = useViewer();
  const show = (length: number) =>
    mover.request(async (now, ask) => {
      const { window } = await showStart({ ...now, model: view.model }, ask, length);
      return { ...now, window };
    });
  const [name, remark] = legend?.title.split(" (") ?? [];
  return (
    <div class="footer">
      <nav aria-label="Words shared by all in view">
        {!sameWindow(view.window, WHOLE) && (
          <MoveButton title="Zoom all the way out" move={(now) => ({ ...now, window: WHOLE })}>
            Whole map
          </MoveButton>
        )}
        {shared.length > 0 && <span>All start with</span>}
        <div class="words">
          <div dir="auto">
            {shared.map((word, i) => (
              <Button
                class="word"
                title="Show all that starts like this"
                onClick={() => show(i + 1)}
              >
                {shownToken(word)}
              </Button>
            ))}
          </div>
        </div>
      </nav>
      <div class="legend">
        <span>
          {name}
          {remark && <span class="aside"> ({remark}</span>}
        </span>
        {legend?.keys.map(([label, backgroundColor, isHatched]) => (
          <span
            class={label.startsWith("faint") ? "key aside" : "key"}
            data-hatched={isHatched}
            style={{ backgroundColor }}
          >
            {label}
          </span>
        ))}
      </div>
    </div>
  );
}
