// The models of a page that has no Python behind it.

import { strToU8 } from "fflate";
import { type Package, unpack } from "../engine/browser-file";
import type { Source } from "../engine/dispatch";
import type { Ask } from "../engine/questions";
import { quoted, Refusal } from "../text/refusal";
import type { Offer } from "../view/view";
import { counted } from "./counting";
import { type Method, methodOf, OWN, ownOffers } from "./own-models";

/** A model that comes with the page. Its file is a relative URL, or the bytes as a data URL. */
export interface Packed extends Offer {
  file: string;
  credit: string;
  secrets?: number[][]; // the tokens of each game's hidden sentence
}

export async function fetched(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => null);
  if (response?.ok) return response;
  throw new Refusal(
    location.protocol === "file:"
      ? "A site cannot be opened from disk. Put it on a file host, or run “python -m http.server” in its folder."
      : "A file of this site could not be fetched. Check the connection, and reload the page. If the host has a content security policy, it must allow connect-src 'self'.",
  );
}

/** The bytes at a URL. A data URL is decoded here, as a security policy may forbid its fetch. */
async function bytesAt(url: string): Promise<ArrayBuffer> {
  if (!url.startsWith("data:")) return (await fetched(url)).arrayBuffer();
  return strToU8(atob(url.slice(url.indexOf(",") + 1)), true).buffer as ArrayBuffer;
}

export class Files implements Source {
  /** What the visitor has pasted. The browser keeps it, if it is allowed to. */
  text = "";
  /** What is in the text box, so that a look at another page or a reload loses nothing. */
  draft?: string;
  /** Whether the text's models that are on offer keep its capitals. A link can open the others. */
  keepsCase = false;

  constructor(
    readonly models: readonly Packed[],
    private readonly blank?: string,
  ) {
    try {
      this.text = blank ? (localStorage.getItem(this.key) ?? "") : "";
      this.keepsCase = localStorage.getItem(`${this.key} keeps case`) === "true";
      this.draft = sessionStorage.getItem(this.key) ?? undefined;
    } catch {} // a browser may refuse its storage
  }

  get offers(): Offer[] {
    return [...this.models, ...(this.text ? ownOffers(this.text, this.keepsCase) : [])];
  }

  keepDraft(text: string): void {
    this.draft = text;
    try {
      sessionStorage.setItem(this.key, text);
    } catch {} // then it lasts until a reload
  }

  /** Store the visitor's text. One that makes no model is refused, and the earlier one stays. */
  async keep(text: string, method: Method): Promise<void> {
    await this.count(text, method);
    [this.text, this.keepsCase] = [text, method.keepsCase];
    try {
      localStorage.setItem(this.key, text);
      localStorage.setItem(`${this.key} keeps case`, String(this.keepsCase));
    } catch {} // then it lasts until a reload
  }

  async file(name: string): Promise<ArrayBuffer | Package> {
    const model = this.models.find((each) => each.name === name);
    if (model) return bytesAt(model.file);
    const method = this.text && methodOf(name, this.text);
    if (method) return this.count(this.text, method);
    if (name.startsWith(OWN)) {
      throw new Refusal("That map is of a text that this browser does not have. Paste it again.");
    }
    const choices = this.models.map((each) => each.name).join(", ");
    throw new Refusal(`This page has no model ${quoted(name)}. It has ${choices}.`);
  }

  ask: Ask = async ({ name }, question) => {
    const secrets = this.models.find((model) => model.name === name)?.secrets;
    if (question.kind === "secret" && secrets) return secrets[question.game - 1] as never;
    throw new Refusal("That needs Python. Open this view in the app.");
  };

  private get key(): string {
    return `ariel-text ${new URL(".", location.href).pathname}`;
  }

  private async count(text: string, method: Method): Promise<Package> {
    return counted(text, unpack(await bytesAt(this.blank ?? "")), method);
  }
}
