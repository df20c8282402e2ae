// The pages of an exported site. All that is on the screen follows from the address after its `#`.

import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Choices } from "../figures/data";
import { queryIn, SLIDE_SHOW_NAMES, usePageStore } from "../hosts/address";
import { currentUrl, type HistoryEntry, write } from "../hosts/history";
import { useRedraw } from "../panel/hooks";
import { Alert, Checkbox } from "../panel/inputs";
import { type HostSettings, Viewer } from "../panel/Viewer";
import { readShow, readSlides, type Show } from "../slides/parsing";
import { latestList, SlideBar, SlidesPage } from "../slides/Slides";
import { listed } from "../text/format";
import { quoted } from "../text/refusal";
import type { Files } from "./files";
import { OwnTextPage } from "./OwnTextPage";
import { PicturesPage, type StoredPictures } from "./PicturesPage";

/** As `viewer/site.py` writes it. */
export interface SiteData {
  games: number;
  blank: string; // the file of a table of counts, to be filled with a visitor's sentences
  pictures: Record<string, StoredPictures>;
}

const MENU: Record<string, string> = {
  "": "Map",
  game: "Game",
  learning: "Why AriEL?",
  compare: "Compare",
  interpolation: "Interpolation",
  your_text: "Your text",
  tour: "Slides",
};

// What a link of the app may name and a site lacks: pages, and parts of the stored pages' links.
const APP_PAGES = "replies how_it_works temperature beam even heads gans cgmh agent pointing";
const APP_PARTS =
  /^(sentence|from|to|third|list|encoder|basis|across|up|alpha|class|figures|lines?|points|source|rules|example)$/;
const PAGES = [...Object.keys(MENU), ...APP_PAGES.split(" ")];

const left = new Map<string, URLSearchParams>(); // the address at which each page was left

/** An address of this site. Empty parts are left out, and large type stays on. */
function hashOf(parts: Iterable<[string, string]>): string {
  const query = new URLSearchParams([...parts].filter(([, value]) => value));
  if (queryIn("hash").has("large")) query.set("large", "1");
  return `#${query}`;
}

function showOf(list: string | null, step: string | null): Show {
  if (step === null) return {};
  return list ? readShow(list, step, PAGES) : { problem: "Only the app has the guided tour." };
}

type MapProps = HostSettings & { opening?: string; step?: number };

/** The map or the game. Each `step` of a show opens its address afresh. */
export function MapPage({ opening, step, ...settings }: MapProps) {
  const store = usePageStore(settings, "hash", opening);
  useLayoutEffect(() => store.open(), [step]);
  return (
    <main>
      <Viewer {...settings} store={store} yieldsScroll={queryIn("hash").has("embed")} />
    </main>
  );
}

type Props = Pick<HostSettings, "ask" | "isDark"> & { site: SiteData; files: Files };

export function Site({ site, files, ask, isDark }: Props) {
  const [query, redraw] = [queryIn("hash"), useRedraw()];
  const [page, list, named] = [query.get("page") ?? "", query.get("slides"), query.get("step")];
  const { slides, problem } = useMemo(() => showOf(list, named), [list, named]);
  const step = Number(named);
  const isStored = Object.hasOwn(site.pictures, page);
  const unread = [...new Set(query.keys())].filter((name) => APP_PARTS.test(name));
  const players = files.models.filter(({ secrets }) => secrets); // a recording has no game
  const isLarge = query.has("large");
  document.documentElement.style.fontSize = isLarge ? "20px" : "";

  function open(hash: string, entry: HistoryEntry = "page"): void {
    write(entry, new URL(hash, currentUrl()).href);
    redraw();
  }

  function change(choices: Choices, entry?: HistoryEntry): void {
    const changed = queryIn("hash");
    for (const [name, value] of Object.entries(choices)) {
      if (value) changed.set(name, value);
      else changed.delete(name);
    }
    open(`#${changed}`, entry);
  }

  function play(text: string, to: number): void {
    const slide = readSlides(text, PAGES, location.href)[to - 1];
    open(hashOf([["page", slide.page], ...slide.query, ["step", String(to)], ["slides", text]]));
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
    open(hashOf([...view, ["step", slides ? String(step) : ""], ["slides", kept]]));
  }

  function content() {
    const choices = Object.fromEntries(query);
    if (isStored)
      return <PicturesPage {...site.pictures[page]} {...{ choices, isDark }} choose={change} />;
    if (page === "your_text") {
      const square = (name: string) => `model=${name}&d=2&window=0_1_0_1&at=0.5x2&axes=0_1`;
      const onMade = (name: string) => open(hashOf(new URLSearchParams(square(name))));
      return <OwnTextPage files={files} onMade={onMade} />;
    }
    if (page === "tour") {
      return (
        <SlidesPage
          list={latestList(list)}
          example={new URL(`#model=${files.models[0].name}&d=2`, location.href).href}
          onInput={(text) => change({ slides: text }, "same")}
          onPlay={(text) => play(text, 1)}
        />
      );
    }
    if (PAGES.includes(page) && !(page in MENU))
      return <Alert>Only the app has the page {quoted(page)}.</Alert>;
    return <Alert>This site has no page {quoted(page)}. Choose one above.</Alert>;
  }

  const setLarge = (isOn: boolean) => change({ large: isOn ? "1" : "" }, "same");
  const isGame = page === "game" && players.length > 0;
  const offered = isGame ? { offers: players, games: site.games } : { offers: files.offers };
  return (
    <>
      <nav class="row" hidden={query.has("embed")}>
        <b>AriEL Explorer</b>
        {Object.entries(MENU)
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
        <Checkbox label="Large type" checked={isLarge} onChange={setLarge} />
      </nav>
      {problem && <Alert>{problem}</Alert>}
      {list && slides && (
        <SlideBar
          slides={slides}
          step={step}
          onTurn={(by) => slides[step + by - 1] && play(list, step + by)}
          onEnd={() => open(hashOf(new URLSearchParams({ page: "tour", slides: list })))}
        />
      )}
      {(isStored || page === "your_text") && unread.length > 0 && (
        <Alert>{`Only the app reads the link's ${listed(unread.map((name) => quoted(name)))}, and this site does not.`}</Alert>
      )}
      {isGame || !page ? (
        <MapPage key={page} {...offered} {...{ ask, step, isDark }} />
      ) : (
        <main key={page}>{content()}</main>
      )}
    </>
  );
}
