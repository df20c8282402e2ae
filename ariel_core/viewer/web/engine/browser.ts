// The page's end of the line to the worker.

import { Refusal } from "../text/refusal";
import type { Package } from "./package";
import type { Ask } from "./questions";
import type { Order, Reply } from "./worker";

export class BrowserEngine {
  private readonly worker = new Worker(
    URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })),
  );
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private asked = 0;

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.get(data.id)?.(data);
  }

  /** Hand over a model's file. It belongs to the worker from then on. */
  load(name: string, file: ArrayBuffer | Package): void {
    this.send({ load: name, file }, file instanceof ArrayBuffer ? [file] : []);
  }

  stop(): void {
    this.worker.terminate();
  }

  ask: Ask = (model, question, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const id = ++this.asked;
      const withdraw = () => {
        this.waiting.delete(id);
        this.send({ withdraw: id });
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", withdraw);
      this.waiting.set(id, ({ answer, error, isRefusal }) => {
        this.waiting.delete(id);
        signal?.removeEventListener("abort", withdraw);
        if (error === undefined) resolve(answer as never);
        else reject(isRefusal ? new Refusal(error) : new Error(error));
      });
      this.send({ id, model, question });
    });

  private send(order: Order, transfer: Transferable[] = []): void {
    this.worker.postMessage(order, transfer);
  }
}
