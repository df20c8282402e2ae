import type { Address } from "../view/store";
import { currentUrl, type Entry, write } from "./history";

export const OF_A_SHOW = ["step", "slides", "large"]; // no part of a view

export interface Options {
  /** The app keeps a view after the `?`, and a plain page after the `#`. */
  part: "search" | "hash";
  embedUrl?: (query: URLSearchParams) => string;
  /** An iframe shares its history with the page around it, and must leave Back to that page. */
  isEmbedded?: boolean;
}

export const queryIn = (part: Options["part"]) => new URLSearchParams(currentUrl()[part].slice(1));

const currentPage = (): string => String([location.pathname, queryIn("hash").get("page")]);

/** The page's own address. The viewer writes only its `names`, and leaves all else as it finds it. */
export class PageAddress implements Address {
  readonly embedUrl: Options["embedUrl"];
  private readonly page = currentPage();

  constructor(
    private readonly names: readonly string[],
    private readonly options: Options,
  ) {
    this.embedUrl = options.embedUrl;
  }

  /** False once the browser has gone on to another page of the same app or site. */
  get isHere(): boolean {
    return currentPage() === this.page;
  }

  read(query: string | URLSearchParams = queryIn(this.options.part)): URLSearchParams {
    return new URLSearchParams(
      [...new URLSearchParams(query)].filter(([name]) => this.names.includes(name)),
    );
  }

  url(query: URLSearchParams): string {
    return this.withView(query, [...OF_A_SHOW, "embed"]);
  }

  write(entry: Entry, query: URLSearchParams): void {
    if (this.isHere) write(this.options.isEmbedded ? "same" : entry, this.withView(query));
  }

  private withView(query: URLSearchParams, without: readonly string[] = []): string {
    const [url, { part }] = [currentUrl(), this.options];
    const others = [...queryIn(part)].filter(
      ([name]) => ![...this.names, ...without].includes(name),
    );
    url[part] = String(new URLSearchParams([...query, ...others]));
    return url.href;
  }
}
