// The page's end of the line to the worker.

import { Refusal } from "../text/refusal";
import type { Package } from "./browser-file";
import type { Ask } from "./questions";
import { type Order, type Port, type Reply, serve } from "./serving";

export class BrowserEngine {
  private worker?: Worker;
  private readonly port = this.startWorker().catch(startInThePage);
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private asked = 0;

  constructor() {
    this.port.then((port) => {
      port.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.get(data.id)?.(data);
    });
  }

  /** Hand over a model's file. It belongs to the worker from then on. */
  load(name: string, file: ArrayBuffer | Package): void {
    this.send({ load: name, file }, file instanceof ArrayBuffer ? [file] : []);
  }

  stop(): void {
    this.worker?.terminate();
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
    this.port.then((port) => port.postMessage(order, { transfer }));
  }

  private startWorker(): Promise<Port> {
    return new Promise((resolve, reject) => {
      const source = new Blob([WORKER_SOURCE], { type: "text/javascript" });
      const worker = new Worker(URL.createObjectURL(source));
      worker.onmessage = () => resolve(worker);
      worker.onerror = reject;
      this.worker = worker;
    });
  }
}

/** A content security policy may forbid a worker. The engine's turns are short enough to share. */
function startInThePage(): Port {
  const { port1, port2 } = new MessageChannel();
  serve(port2);
  return port1;
}
