// The models of a page that has no Python behind it.

import { strToU8 } from "fflate";
import type { Source } from "../engine/dispatch";
import { type Package, unpack } from "../engine/package";
import type { Ask } from "../engine/questions";
import { quoted, Refusal } from "../text/refusal";
import type { Offer } from "../view/view";
import { counted } from "./counting";
import type { Packed } from "./data";

const OWN = "yours-";

export async function fetched(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => null);
  if (response?.ok) return response;
  throw new Refusal(
    location.protocol === "file:"
      ? "A site cannot be opened from disk. Put it on a file host, or run “python -m http.server” in its folder."
      : "A file of this site could not be fetched. Check the connection, and reload the page. If the host has a content security policy, it must allow connect-src 'self'.",
  );
}

/** A data URL is decoded here, since a content security policy may forbid fetching one. */
async function bytesAt(url: string): Promise<ArrayBuffer> {
  if (!url.startsWith("data:")) return (await fetched(url)).arrayBuffer();
  return strToU8(atob(url.slice(url.indexOf(",") + 1)), true).buffer as ArrayBuffer;
}

export class Files implements Source {
  /** What the visitor has pasted. The browser keeps it, if it is allowed to. */
  text = "";
  /** What is in the text box, so that a look at another page loses nothing. */
  draft: string;

  constructor(
    private readonly models: readonly Packed[],
    private readonly blank?: string,
  ) {
    try {
      this.text = blank ? (localStorage.getItem(this.key) ?? "") : "";
    } catch {} // a browser may refuse its storage
    this.draft = this.text;
  }

  get offers(): Offer[] {
    const own = { name: this.ownName, title: "yours, in this browser", isInThisBrowser: true };
    return this.text ? [...this.models, own] : [...this.models];
  }

  /** It changes with the text, so that an old link never opens on new borders. */
  get ownName(): string {
    let hash = 0;
    for (let i = 0; i < this.text.length; i++) hash = (31 * hash + this.text.charCodeAt(i)) >>> 0;
    return OWN + hash.toString(36);
  }

  /** Text that can make no model is refused, and the earlier text stays. */
  async keep(text: string): Promise<void> {
    await this.count(text);
    this.text = text;
    try {
      localStorage.setItem(this.key, text);
    } catch {} // then it lasts until a reload
  }

  async file(name: string): Promise<ArrayBuffer | Package> {
    const model = this.models.find((each) => each.name === name);
    if (model) return bytesAt(model.file);
    if (this.text && name === this.ownName) return this.count(this.text);
    if (name.startsWith(OWN)) {
      throw new Refusal(
        "That map is of sentences that this browser does not have. Paste them again.",
      );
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

  private async count(text: string): Promise<Package> {
    return counted(text, unpack(await bytesAt(this.blank ?? "")));
  }
}
