// The Python engine over HTTP, as `app/maps/routes.py` serves it. A request holds all that its
// answer needs, so one that fails can simply be sent again, even to a server that has restarted.

import { type Source, untilAborted } from "../engine/dispatch";
import type { Ask } from "../engine/questions";
import type { AskPlanes } from "../figures/planes/asking";
import { Refusal } from "../text/refusal";
import { reportOf } from "../view/report";
import type { View } from "../view/view";

const AWAY = "This needs the server, which cannot be reached. The map will go on when it is back.";
const RETRY = 1000; // milliseconds
const SETTLE = 40; // a moving hand withdraws its questions sooner than this, and they are never sent

/** Fires "trouble" when a request starts or stops waiting for a server that is away. */
export class Server extends EventTarget implements Source {
  private readonly failing = new Set<object>();

  constructor(private readonly base: URL) {
    super();
  }

  get trouble(): string | undefined {
    return this.failing.size ? AWAY : undefined;
  }

  async file(name: string): Promise<ArrayBuffer | null> {
    const file = await this.fetch(`model?${new URLSearchParams({ name })}`, {});
    return file.byteLength ? file : null;
  }

  ask: Ask = async (model, question, signal) => {
    if (question.kind !== "about") await pause(SETTLE, signal);
    const answer = await this.post("ask", { model, question }, signal);
    return JSON.parse(new TextDecoder().decode(answer));
  };

  plane: AskPlanes = async (request, signal) =>
    JSON.parse(new TextDecoder().decode(await this.post("plane", request, signal)));

  page = (view: View): Promise<ArrayBuffer> => this.post("page", reportOf(view));

  private post(path: string, content: object, signal?: AbortSignal): Promise<ArrayBuffer> {
    const headers = { "Content-Type": "application/json" };
    return this.fetch(path, { method: "POST", headers, body: JSON.stringify(content), signal });
  }

  /** Try until the server answers. A proxy says 502 to 504 while the server is away. */
  private async fetch(path: string, options: RequestInit): Promise<ArrayBuffer> {
    try {
      for (;;) {
        const reply = await fetchWhole(new URL(path, this.base), options).catch(() => null);
        options.signal?.throwIfAborted();
        if (reply && reply.status < 300) return reply.body;
        if (reply?.status === 400) throw new Refusal(new TextDecoder().decode(reply.body));
        if (reply && reply.status < 502) throw new Error(`the server answered ${reply.status}`);
        this.failing.add(options);
        this.tell();
        await pause(RETRY, options.signal);
      }
    } finally {
      if (this.failing.delete(options)) this.tell();
    }
  }

  private tell(): void {
    // Not at once: a question may be withdrawn in the middle of drawing.
    queueMicrotask(() => this.dispatchEvent(new Event("trouble")));
  }
}

async function fetchWhole(url: URL, options: RequestInit) {
  const response = await fetch(url, options);
  return { status: response.status, body: await response.arrayBuffer() };
}

const pause = (milliseconds: number, signal?: AbortSignal | null) =>
  untilAborted(new Promise((resolve) => setTimeout(resolve, milliseconds)), signal);
