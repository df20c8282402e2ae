// The Python engine over HTTP, as `app/maps/routes.py` serves it. A request holds all that its
// answer needs, so one that fails can simply be sent again, even to a server that has restarted.

import { untilAborted } from "../engine/dispatch";
import type { Question } from "../engine/questions";
import { Refusal } from "../text/refusal";
import { Python } from "./python";

const AWAY = "This needs the server, which cannot be reached. The map will go on when it is back.";
const RETRY = 1000; // milliseconds
const SETTLE = 40; // a moving hand withdraws its questions sooner than this, and they are never sent

export const pause = (milliseconds: number, signal?: AbortSignal | null) =>
  untilAborted(new Promise((resolve) => setTimeout(resolve, milliseconds)), signal);

export class Server extends Python {
  private readonly failing = new Set<object>();

  constructor(private readonly base: URL) {
    super();
  }

  async file(name: string): Promise<ArrayBuffer | null> {
    const file = await this.fetch(`model?${new URLSearchParams({ name })}`, {});
    return file.byteLength ? file : null;
  }

  protected async send(path: string, content: { question?: Question }, signal?: AbortSignal) {
    if (path === "ask" && content.question?.kind !== "about") await pause(SETTLE, signal);
    const headers = { "Content-Type": "application/json" };
    return this.fetch(path, { method: "POST", headers, body: JSON.stringify(content), signal });
  }

  /** Try until the server answers. A proxy says 502 to 504 while the server is away. */
  private async fetch(path: string, options: RequestInit): Promise<ArrayBuffer> {
    try {
      for (;;) {
        const reply = await fetch(new URL(path, this.base), options)
          .then(async (response) => ({
            status: response.status,
            body: await response.arrayBuffer(),
          }))
          .catch(() => options.signal?.throwIfAborted());
        if (reply && reply.status < 300) return reply.body;
        if (reply?.status === 400) throw new Refusal(new TextDecoder().decode(reply.body));
        if (reply && reply.status < 502) throw new Error(`the server answered ${reply.status}`);
        this.failing.add(options);
        this.onTrouble(AWAY);
        await pause(RETRY, options.signal);
      }
    } finally {
      if (this.failing.delete(options) && !this.failing.size) this.onTrouble();
    }
  }
}
