// The pages of an exported site. All that is on the screen follows from the address after its `#`.

import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Ask } from "../engine/questions";
import type { Choices } from "../figures/data";
import { queryIn, SLIDE_SHOW_NAMES } from "../hosts/address";
import { currentUrl, type HistoryEntry, write } from "../hosts/history";
import { useRedraw } from "../panel/hooks";
import { Alert, Checkbox } from "../panel/inputs";
import { readSlides, readStep, type Slide } from "../slides/parsing";
import { SlideBar } from "../slides/SlideBar";
import { latestList, SlidesPage } from "../slides/SlidesPage";
import { listed } from "../text/format";
import { quoted, refusalOf } from "../text/refusal";
import type { Packed, SiteData } from "./data";
import type { Files } from "./files";
import { MapPage } from "./MapPage";
import { OwnTextPage } from "./OwnTextPage";
import { PicturesPage } from "./PicturesPage";

const PAGES: Record<string, string> = {
  "": "Map",
  game: "Game",
  learning: "Why AriEL?",
  compare: "Compare",
  interpolation: "Interpolation",
  your_text: "Your text",
  tour: "Slides",
};

// What a link of the app may name and a site lacks: pages, and parts of the stored pages' links.
const APP_PAGES = "replies how_it_works temperature beam even heads gans cgmh agent pointing".split(
  " ",
);
const APP_PARTS =
  /^(sentence|from|to|third|list|encoder|basis|across|up|alpha|class|figures|lines?|points|source|rules|example)$/;

interface Props {
  site: SiteData;
  models: readonly Packed[];
  files: Files;
  ask: Ask;
  isDark: boolean;
}

/** An address of this site. Empty parts are left out, and large type stays on. */
function hashOf(parts: Iterable<[string, string]>): string {
  const query = new URLSearchParams([...parts].filter(([, value]) => value));
  if (queryIn("hash").has("large")) query.set("large", "1");
  return `#${query}`;
}

const read = (list: string) =>
  readSlides(list, [...Object.keys(PAGES), ...APP_PAGES], location.href);
const left = new Map<string, URLSearchParams>(); // the address at which each page was left

/** Return the slides that an address plays, if any, or why it cannot. */
function showOf(list: string | null, step: string | null): { slides?: Slide[]; problem?: string } {
  if (step === null) return {};
  if (!list) return { problem: "Only the app has the guided tour." };
  try {
    const slides = read(list);
    readStep(step, slides);
    return { slides };
  } catch (error) {
    return { problem: refusalOf(error) };
  }
}

export function Site({ site, models, files, ask, isDark }: Props) {
  const redraw = useRedraw();
  const query = queryIn("hash");
  const [page, list] = [query.get("page") ?? "", query.get("slides")];
  const step = Number(query.get("step"));
  const { slides, problem } = useMemo(() => showOf(list, query.get("step")), [list, step]);
  const isStored = Object.hasOwn(site.pictures, page);
  const unread = [...new Set(query.keys())].filter((name) => APP_PARTS.test(name));
  const players = models.filter(({ secrets }) => secrets); // a recording has no game
  const isLarge = query.has("large");
  useLayoutEffect(() => {
    document.documentElement.style.fontSize = isLarge ? "20px" : "";
  }, [isLarge]);

  function go(parts: Iterable<[string, string]>): void {
    write("page", new URL(hashOf(parts), currentUrl()).href);
    redraw();
  }

  function change(choices: Choices, entry: HistoryEntry = "page"): void {
    const changed = queryIn("hash");
    for (const [name, value] of Object.entries(choices)) {
      if (value) changed.set(name, value);
      else changed.delete(name);
    }
    write(entry, new URL(`#${changed}`, currentUrl()).href);
    redraw();
  }

  function play(text: string, to: number): void {
    const slide = read(text)[to - 1];
    go([["page", slide.page], ...slide.query, ["step", String(to)], ["slides", text]]);
  }

  /** Open a page from the menu, as it was left. A slide show goes on. */
  function visit(event: MouseEvent, name: string): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    left.set(page, queryIn("hash"));
    if (name === page) return;
    const parts = [...(left.get(name) ?? [["page", name]])];
    const view = parts.filter(([part]) => !SLIDE_SHOW_NAMES.includes(part));
    const kept = slides || name === "tour" ? latestList(list) : "";
    go([...view, ["step", slides ? String(step) : ""], ["slides", kept]]);
  }

  const toggleLarge = () => change({ large: isLarge ? "" : "1" }, "same");
  const squareOf = (name: string) => `model=${name}&d=2&window=0_1_0_1&at=0.5x2&axes=0_1`;

  function content() {
    const stored = isStored && site.pictures[page];
    if (stored)
      return <PicturesPage stored={stored} choices={Object.fromEntries(query)} choose={change} />;
    if (APP_PAGES.includes(page)) return <Alert>Only the app has the page {quoted(page)}.</Alert>;
    const map = { ask, step, isDark };
    switch (page) {
      case "":
        return <MapPage {...map} offers={files.offers} />;
      case "game":
        if (!players.length) break;
        return <MapPage {...map} offers={players} games={site.games} />;
      case "your_text":
        return (
          <OwnTextPage files={files} onMade={(name) => go(new URLSearchParams(squareOf(name)))} />
        );
      case "tour":
        return (
          <SlidesPage
            list={list}
            example={new URL(`#model=${models[0].name}&d=2`, location.href).href}
            remark="This page's address holds the list, so bookmark it."
            onInput={(text) => change({ slides: text }, "same")}
            onPlay={(text) => play(text, 1)}
          />
        );
    }
    return <Alert>This site has no page {quoted(page)}. Choose one above.</Alert>;
  }

  return (
    <>
      <nav hidden={query.has("embed")}>
        <b>AriEL Explorer</b>
        {Object.entries(PAGES)
          .filter(([name]) => name !== "game" || players.length)
          .map(([name, title]) => (
            <a
              href={hashOf([["page", name]])}
              aria-current={name === page && "page"}
              onClick={(event) => visit(event, name)}
            >
              {title}
            </a>
          ))}
        <Checkbox label="Large type" checked={isLarge} onChange={toggleLarge} />
      </nav>
      {problem && <Alert>{problem}</Alert>}
      {list && slides && (
        <SlideBar
          slides={slides}
          step={step}
          onTurn={(by) => slides[step + by - 1] && play(list, step + by)}
          onEnd={() => go(new URLSearchParams({ page: "tour", slides: list }))}
        />
      )}
      {(isStored || page === "your_text") && unread.length > 0 && (
        <Alert>
          Only the app reads the link's {listed(unread.map((name) => quoted(name)))}. It is left
          out.
        </Alert>
      )}
      <main key={page}>{content()}</main>
    </>
  );
}
