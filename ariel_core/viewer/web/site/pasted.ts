// Links in the app's form, on a plain page. The app reads what follows the `?`, and a plain page
// what follows the `#`.

import { SLIDE_SHOW_NAMES } from "../hosts/address";
import { pageOf } from "../slides/parsing";
import { LINK_NAMES } from "../view/link";

// `v` is left out, since file hosts use it too.
const NAMES = [...LINK_NAMES.filter((name) => name !== "v"), ...SLIDE_SHOW_NAMES];

/** Return the address with its page and its view after the `#`. Any other stays as it is. */
export function inPlainForm({ href, search, hash }: URL): string {
  const url = new URL(href);
  const path = /^#(?:\/(\w*)|(\w+)(?=\?))\??/; // as in "#/game?game=7"
  const typed = hash.replace(path, "#page=$1$2&").replace(/\?(?=\w+=)/, "&");
  const [parts, before] = [new URLSearchParams(typed.slice(1)), new URLSearchParams(search)];
  const isOurs = Boolean(pageOf(before)) || NAMES.some((name) => before.has(name));
  if (isOurs) {
    for (const name of before.keys()) parts.delete(name);
    for (const [name, value] of before) parts.append(name, value);
    url.search = "";
  }
  const page = pageOf(parts);
  if (!isOurs && typed === hash && page === (parts.get("page") ?? "")) return href;
  if (page) parts.set("page", page);
  else parts.delete("page");
  url.hash = String(parts);
  return url.href;
}
