import { useLayoutEffect, useRef } from "preact/hooks";
import { listenToClicker } from "./clicker";
import type { Slide } from "./reading";

interface Props {
  slides: readonly Slide[];
  step: number; // from 1
  onTurn(by: number): void;
  onEnd(): void;
}

export function SlideBar({ slides, step, onTurn, onEnd }: Props) {
  const { title, words } = slides[step - 1];
  const turn = useRef(onTurn);
  turn.current = onTurn;
  useLayoutEffect(() => {
    const leaving = new AbortController();
    listenToClicker((by) => turn.current(by), leaving.signal);
    return () => leaving.abort();
  }, []);
  return (
    <div class="slide">
      <output aria-label="Slide">
        <span class="note">
          {step}/{slides.length}
        </span>{" "}
        <b>{title}</b> {words}
      </output>
      <button type="button" disabled={step === 1} onClick={() => onTurn(-1)}>
        Back
      </button>
      <button
        type="button"
        class="primary"
        disabled={step === slides.length}
        onClick={() => onTurn(1)}
      >
        Next
      </button>
      <button type="button" onClick={onEnd}>
        End
      </button>
    </div>
  );
}
