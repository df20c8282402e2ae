// A list of links as slides, as `app/tour/slides.py` reads it. A link is never fetched.

import { grouped } from "../text/format";
import { quoted, Refusal } from "../text/refusal";

const MOST_SLIDES = 100;
const MOST_CHARACTERS = 200_000;
const REST = String.raw`(?<path>/[^\s?#<>"(),;]*)?(?:\?(?<query>[^\s<>"#]*))?(?:#(?<hash>[^\s<>"]*))?`;
const WITH_HOST = new RegExp(
  String.raw`(?:https?://[^\s/?#]+|file://|(?<!\S)[a-z0-9.-]{1,253}:\d{4,5})${REST}`,
  "i",
);
const BARE = new RegExp(String.raw`(?<![^\s("])(?=/[\w?#]|/$|[?#]\w+=)${REST}`);
const BULLET = /^([-*•:]|\d+[.)])\s+/;
const AROUND = /^[ \t"[\](),;:|]+|(?<![ \t"[\](),;:|])[ \t"[\](),;:|]+$/g;

export interface Slide {
  page: string; // the map's is empty
  query: URLSearchParams;
  title: string;
  words: string;
}

/** A link on each line. Words beside it are its title, and lines above it are its text. */
export function readSlides(text: string, pages: readonly string[]): Slide[] {
  if (text.length > MOST_CHARACTERS) {
    throw new Refusal(`The list is over ${grouped(MOST_CHARACTERS)} characters. Split it in two.`);
  }
  const slides: Slide[] = [];
  let above: string[] = [];
  for (const [i, line] of text
    .split(/\r\n?|\n/)
    .map((each) => each.trim())
    .entries()) {
    const link = WITH_HOST.exec(line) ?? BARE.exec(line);
    if (!link) {
      if (line) above.push(line);
      continue;
    }
    const [before, after] = [line.slice(0, link.index), line.slice(link.index + link[0].length)];
    const { page, query } = placeOf(link.groups ?? {}, before.endsWith("("));
    if (!pages.includes(page)) {
      const wayOut = "Play this list in the app, or leave that line out.";
      throw new Refusal(`Line ${i + 1}: this site has no page ${quoted(page)}. ${wayOut}`);
    }
    const parts = [before.replace(/<$/, ""), after.replace(/^>/, "")];
    const title = parts.map((part) => part.trimStart().replace(BULLET, "").replace(AROUND, ""));
    const words = above.join(" ").slice(0, 600);
    slides.push({ page, query, title: title.join(" ").slice(0, 300).trim(), words });
    above = [];
  }
  if (slides.length < 1 || slides.length > MOST_SLIDES) {
    throw new Refusal(`Give from 1 to ${MOST_SLIDES} links, one on each line.`);
  }
  return slides;
}

/** A link to the app names its page in its path, and one to a site after its `#`. */
function placeOf(
  { path = "", query = "", hash = "" }: Record<string, string>,
  isInBrackets: boolean,
) {
  const isSite = hash.includes("=") || (/(\.html|\/)$/.test(path) && !query);
  const written = (isSite ? hash : query).replace(isInBrackets ? /\)$/ : /[,;]$/, "");
  const parts = new URLSearchParams(written);
  const last = path.replace(/[./]$/, "").split("/").at(-1) ?? "";
  const page = (isSite ? (parts.get("page") ?? "") : last).toLowerCase();
  for (const name of ["page", "step", "slides", "large", "embed"]) parts.delete(name);
  return { page: page === "map" ? "" : page, query: parts };
}
