// A list of links as slides, for the app and for an exported site. A link is never fetched.

import { grouped } from "../text/format";
import { quoted, Refusal, refusalOf } from "../text/refusal";
import { LINK_NAMES } from "../view/link";

const MOST_SLIDES = 100;
const MOST_CHARACTERS = 200_000;
const HOST = String.raw`https?://[^\s/?#]+|file://|(?<!\S)[a-z0-9.-]{1,253}:\d{4,5}`;
const NO_HOST = String.raw`(?<![^\s("])(?=/[\w?#~]|/$|[?#]\w+=)`;
const REST = String.raw`(?<path>/[^\s?#<>"(),;]*)?(?:\?(?<query>[^\s<>"#]*))?(?:#(?<hash>[^\s<>"]*))?`;
const ADDRESS = new RegExp(`(?:(?<host>${HOST})|${NO_HOST})${REST}`, "gi");
const THIS_COMPUTER = /^$|^file:|^(https?:..)?(localhost|127\.0\.0\.1)(:|$)/;
const BULLET = /^([-*•:]|\d+[.)])\s+/;
const AROUND = /^[ \t"[\](),;:|]+|(?<![ \t"[\](),;:|])[ \t"[\](),;:|]+$/g;
const NOT_OF_A_VIEW = /^(page|step|slides|large|embed.*)$/i;
const ONLY_ON = { game: "game", section: "compare", beta: "learning", frame: "learning" };

export interface Slide {
  page: string; // the map's is empty
  query: URLSearchParams;
  title: string;
  words: string;
}

export type Show = { slides?: Slide[]; problem?: string };

/** An address in a line of the list, taken apart as if it led to the app or to a site. */
interface FoundUrl extends Omit<Slide, "words"> {
  host: string;
  root: string; // the host and the path, without the page
}

/**
 * Read a list with a link on each line. Words beside a link are its slide's title, and lines above
 * it the text. An address that leads elsewhere, to a paper for example, is a part of those words.
 *
 * An address is a link if it names one of the `pages` or a view of the map, if it is on this
 * computer, or if it has the same root as such a link or as the page that is `here`.
 */
export function readSlides(text: string, pages: readonly string[], here = ""): Slide[] {
  if (text.length > MOST_CHARACTERS) {
    throw new Refusal(`The list is over ${grouped(MOST_CHARACTERS)} characters. Split it in two.`);
  }
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const addresses = lines.map((line) => addressesIn(line, pages));
  const namesOurs = ({ page, query }: FoundUrl) =>
    page ? pages.includes(page) || query.has("model") : LINK_NAMES.some((name) => query.has(name));
  const ours = [...addresses.flat().filter(namesOurs), ...addressesIn(here, pages)];
  const roots = new Set(ours.map(({ root }) => root));
  const isLink = ({ host, root, page }: FoundUrl) =>
    THIS_COMPUTER.test(host) || (roots.has(root) && !page.includes("."));

  const slides: Slide[] = [];
  let above: string[] = [];
  for (const [i, line] of lines.entries()) {
    const link = addresses[i].find(namesOurs) ?? addresses[i].find(isLink);
    if (!link) {
      if (line) above.push(line);
      continue;
    }
    const { page, query, title } = link;
    if (!pages.includes(page)) {
      const wayOut = "Copy the link from the address bar, or leave that line out.";
      throw new Refusal(`Line ${i + 1}: there is no page ${quoted(page)} here. ${wayOut}`);
    }
    slides.push({ page, query, title, words: above.join(" ").slice(0, 600) });
    above = [];
  }
  if (slides.length < 1 || slides.length > MOST_SLIDES) {
    throw new Refusal(`Give from 1 to ${MOST_SLIDES} links, one on each line.`);
  }
  return slides;
}

/** Return the slides of a show that is at this step, or else why it cannot be played. */
export function readShow(list: string, step: string, pages: readonly string[]): Show {
  try {
    const slides = readSlides(list, pages, location.href);
    if (/^[1-9]\d*$/.test(step) && Number(step) <= slides.length) return { slides };
    return { problem: `The slides have steps 1 to ${slides.length}, and no step ${quoted(step)}.` };
  } catch (error) {
    return { problem: refusalOf(error) };
  }
}

/** Return the page that a site's address names, or else the one page that has such a part. */
export function pageOf(parts: URLSearchParams): string {
  const implied = Object.entries(ONLY_ON).find(([name]) => parts.has(name))?.[1];
  const page = (parts.get("page") ?? implied ?? "").toLowerCase();
  return page === "map" ? "" : page;
}

/** The addresses in a line. The app's name a page in their path, and a site's after the `#`. */
function addressesIn(line: string, pages: readonly string[]): FoundUrl[] {
  return [...line.matchAll(ADDRESS)].slice(0, 10).map(({ 0: whole, index, groups }) => {
    const { host = "", path = "", query = "", hash = "" } = groups ?? {};
    const [before, after] = [line.slice(0, index), line.slice(index + whole.length)];
    const isSite = hash.includes("=");
    const parts = new URLSearchParams(
      (isSite ? hash : query).replace(before.endsWith("(") ? /\)$/ : /[,;]$/, ""),
    );
    const folders = path.toLowerCase().replace(/\.$/, "").split("/").filter(Boolean);
    const last = folders.at(-1) ?? "";
    // "/beam/" is a page, but "/~me/ariel/" is the folder of the app or the site, and so the map.
    const isFolder = !pages.includes(last) && (isSite || path.endsWith("/"));
    const named = isFolder ? "" : (folders.pop() ?? "");
    return {
      host: host.toLowerCase(),
      root: [host.toLowerCase(), ...folders.filter((name) => name !== "index.html")].join("/"),
      page: isSite || ["", "map", "index.html"].includes(named) ? pageOf(parts) : named,
      query: new URLSearchParams([...parts].filter(([name]) => !NOT_OF_A_VIEW.test(name))),
      title: titleOf(before.replace(/<$/, ""), after.replace(/^>/, "")),
    };
  });
}

/** The words on both sides of a link, without a list's bullet or a table's separators. */
function titleOf(...sides: string[]): string {
  const words = sides.map((side) => side.trimStart().replace(BULLET, "").replace(AROUND, ""));
  return words.join(" ").slice(0, 300).trim();
}
