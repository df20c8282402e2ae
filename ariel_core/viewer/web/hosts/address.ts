import type { Address } from "../view/store";

const DELAY = 150; // milliseconds: browsers refuse a page that rewrites its address too often
export const OF_A_SHOW = ["step", "slides", "large"]; // no part of a view

export interface Options {
  /** The app keeps a view after the `?`, and a plain page after the `#`. */
  part: "search" | "hash";
  embedUrl?: (query: URLSearchParams) => string;
  /** An iframe shares its history with the page around it, and must leave Back to that page. */
  isEmbedded?: boolean;
}

export const queryIn = (part: Options["part"]) => new URLSearchParams(location[part].slice(1));

/** The page's own address. The viewer writes only its `names`, and leaves all else as it finds it. */
export class PageAddress implements Address {
  readonly embedUrl: Options["embedUrl"];
  private readonly page: string;
  private due?: URLSearchParams;
  private timer?: number;

  constructor(
    private readonly names: readonly string[],
    private readonly options: Options,
  ) {
    this.embedUrl = options.embedUrl;
    this.page = this.currentPage();
  }

  /** False once the browser has gone on to another page of the same app or site. */
  get isHere(): boolean {
    return this.currentPage() === this.page;
  }

  read(query: string | URLSearchParams = queryIn(this.options.part)): URLSearchParams {
    return new URLSearchParams(
      [...new URLSearchParams(query)].filter(([name]) => this.names.includes(name)),
    );
  }

  url(query: URLSearchParams): string {
    return this.withView(query, [...OF_A_SHOW, "embed"]);
  }

  push(query: URLSearchParams): void {
    if (this.options.isEmbedded) {
      this.replace(query);
      return;
    }
    this.flush();
    if (this.isHere) history.pushState({}, "", this.withView(query));
  }

  /** At once, unless it follows hard on the last time. */
  replace(query: URLSearchParams): void {
    this.due = query;
    if (this.timer === undefined) this.flush();
  }

  /** Drop a write that is still due: the address has been changed from outside. */
  forget(): void {
    this.due = undefined;
  }

  private currentPage(): string {
    return String([location.pathname, queryIn("hash").get("page")]);
  }

  private withView(query: URLSearchParams, without: readonly string[] = []): string {
    const [url, { part }] = [new URL(location.href), this.options];
    const others = [...queryIn(part)].filter(
      ([name]) => ![...this.names, ...without].includes(name),
    );
    url[part] = String(new URLSearchParams([...query, ...others]));
    return url.href;
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = this.due && setTimeout(() => this.flush(), DELAY);
    if (this.due && this.isHere)
      history.replaceState(history.state ?? {}, "", this.withView(this.due));
    this.due = undefined;
  }
}
