// From text to a recording's tokens and back, as in `recordings/vocabulary.py`.

import { UNEXPLORED } from "../text/format";
import { Refusal } from "../text/refusal";
import type { Card, RecordingCard } from "./package";
import { cutAfter, isGap, type RecordedCut, type Recording } from "./recording";
import { asBytes, escapeHalves, Vocabulary, Words } from "./vocabulary";

const HALF_A_CHARACTER = /(\\x[89a-f][0-9a-f]){1,3}$/;

export function recordedVocabulary(card: Card, recording: Recording, own: RecordingCard) {
  const kind = own.pieces ? RecordedPieces : RecordedWords;
  return new kind(card, recording, own);
}

/** Its texts are those that follow the card's prompt. */
export abstract class RecordedVocabulary extends Vocabulary {
  readonly labels: readonly string[];
  protected readonly first?: RecordedCut;

  constructor(
    card: Card,
    protected readonly recording: Recording,
    protected readonly own: RecordingCard,
  ) {
    super(card);
    this.labels = [UNEXPLORED, ...own.labels.flatMap((label) => [label, UNEXPLORED])];
    this.first = cutAfter(recording.root, own.prompt);
  }

  /** A text that stops in a gap ends with `UNEXPLORED`, after its last whole character. */
  decode(tokens: readonly number[]): string {
    if (!tokens.length || !isGap(tokens[tokens.length - 1])) return this.text(tokens);
    return this.text(tokens.slice(0, -1)).replace(HALF_A_CHARACTER, "") + UNEXPLORED;
  }

  /** The refusal of a text, of which the recording holds only the start of these tokens. */
  notHeld(text: string, tokens: readonly number[]): Refusal {
    const quoted = (words: string) => this.normalForm.quoted(words, 80);
    const held = this.decode(tokens.slice(0, this.reach(tokens)));
    const reach = held ? `only as far as ${quoted(held)}` : "not even to its first token";
    const extent = reach + (held === text ? ", and not to its end" : "");
    const wayOut = "Its probability is unknown. Record more steps, or ask the model itself.";
    return new Refusal(
      `${quoted(text)} is not in this recording, which follows it ${extent}. ${wayOut}`,
    );
  }

  /** How many of the tokens have a slab. */
  protected reach(tokens: readonly number[]): number {
    let cut = this.first;
    for (const [length, token] of tokens.entries()) {
      if (!cut?.tokens.includes(token)) return length;
      cut = cut.after.get(token);
    }
    return tokens.length;
  }

  protected abstract text(tokens: readonly number[]): string;
}

/** The vocabulary of one of our own models, with its normal form and its spelling. */
class RecordedWords extends RecordedVocabulary {
  private readonly source = new Words(this.card);
  private readonly tokens = new Map([...this.recording.ids].map((id, i) => [id, 2 * i + 1]));

  startsWith(token: number, begun: string): boolean {
    return !isGap(token) && this.source.startsWith(this.recording.ids[token >> 1], begun);
  }

  encode(text: string): number[] {
    const tokens = this.source.encode(text).map((id) => this.tokens.get(id) ?? 0);
    if (this.reach(tokens) < tokens.length) throw this.notHeld(text, tokens);
    return tokens;
  }

  addedBy(token: number): string {
    return isGap(token) ? "" : this.source.addedBy(this.recording.ids[token >> 1]);
  }

  exactly(text: string): number[] | null {
    return this.source.exactly(text)?.map((id) => this.tokens.get(id) ?? 0) ?? null;
  }

  protected text(tokens: readonly number[]): string {
    return this.source.decode(tokens.map((token) => this.recording.ids[token >> 1]));
  }
}

/** A text is its tokens' bytes, which are held here as a string with a character for each. */
export class RecordedPieces extends RecordedVocabulary {
  private readonly pieces = this.recording.pieces.map((bytes) => String.fromCharCode(...bytes));

  /** `begun` is in bytes, as `follow` leaves them. */
  startsWith(token: number, begun: string): boolean {
    return !isGap(token) && this.piece(token).startsWith(begun);
  }

  encode(text: string): number[] {
    const [tokens, rest] = this.follow(this.space ? text.replace(/^ +|(?<! ) +$/g, "") : text);
    if (rest) throw this.notHeld(text, tokens);
    return tokens;
  }

  addedBy(token: number): string {
    return this.piece(token) && this.piece(token) + this.space;
  }

  exactly(text: string): number[] {
    const [tokens, rest] = this.follow(text);
    return rest ? [...tokens, 0] : tokens;
  }

  /**
   * The recorded tokens that spell the most of a text, and the bytes that are left. Of several, one
   * that was opened wins, and then the likeliest. A text that is being typed may stop in a token.
   */
  follow(text: string, isBeingTyped = false): [number[], string] {
    const wanted = asBytes(text && this.dropsASpace ? ` ${text}` : text);
    let best = { tokens: [] as number[], rest: wanted, merit: [0, 0, 0] };
    const consider = (tokens: number[], spelled: number, merit: number[]) => {
      const lead = merit.map((x, i) => x - best.merit[i]).find(Boolean) ?? 0;
      if (lead > 0) best = { tokens, rest: wanted.slice(spelled), merit };
    };
    const waiting = [{ tokens: best.tokens, cut: this.first, spelled: 0, probability: 1 }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { tokens, cut, spelled, probability } = next;
      consider(tokens, spelled, [spelled, cut ? 1 : 0, probability]);
      if (!cut) continue;
      for (const [i, token] of cut.tokens.entries()) {
        const [piece, share] = [this.piece(token), probability * (cut.weights[i] / cut.total)];
        if (piece && wanted.startsWith(piece, spelled)) {
          const longer = { tokens: [...tokens, token], cut: cut.after.get(token) };
          waiting.push({ ...longer, spelled: spelled + piece.length, probability: share });
        } else if (isBeingTyped && piece.startsWith(wanted.slice(spelled))) {
          consider(tokens, spelled, [wanted.length, 1, share]);
        }
      }
    }
    return [best.tokens, best.rest];
  }

  protected text(tokens: readonly number[]): string {
    const bytes = tokens.map((token) => this.piece(token)).join("");
    const text = escapeHalves(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
    return this.dropsASpace ? text.replace(/^ /, "") : text;
  }

  private piece(token: number): string {
    return isGap(token) || token === this.recording.end ? "" : this.pieces[token >> 1];
  }

  /** After a prompt, the space before a subword is part of the text. */
  private get dropsASpace(): boolean {
    const { pieces, prompt } = this.own;
    return Boolean(pieces?.drops_first_space && (this.space || !prompt.length));
  }
}
