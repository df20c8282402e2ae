// Small parts that both the whole map and a page's maps have.

import type { ComponentChildren } from "preact";
import { zoomed } from "../canvas/camera";
import type { Reading } from "../engine/questions";
import type { Rect } from "../exact/plane";
import { shown } from "../text/format";
import { setWindow } from "../view/moves";
import { useViewer } from "./context";

export function Undo() {
  const { store } = useViewer();
  return (
    <button
      type="button"
      title="Take back the last change (Z)"
      disabled={!store.state.past.length}
      onClick={() => store.undo()}
    >
      Undo
    </button>
  );
}

/** A button that makes a rectangle of the window the new window. */
export function Nudge({
  to,
  name,
  children,
}: {
  to: Rect;
  name: string;
  children: ComponentChildren;
}) {
  const { store } = useViewer();
  return (
    <button
      type="button"
      aria-label={name}
      title={name}
      onClick={() => store.move((view) => setWindow(view, to))}
    >
      {children}
    </button>
  );
}

export function Zoom() {
  return (
    <span class="group">
      <Nudge to={zoomed([2, 2])} name="Zoom out">
        −
      </Nudge>
      <Nudge to={zoomed([0.5, 0.5])} name="Zoom in">
        +
      </Nudge>
    </span>
  );
}

/** The chosen point's sentence. It is there when empty too, so that a screen reader hears it come. */
export function ReadingStatus({ recent, isWaiting }: { recent?: Reading; isWaiting: boolean }) {
  const text = recent?.text ? shown(recent.text) : "";
  return (
    <output
      class="reading"
      aria-label="Reading"
      aria-busy={isWaiting}
      dir="auto"
      title={text}
      data-long={text.length > 60}
      data-empty={recent && !text ? shown("") : undefined}
    >
      {text}
    </output>
  );
}

/** Why a move was refused, what one dropped, and whether the server is away. */
export function Notices() {
  const { store, isOffline } = useViewer();
  const { notice, waiting, view } = store.state;
  return (
    <div class="notices">
      {isOffline && (
        <p class="toast" role="alert">
          This needs the server, which cannot be reached. The map will go on when it is back.
        </p>
      )}
      {!isOffline && (waiting > 0 || !view) && !notice && (
        <p class="toast patient">Waiting for the model.</p>
      )}
      {notice && (
        <p class="toast" role="alert" data-kind={notice.kind}>
          <span>{notice.text}</span>
          {notice.kind === "dropped" && (
            <button type="button" onClick={() => store.undo()}>
              Undo that
            </button>
          )}
          <button
            type="button"
            class="close"
            aria-label="Close the message"
            onClick={() => store.dismiss()}
          >
            ×
          </button>
        </p>
      )}
    </div>
  );
}
