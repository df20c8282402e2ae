// The clicker of the app's slides. `app/frame/slides.py` is the other end.

import { listenToClicker } from "./clicker";
import type { Component } from "./component";

export interface SlidesMessage {
  step: number;
  steps: number;
}

const LONGEST_WAIT = 5000; // milliseconds for which a step that was asked for is counted from

let listening: AbortController | undefined;
let shown: number | undefined;
let asked: { step: number; time: number } | undefined;

export function followSlides(component: Component<SlidesMessage>): () => void {
  const { step, steps } = component.data;
  if (step !== shown) document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  if (step === asked?.step) asked = undefined;
  shown = step;

  /** Of quick changes Streamlit keeps only the last, so each names the step that is wanted. */
  function turn(by: number): void {
    if (!component.parentElement.isConnected) return;
    const time = performance.now();
    const from = asked && time - asked.time < LONGEST_WAIT ? asked.step : step;
    if (from + by < 1 || from + by > steps) return;
    asked = { step: from + by, time };
    component.setStateValue("asked", asked);
  }

  listening?.abort();
  const own = new AbortController();
  listening = own;
  listenToClicker(turn, own.signal);
  return () => {
    if (!component.parentElement.isConnected) own.abort();
  };
}
