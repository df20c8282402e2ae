// From text to a recording's tokens and back, as in `recordings/vocabulary.py`.

import { UNEXPLORED } from "../../text/format";
import { Refusal } from "../../text/refusal";
import type { Card } from "../browser-file";
import type { Tokens } from "../coding/prefixes";
import { asBytes, escapeHalves, Vocabulary, Words } from "../text/vocabulary";
import { cutAfter, isGap, type RecordedCut, type Recording } from "./replay";

const HALF_A_CHARACTER = /(\\x[89a-f][0-9a-f]){1,3}$/;
const A_GAP = 0; // it stands for any token that the recording does not have

export const recordedVocabulary = (card: Card, recording: Recording, prompt: Tokens) =>
  new (recording.card.pieces ? RecordedPieces : RecordedWords)(card, recording, prompt);

/** The tokens of a replay, gaps included. Its texts are those that follow `prompt`. */
export abstract class RecordedVocabulary extends Vocabulary {
  readonly labels: readonly string[];
  protected readonly first?: RecordedCut;

  constructor(
    card: Card,
    protected readonly recording: Recording,
    protected readonly prompt: Tokens,
  ) {
    super(card);
    this.labels = [UNEXPLORED, ...recording.card.labels.flatMap((label) => [label, UNEXPLORED])];
    this.first = cutAfter(recording.root, prompt);
  }

  /** A text that stops in a gap ends with `UNEXPLORED`, after its last whole character. */
  decode(tokens: Tokens): string {
    if (!tokens.length || !isGap(tokens[tokens.length - 1])) return this.text(tokens);
    return this.text(tokens.slice(0, -1)).replace(HALF_A_CHARACTER, "") + UNEXPLORED;
  }

  /** The refusal of a text, of which the recording holds only the start of these tokens. */
  notHeld(text: string, tokens: Tokens): Refusal {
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
  protected reach(tokens: Tokens): number {
    let cut = this.first;
    for (const [length, token] of tokens.entries()) {
      if (!cut?.tokens.includes(token)) return length;
      cut = cut.after.get(token);
    }
    return tokens.length;
  }

  protected abstract text(tokens: Tokens): string;
}

/** The vocabulary of one of our own models, with its normal form and its spelling. */
class RecordedWords extends RecordedVocabulary {
  private readonly source = new Words(this.card);
  private readonly tokens = new Map([...this.recording.ids].map((id, i) => [id, 2 * i + 1]));

  startsWith(token: number, begun: string, fold: (word: string) => string): boolean {
    return !isGap(token) && this.source.startsWith(this.recording.ids[token >> 1], begun, fold);
  }

  encode(text: string): number[] {
    const tokens = this.source.encode(text).map((id) => this.tokens.get(id) ?? A_GAP);
    if (this.reach(tokens) < tokens.length) throw this.notHeld(text, tokens);
    return tokens;
  }

  piece(token: number): string {
    return isGap(token) ? "" : this.source.piece(this.recording.ids[token >> 1]);
  }

  spellingOf(text: string): number[] | null {
    return this.source.spellingOf(text)?.map((id) => this.tokens.get(id) ?? A_GAP) ?? null;
  }

  protected text(tokens: Tokens): string {
    return this.source.decode(tokens.map((token) => this.recording.ids[token >> 1]));
  }
}

/** A text is its tokens' bytes, which are held here as a string with a character for each. */
class RecordedPieces extends RecordedVocabulary {
  private readonly pieces = this.recording.pieces.map((bytes) => String.fromCharCode(...bytes));

  override get isClosed(): boolean {
    return false;
  }

  /** `begun` is in bytes, as `splitTyped` leaves them. */
  startsWith(token: number, begun: string): boolean {
    return !isGap(token) && this.bytes(token).startsWith(begun);
  }

  encode(text: string): number[] {
    const [tokens, rest] = this.follow(this.space ? text.replace(/^ +|(?<! ) +$/g, "") : text);
    if (rest) throw this.notHeld(text, tokens);
    return tokens;
  }

  piece(token: number): string {
    return this.bytes(token) && this.bytes(token) + this.space;
  }

  spellingOf(text: string): number[] {
    const [tokens, rest] = this.follow(text);
    return rest ? [...tokens, A_GAP] : tokens;
  }

  override splitTyped(text: string): [number[], string] {
    const [tokens, rest] = this.follow(text, true);
    const next = cutAfter(this.first, tokens)?.tokens;
    if (rest && !next?.some((token) => this.startsWith(token, rest)))
      throw this.notHeld(text, tokens);
    return [tokens, rest];
  }

  /**
   * The recorded tokens that spell the most of a text, and the bytes that are left. Of several, one
   * that was opened wins, and then the likeliest. A text that is being typed may stop in a token.
   */
  private follow(text: string, isBeingTyped = false): [number[], string] {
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
        const [piece, share] = [this.bytes(token), probability * (cut.weights[i] / cut.total)];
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

  protected text(tokens: Tokens): string {
    const bytes = tokens.map((token) => this.bytes(token)).join("");
    const text = escapeHalves(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
    return this.dropsASpace ? text.replace(/^ /, "") : text;
  }

  private bytes(token: number): string {
    return isGap(token) || token === this.recording.end ? "" : this.pieces[token >> 1];
  }

  /** After a prompt, the space before a subword is part of the text. */
  private get dropsASpace(): boolean {
    const drops = this.recording.card.pieces?.drops_first_space;
    return Boolean(drops && (this.space || !this.prompt.length));
  }
}
