// The Python engine in a notebook's kernel. `viewer/widget.py` is the other end.

import { untilAborted } from "../engine/dispatch";
import { priorityOf, type Question } from "../engine/questions";
import { Refusal } from "../text/refusal";
import type { Offer } from "../view/view";
import { Python } from "./python";

interface Traits {
  _offers: (Offer & { file: DataView })[]; // a file is empty if only Python can run its model
  _link: string;
  _moves: number; // how often Python has moved the map
  _shown: object;
}

/** With `isBegun`, the kernel has turned to the question, and the answer will follow. */
type Reply = { id: string; refusal?: string; isBegun?: boolean };

/** The part of anywidget's model that the viewer uses. */
export interface WidgetModel {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  save_changes(): void;
  send(message: object): void;
  on(event: string, listener: (reply: Reply, buffers: DataView[]) => void): void;
}

interface Job {
  message: { id: string };
  priority: number;
  signal?: AbortSignal;
  settle(reply: Reply, answer?: DataView): void;
}

const PATIENCE = 1000; // milliseconds in which an idle kernel turns to a question
const GONE =
  "The kernel has stopped or restarted, so Python cannot hear this map. Run its cell again.";
const BUSY =
  "Waiting for the kernel, which may be running a cell. If it is idle, run this cell again.";

const bytesOf = ({ buffer, byteOffset, byteLength }: DataView): ArrayBuffer =>
  new Uint8Array(buffer, byteOffset, byteLength).slice().buffer;

/**
 * The queue of questions for a kernel, which answers one at a time and cannot be told to stop.
 * While they wait here, the most urgent can go first, and a withdrawn one is never sent.
 */
export class Kernel extends Python {
  private waiting: Job[] = [];
  private sent?: Job;
  private timer?: number;
  private whySilent = BUSY;

  constructor(private readonly model: WidgetModel) {
    super();
    model.on("msg:custom", (reply, [answer]) => {
      if (reply.id !== this.sent?.message.id) return; // it is for another view of the same map
      clearTimeout(this.timer);
      this.onTrouble();
      if (reply.isBegun) return;
      this.sent.settle(reply, answer);
      this.sendNext();
    });
    model.on("comm_live_update", () => {
      this.whySilent = GONE; // a line to a kernel closes, and never opens again
      this.onTrouble(GONE);
    });
  }

  async file(name: string): Promise<ArrayBuffer | null> {
    const file = this.model.get("_offers").find((offer) => offer.name === name)?.file;
    return file?.byteLength ? bytesOf(file) : null;
  }

  protected send(path: string, content: { question?: Question }, signal?: AbortSignal) {
    const message = { id: String(Math.random()), [path]: JSON.stringify(content) };
    const priority = content.question ? priorityOf(content.question) : 0;
    const answered = new Promise<ArrayBuffer>((resolve, reject) => {
      const settle = ({ refusal }: Reply, answer?: DataView) =>
        answer ? resolve(bytesOf(answer)) : reject(new Refusal(refusal));
      this.waiting.push({ message, priority, signal, settle });
    });
    if (!this.sent) this.sendNext();
    return untilAborted(answered, signal);
  }

  private sendNext(): void {
    const wanted = this.waiting.filter(({ signal }) => !signal?.aborted);
    [this.sent, ...this.waiting] = wanted.sort((a, b) => a.priority - b.priority);
    if (!this.sent) return;
    this.timer = setTimeout(() => this.onTrouble(this.whySilent), PATIENCE);
    this.model.send(this.sent.message);
  }
}
