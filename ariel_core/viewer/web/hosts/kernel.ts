// The Python engine in a notebook's kernel. `viewer/widget.py` is the other end.

import { type Source, untilAborted } from "../engine/dispatch";
import { type Ask, priorityOf } from "../engine/questions";
import { Refusal } from "../text/refusal";
import { reportOf } from "../view/report";
import type { Offer, View } from "../view/view";

interface Traits {
  _offers: (Offer & { file: DataView })[]; // a file is empty if only Python can run its model
  _link: string;
  _moves: number; // how often Python has moved the map
  _shown: object;
}

interface Reply {
  id: string;
  refusal?: string;
  isBegun?: boolean; // the kernel has turned to the question, and the answer will follow
}

/** The part of anywidget's model that the viewer uses. */
export interface WidgetModel {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  save_changes(): void;
  send(message: object): void;
  on(event: "msg:custom", listener: (reply: Reply, buffers: DataView[]) => void): void;
  on(event: `change:${keyof Traits}` | "comm_live_update", listener: () => void): void;
}

interface Job {
  id: string;
  message: { request: string } | { page: string };
  priority: number;
  signal?: AbortSignal;
  settle(reply: Reply, answer?: DataView): void;
}

const PATIENCE = 1000; // milliseconds in which an idle kernel turns to a question

const bytesOf = ({ buffer, byteOffset, byteLength }: DataView): ArrayBuffer =>
  new Uint8Array(buffer, byteOffset, byteLength).slice().buffer;

/**
 * The queue of questions for a kernel, which answers one at a time and cannot be told to stop.
 * While they wait here, the most urgent can go first, and a withdrawn one is never sent.
 */
export class Kernel implements Source {
  private waiting: Job[] = [];
  private sent?: Job;
  private sentAt = 0; // or zero, once the kernel has begun on it

  constructor(private readonly model: WidgetModel) {
    model.on("msg:custom", (reply, [answer]) => {
      if (reply.id !== this.sent?.id) return; // it is for another view of the same map
      this.sentAt = 0;
      if (reply.isBegun) return;
      this.sent.settle(reply, answer);
      this.sent = undefined;
      this.sendNext();
    });
  }

  /** Whether a question has long been waiting for the kernel to turn to it. */
  get isBusy(): boolean {
    return this.sentAt > 0 && performance.now() - this.sentAt > PATIENCE;
  }

  async file(name: string): Promise<ArrayBuffer | null> {
    const file = this.model.get("_offers").find((offer) => offer.name === name)?.file;
    return file?.byteLength ? bytesOf(file) : null;
  }

  ask: Ask = async (model, question, signal) => {
    const request = JSON.stringify({ model, question });
    const answer = await this.send({ request }, priorityOf(question), signal);
    return JSON.parse(new TextDecoder().decode(answer));
  };

  page = (view: View): Promise<ArrayBuffer> =>
    this.send({ page: JSON.stringify(reportOf(view)) }, 0);

  private send(message: Job["message"], priority: number, signal?: AbortSignal) {
    const answered = new Promise<ArrayBuffer>((resolve, reject) => {
      const settle = ({ refusal }: Reply, answer?: DataView) =>
        answer ? resolve(bytesOf(answer)) : reject(new Refusal(refusal));
      this.waiting.push({ id: String(Math.random()), message, priority, signal, settle });
      this.sendNext();
    });
    return untilAborted(answered, signal);
  }

  private sendNext(): void {
    if (this.sent) return;
    const wanted = this.waiting.filter(({ signal }) => !signal?.aborted);
    [this.sent, ...this.waiting] = wanted.sort((a, b) => a.priority - b.priority);
    if (!this.sent) return;
    this.sentAt = performance.now();
    this.model.send({ id: this.sent.id, ...this.sent.message });
  }
}
