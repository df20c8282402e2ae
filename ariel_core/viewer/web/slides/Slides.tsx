// The bar of a show that is playing, and the page on which one is started.

import { useRef } from "preact/hooks";
import { useAbortable, useLatest } from "../panel/hooks";
import { Button } from "../panel/inputs";
import { TextPage } from "../panel/TextPage";
import { listenToClicker } from "./clicker";
import type { Slide } from "./parsing";

let typed = ""; // it outlives a visit to another page

/** Remember a list, if one is given, and return the latest that was typed or played. */
export function latestList(list: string | null): string {
  typed = list ?? typed;
  return typed;
}

type BarProps = { slides: Slide[]; step: number; onTurn(by: number): void; onEnd(): void };

export function SlideBar({ slides, step, onTurn, onEnd }: BarProps) {
  const [{ title, words }, latest] = [slides[step - 1], useLatest(onTurn)];
  const bar = useRef<HTMLDivElement>(null); // Streamlit may take it away without a word
  const turn = (by: number) => bar.current?.isConnected && latest()(by);
  useAbortable([], (signal) => listenToClicker(turn, signal));
  return (
    <div class="slide row" ref={bar}>
      <output aria-label="Slide">
        <span class="note">{`${step}/${slides.length}`}</span> <b>{title}</b> {words}
      </output>
      <Button disabled={step === 1} onClick={() => onTurn(-1)}>
        Back
      </Button>
      <Button class="primary" disabled={step === slides.length} onClick={() => onTurn(1)}>
        Next
      </Button>
      <Button onClick={onEnd}>End</Button>
    </div>
  );
}

interface PageProps {
  list: string;
  tour?: Slide[];
  example: string; // the address of a view
  remark?: string; // on why the address does not hold the list
  onInput(list: string): void;
  onPlay(list: string): void;
  onTour?(step: number): void;
}

/** A box for a lecturer's links, beside the steps of the guided tour if there is one. */
export function SlidesPage({ list, tour, example, remark, onInput, onPlay, onTour }: PageProps) {
  return (
    <div class="slides-page columns">
      {tour && (
        <section class="typing">
          <h1>A guided tour</h1>
          <p>Each step opens a live view: click and zoom as you go. A clicker's keys work too.</p>
          <Button class="primary" onClick={() => onTour?.(1)}>
            Start the tour
          </Button>
          <ol>
            {tour.map(({ title }, i) => (
              <li>
                <Button class="link" onClick={() => onTour?.(i + 1)}>
                  {title}
                </Button>
              </li>
            ))}
          </ol>
        </section>
      )}
      <TextPage
        title="Your own slides"
        lead={`Set up any view, copy its address, and paste one on each line. Words beside a link are its title, and lines above it its text. ${remark ?? "This page's address holds the list, so bookmark it."}`}
        label="Links"
        text={list}
        example={`The whole language ${example}`}
        action="Play"
        onInput={(text) => onInput(latestList(text))}
        onSubmit={() => onPlay(list)}
      />
    </div>
  );
}
