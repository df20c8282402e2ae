import type { Address } from "../view/store";
import { currentUrl, type HistoryEntry, write } from "./history";

export const SLIDE_SHOW_NAMES = ["step", "slides", "large"]; // no part of a view

interface AddressOptions {
  /** The app keeps a view after the `?`, and a plain page after the `#`. */
  part: "search" | "hash";
  embedUrl?: (query: URLSearchParams) => string;
  /** An iframe shares its history with the page around it, and must leave Back to that page. */
  isEmbedded?: boolean;
}

export const queryIn = (part: AddressOptions["part"]) =>
  new URLSearchParams(currentUrl()[part].slice(1));

const currentPage = (): string => String([location.pathname, queryIn("hash").get("page")]);

/** The page's own address. The viewer writes only its `names`, and leaves all else as it finds it. */
export class PageAddress implements Address {
  readonly embedUrl: AddressOptions["embedUrl"];
  private readonly page = currentPage();

  constructor(
    private readonly names: readonly string[],
    private readonly options: AddressOptions,
  ) {
    this.embedUrl = options.embedUrl;
  }

  /** Whether the browser is still on this page, and not on another of the same app or site. */
  get isHere(): boolean {
    return currentPage() === this.page;
  }

  read(query: string | URLSearchParams = queryIn(this.options.part)): URLSearchParams {
    const ours = [...new URLSearchParams(query)].filter(([name]) => this.names.includes(name));
    return new URLSearchParams(ours);
  }

  url(query: URLSearchParams): string {
    return this.withView(query, [...SLIDE_SHOW_NAMES, "embed"]);
  }

  write(entry: HistoryEntry, query: URLSearchParams): void {
    if (this.isHere) write(this.options.isEmbedded ? "same" : entry, this.withView(query));
  }

  private withView(query: URLSearchParams, without: readonly string[] = []): string {
    const [url, { part }] = [currentUrl(), this.options];
    const dropped = [...this.names, ...without, ...query.keys()];
    const others = [...queryIn(part)].filter(([name]) => !dropped.includes(name));
    url[part] = String(new URLSearchParams([...query, ...others]));
    return url.href;
  }
}
