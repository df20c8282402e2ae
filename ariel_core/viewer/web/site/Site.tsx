// The pages of an exported site. All that is on the screen follows from the address after its `#`.

import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Ask } from "../engine/questions";
import type { Choices } from "../figures/data";
import { queryIn, SLIDE_SHOW_NAMES } from "../hosts/address";
import { currentUrl, type HistoryEntry, write } from "../hosts/history";
import { useRedraw } from "../panel/hooks";
import { Alert, Checkbox } from "../panel/inputs";
import { readSlides, type Slide } from "../slides/parsing";
import { SlideBar } from "../slides/SlideBar";
import { latestList, SlidesPage } from "../slides/SlidesPage";
import { quoted, unlessRefused } from "../text/refusal";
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

const read = (list: string) => readSlides(list, Object.keys(PAGES), location.href);
const left = new Map<string, URLSearchParams>(); // the address at which each page was left

function slidesIn(list: string | null): Slide[] {
  try {
    return list ? read(list) : [];
  } catch (error) {
    return unlessRefused(error) ?? []; // it is still being typed
  }
}

export function Site({ site, models, files, ask, isDark }: Props) {
  const redraw = useRedraw();
  const query = queryIn("hash");
  const [page, list] = [query.get("page") ?? "", query.get("slides")];
  const step = Number(query.get("step"));
  const slides = useMemo(() => slidesIn(list), [list]);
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
    const slides = step || name === "tour" ? latestList(list) : "";
    go([...view, ["step", query.get("step") ?? ""], ["slides", slides]]);
  }

  const toggleLarge = () => change({ large: isLarge ? "" : "1" }, "same");
  const squareOf = (name: string) => `model=${name}&d=2&window=0_1_0_1&at=0.5x2&axes=0_1`;

  function content() {
    const stored = Object.hasOwn(site.pictures, page) && site.pictures[page];
    if (stored)
      return <PicturesPage stored={stored} choices={Object.fromEntries(query)} choose={change} />;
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
      {list && slides[step - 1] && (
        <SlideBar
          slides={slides}
          step={step}
          onTurn={(by) => slides[step + by - 1] && play(list, step + by)}
          onEnd={() => go(new URLSearchParams({ page: "tour", slides: list }))}
        />
      )}
      <main key={page}>{content()}</main>
    </>
  );
}
