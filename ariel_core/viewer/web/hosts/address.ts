import type { Address } from "../view/store";

const DELAY = 150; // milliseconds: browsers refuse a page that rewrites its address too often

/** The page's own address. The viewer writes only its `names`, and leaves all else as it finds it. */
export class PageAddress implements Address {
  private readonly page = location.pathname;
  private due?: URLSearchParams;
  private timer?: number;

  constructor(private readonly names: readonly string[]) {}

  /** False once the browser has gone on to another page of the same app. */
  get isHere(): boolean {
    return location.pathname === this.page;
  }

  read(search = location.search): URLSearchParams {
    return new URLSearchParams(
      [...new URLSearchParams(search)].filter(([name]) => this.names.includes(name)),
    );
  }

  url(query: URLSearchParams): string {
    const url = new URL(location.href);
    const others = [...url.searchParams].filter(([name]) => !this.names.includes(name));
    url.search = String(new URLSearchParams([...query, ...others]));
    return url.href;
  }

  push(query: URLSearchParams): void {
    this.flush();
    if (this.isHere) history.pushState(null, "", this.url(query));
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

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = this.due && setTimeout(() => this.flush(), DELAY);
    if (this.due && this.isHere) history.replaceState(history.state, "", this.url(this.due));
    this.due = undefined;
  }
}
