// The slides as a Streamlit component. `app/layout/slides.py` is the other end.
//
// The list is read here. Python keeps the place in it, and opens the page that it is asked for.

import type { ComponentChildren } from "preact";
import { readSlides, type Slide } from "../slides/parsing";
import { SlideBar } from "../slides/SlideBar";
import { latestList, SlidesPage } from "../slides/SlidesPage";
import { quoted, Refusal, refusalOf } from "../text/refusal";
import { PageAddress, queryIn } from "./address";
import { type Component, drawAlone, send } from "./component";

export interface SlidesMessage {
  tour: string; // the list that an empty one stands for
  pages: string[];
  longestAddress: number;
  query: Record<string, string>; // whenever Streamlit rewrites the address, the list is put back
  /** `isDue` until the step's page has been opened. Without a show, this is the slides' own page. */
  show: { list: string; step: string; isDue: boolean } | null;
}

type Host = Component<SlidesMessage>;

const LONGEST_WAIT = 5000; // milliseconds for which a step that was asked for is counted from

let shown: number | undefined;
let asked: { step: number; time: number } | undefined;

const read = ({ data }: Host, list: string): Slide[] =>
  readSlides(list || data.tour, data.pages, location.href);

function open(host: Host, list: string, step: number): void {
  const { page, query } = read(host, list)[step - 1];
  asked = { step, time: performance.now() };
  send(host, { list, step: String(step), page, query: String(query) });
}

function bar(host: Host, show: NonNullable<SlidesMessage["show"]>): ComponentChildren {
  const [slides, step] = [read(host, show.list), Number(show.step)];
  if (!slides[step - 1]) {
    const steps = `steps 1 to ${slides.length}`;
    throw new Refusal(`The slides have ${steps}, and no step ${quoted(show.step)}.`);
  }
  if (step !== shown) document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  if (step === asked?.step) asked = undefined;
  shown = step;
  if (show.isDue) open(host, show.list, step);

  /** Turn the slide. Of quick messages Streamlit keeps only the last, so each names its step. */
  function turn(by: number): void {
    const from = asked && performance.now() - asked.time < LONGEST_WAIT ? asked.step : step;
    if (host.parentElement.isConnected && slides[from + by - 1]) open(host, show.list, from + by);
  }
  return <SlideBar slides={slides} step={step} onTurn={turn} onEnd={() => send(host, {})} />;
}

function ownPage(host: Host, address: PageAddress, list: string): ComponentChildren {
  const isPlaying = "step" in host.data.query;
  const fits = String(new URLSearchParams({ list })).length < host.data.longestAddress;
  let remark = "This page's address holds the list, so bookmark it.";
  if (isPlaying) remark = "Slides are playing. End them to bookmark this list.";
  else if (!fits) remark = "This list is too long for an address, so a reload will end its show.";
  if (!isPlaying) address.write("same", new URLSearchParams(list && fits ? { slides: list } : {}));
  return (
    <SlidesPage
      list={list}
      tour={read(host, "")}
      example={new URL("./?model=abc", location.href).href}
      remark={remark}
      onInput={(text) => drawAlone(host, ownPage(host, address, text))}
      onPlay={(text) => open(host, text || " ", 1)} // nothing at all would play the tour
      onTour={(step) => open(host, "", step)}
    />
  );
}

export function showSlides(host: Host): () => void {
  const { parentElement, data } = host;
  const address = new PageAddress(["slides"], { part: "search" });
  try {
    const list = latestList(queryIn("search").get("slides"));
    drawAlone(host, data.show ? bar(host, data.show) : ownPage(host, address, list));
  } catch (error) {
    send(host, { problem: refusalOf(error) });
  }
  return () => {
    if (!parentElement.isConnected) drawAlone(host, null);
  };
}
