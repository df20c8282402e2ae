import { useLayoutEffect } from "preact/hooks";
import { listenToClicker } from "../hosts/clicker";
import type { Slide } from "./slides";

interface Props {
  slides: readonly Slide[];
  step: number; // from 1
  onStep(step: number): void;
  onEnd(): void;
}

export function SlideBar({ slides, step, onStep, onEnd }: Props) {
  const { title, words } = slides[step - 1];
  const turn = (by: number) => slides[step + by - 1] && onStep(step + by);
  useLayoutEffect(() => {
    const leaving = new AbortController();
    listenToClicker(turn, leaving.signal);
    return () => leaving.abort();
  }, [step, slides]);
  return (
    <div class="slide">
      <output aria-label="Slide">
        <span class="note">
          {step}/{slides.length}
        </span>{" "}
        <b>{title}</b> {words}
      </output>
      <button type="button" disabled={step === 1} onClick={() => turn(-1)}>
        Back
      </button>
      <button
        type="button"
        class="primary"
        disabled={step === slides.length}
        onClick={() => turn(1)}
      >
        Next
      </button>
      <button type="button" onClick={onEnd}>
        End
      </button>
    </div>
  );
}
