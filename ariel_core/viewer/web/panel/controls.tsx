// Small parts that both the whole map and a page's maps have.

import type { ButtonHTMLAttributes } from "preact";
import { useRef } from "preact/hooks";
import { zoomed } from "../canvas/camera";
import type { Reading } from "../engine/questions";
import type { Rect } from "../exact/plane";
import { shown } from "../text/format";
import { setWindow } from "../view/moves";
import type { View } from "../view/view";
import { useViewer } from "./context";
import { Alert, CloseButton } from "./plain";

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

type MoveProps = Pick<ButtonHTMLAttributes, "title" | "aria-label" | "class" | "children">;

export function MoveButton({ move, ...attributes }: MoveProps & { move(view: View): View }) {
  const { store } = useViewer();
  return <button type="button" {...attributes} onClick={() => store.move(move)} />;
}

type SliderProps = { id?: string; min: number; max: number; step: number; value: number };

/** All the moves of one slide are undone together. */
export function MoveSlider({
  move,
  ...range
}: SliderProps & { move(view: View, to: string): View }) {
  const { store } = useViewer();
  const slide = useRef({});
  return (
    <input
      type="range"
      {...range}
      onInput={({ currentTarget: { value } }) =>
        store.move((now) => move(now, value), { gesture: slide.current })
      }
      onChange={() => {
        slide.current = {};
      }}
    />
  );
}

/** Buttons that each make a rectangle of the window the new window. */
export function Nudges({ moves }: { moves: [sign: string, name: string, to: Rect][] }) {
  return (
    <span class="group">
      {moves.map(([sign, name, to]) => (
        <MoveButton title={name} aria-label={name} move={(view) => setWindow(view, to)}>
          {sign}
        </MoveButton>
      ))}
    </span>
  );
}

export const Zoom = () => (
  <Nudges
    moves={[
      ["−", "Zoom out", zoomed([2, 2])],
      ["+", "Zoom in", zoomed([0.5, 0.5])],
    ]}
  />
);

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
        <Alert>
          This needs the server, which cannot be reached. The map will go on when it is back.
        </Alert>
      )}
      {!isOffline && (waiting > 0 || !view) && !notice && (
        <p class="toast patient">Waiting for the model.</p>
      )}
      {notice && (
        <Alert kind={notice.kind}>
          <span>{notice.text}</span>
          {notice.kind === "dropped" && (
            <button type="button" onClick={() => store.undo()}>
              Undo that
            </button>
          )}
          <CloseButton what="message" onClick={() => store.dismiss()} />
        </Alert>
      )}
    </div>
  );
}
