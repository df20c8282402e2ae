// One engine made of two: each question goes to the browser if it can answer, and else to Python.

import { BrowserEngine } from "./browser";
import type { Package } from "./browser-file";
import type { Ask } from "./questions";

/** What a host must give. */
export interface Source {
  /** A model's file for the browser's engine, or null if only Python can run the model. */
  file(name: string): Promise<ArrayBuffer | Package | null>;
  ask: Ask;
}

/** `refresh` fetches a recording again after it has grown, if it was fetched before. */
export type Engine = Ask & { refresh(name: string): Promise<unknown> };

export function dispatcher(source: Source, browser = new BrowserEngine()): Engine {
  const loads = new Map<string, Promise<boolean>>();

  async function load(name: string): Promise<boolean> {
    try {
      const file = await source.file(name);
      if (file) browser.load(name, file);
      return file !== null;
    } catch (error) {
      loads.delete(name);
      throw error;
    }
  }

  const ask: Ask = async (model, question, signal) => {
    if (!loads.has(model.name)) loads.set(model.name, load(model.name));
    const isLoaded = await untilAborted(loads.get(model.name), signal);
    const needsPython = question.kind === "secret" || (question.kind === "scene" && question.parse);
    return (isLoaded && !needsPython ? browser : source).ask(model, question, signal);
  };
  return Object.assign(ask, { refresh: async (name: string) => loads.has(name) && load(name) });
}

/** Stop waiting when the signal says so. The work goes on, as a download must for the next to ask. */
export function untilAborted<T>(promise?: Promise<T>, signal?: AbortSignal | null): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    promise?.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
