// The one mutable thing in the viewer: which view is current. It keeps Undo and the address in step.

import { PLAIN } from "../engine/coding/shaping";
import { type Ask, modelKey } from "../engine/questions";
import { count, listed } from "../text/format";
import { Refusal, refusalOf } from "../text/refusal";
import { checkLength, only } from "./link-parts";
import { type Panel, showsColouring, type View, withOnePoint, withPanelOf } from "./view";

/** The viewer's part of the page's address, or whatever a host keeps in its place. */
export interface Address {
  read(): URLSearchParams;
  /** Write a query to a new history entry for a `move`, or to the `same` or `previous` one. */
  write(entry: "move" | "same" | "previous", query: URLSearchParams): void;
  /** The whole address, to give to someone else. A notebook has none. */
  url?(query: URLSearchParams): string;
  /** The address of the map alone, for an iframe. */
  embedUrl?(query: URLSearchParams): string;
  /** Whether the browser is still on the viewer's page. */
  isHere?(): boolean;
}

/** How a view is kept in an address. */
export interface Format {
  names: string[];
  /** The parts of a broken link that are tried in turn, before a bare address is opened. */
  fallbacks?: string[][];
  /** The view of a query. After Back or Forward, `left` is the view that was on the screen. */
  read(query: URLSearchParams, left?: View): Promise<View>;
  write(view: View): URLSearchParams;
}

export interface State {
  readonly view?: View; // none until the first model has loaded
  readonly past: readonly View[];
  readonly notice: { kind: "problem" | "dropped"; text: string } | null;
  readonly typed?: string; // the sentence of a broken link
  readonly isFollowing: boolean; // whether the last move follows a hand, and so must not glide
  readonly waiting: number; // moves that are waiting for an engine
}

export interface MoveOptions {
  /** Moves of one gesture are one step for Undo, and one entry in the browser's history. */
  gesture?: object;
  isFollowing?: boolean;
}

/** What it takes to move one map: the store, or its stand-in for the second map of a pair. */
export type Mover = Pick<Store, "state" | "move" | "request" | "cancel">;

const MOST_PAST = 100;

export class Store {
  state: State = { past: [], notice: null, isFollowing: false, waiting: 0 };
  onChange = (): void => {};
  private undone: View[] = []; // left by Undo or Back, so that Forward is known for what it is
  private gesture?: object;
  link = new URLSearchParams(); // what the address should hold
  private queue = Promise.resolve();
  private readonly pending = new Map<AbortController, string | undefined>();

  constructor(
    private readonly ask: Ask,
    readonly format: Format,
    readonly address: Address,
  ) {}

  /** Make a move at once. A refused one leaves the view as it was, and says why. */
  move(move: (view: View) => View, options: MoveOptions = {}): void {
    try {
      if (this.state.view) this.commit(this.state.view, move(this.state.view), options);
    } catch (error) {
      this.report(error);
    }
  }

  /**
   * Make a move that must ask the engine. Such moves take turns, and a later one of the same
   * `topic` cancels an earlier. If the view changes during the wait, the move is made again on the
   * new one, so two quick actions always end as if they had been slow ones.
   */
  request(
    move: (view: View, ask: Ask) => Promise<View>,
    options: MoveOptions & { topic?: string } = {},
  ) {
    if (options.topic) this.cancel(options.topic);
    return this.enqueue(options.topic, async (signal) => {
      const ask: Ask = (model, question) => this.ask(model, question, signal);
      for (let before = this.state.view; before; before = this.state.view) {
        const after = await move(before, ask);
        signal.throwIfAborted();
        if (before === this.state.view) return this.commit(before, after, options);
      }
    });
  }

  /** Give up on the waiting moves of one topic, or on all. */
  cancel(topic?: string): void {
    for (const [controller, its] of this.pending) if (!topic || its === topic) controller.abort();
  }

  /** Take back the last move. The browser's history steps back too, so Back goes on from there. */
  undo(): void {
    this.cancel();
    const { view, past } = this.state;
    if (!view || !past.length) return;
    const before = withPanelOf(view, past[past.length - 1]);
    this.undone = [...this.undone, view].slice(-MOST_PAST);
    this.gesture = undefined;
    this.link = this.format.write(before);
    this.address.write("previous", this.link);
    this.set({ view: before, past: past.slice(0, -1), notice: null, isFollowing: false });
  }

  /** Open a link afresh, with nothing to undo. */
  open(query = this.address.read()): void {
    this.follow(query);
  }

  /** Open the address that Back or Forward has led to. Back takes moves back, just as Undo does. */
  retrace(): void {
    this.follow(this.address.read(), this.state.view);
  }

  /** Put the view back into an address that something else has written over. */
  restoreAddress(): void {
    if (this.state.view) this.address.write("same", this.link);
  }

  /** Write the address and draw again, after a change that is no move and cannot be undone. */
  refresh(): void {
    if (this.state.view) this.link = this.format.write(this.state.view);
    this.restoreAddress();
    this.set({});
  }

  /**
   * Open or close the side panel. That is no move: Undo and Back pass over it. Taking away painted
   * words, for a tab that has other colours, is one.
   */
  showPanel(panel: Panel): void {
    if (this.state.view) this.state = { ...this.state, view: { ...this.state.view, panel } };
    this.refresh();
    const { view } = this.state;
    if (view?.event && showsColouring(view)) this.move((now) => ({ ...now, event: undefined }));
  }

  dismiss(): void {
    this.set({ notice: null });
  }

  /** Show an error as a notice. A withdrawn question is none. */
  report = (error: unknown): undefined => {
    if (error instanceof DOMException && error.name === "AbortError") return;
    if (!(error instanceof Refusal)) console.error(error);
    const text = error instanceof Refusal ? error.message : `${error}. Reload the page to go on.`;
    this.set({ notice: { kind: "problem", text } });
  };

  private follow(query: URLSearchParams, left?: View): void {
    this.cancel();
    this.link = query;
    this.queue = Promise.resolve(); // an earlier link may still be waiting for its model
    this.enqueue(undefined, async (signal) => {
      const [opened, problem] = await this.salvage(query, left);
      signal.throwIfAborted();
      const view = left ? withPanelOf(left, opened) : opened;
      this.gesture = undefined;
      // A broken link stays, to be mended.
      this.link = String(query) && !problem ? this.format.write(view) : query;
      this.address.write("same", this.link);
      const notice = problem ? ({ kind: "problem", text: problem } as const) : null;
      const typed = problem && (query.get("sentence") ?? undefined);
      this.set({ view, past: left ? this.pastOf(view) : [], notice, typed, isFollowing: false });
    });
  }

  /** Read as much of a link as is sound, and say why if that is not all of it. */
  private async salvage(query: URLSearchParams, left?: View): Promise<[View, string?]> {
    const fallbacks = (this.format.fallbacks ?? []).map((names) => only(query, names));
    let problem: string | undefined;
    for (const attempt of [query, ...fallbacks].filter(String)) {
      try {
        return [await this.format.read(attempt, left), problem];
      } catch (error) {
        problem ??= `${refusalOf(error)} The link was not followed.`;
      }
    }
    return [await this.format.read(new URLSearchParams(), left), problem];
  }

  /** What is left to undo once Back or Forward has led to a view. */
  private pastOf(target: View): readonly View[] {
    const { view, past } = this.state;
    const isTarget = (other: View) => this.isSamePlace(other, target);
    if (!view || isTarget(view)) return past;
    const index = past.findLastIndex(isTarget);
    if (index < 0) return this.undone.some(isTarget) ? [...past, view] : [];
    this.undone = [...this.undone, ...past.slice(index + 1), view].slice(-MOST_PAST);
    return past.slice(0, index);
  }

  private enqueue(topic: string | undefined, work: (signal: AbortSignal) => Promise<void>) {
    const controller = new AbortController();
    const forget = () => {
      if (this.pending.delete(controller)) this.set({ waiting: this.pending.size });
    };
    controller.signal.addEventListener("abort", forget);
    this.set({ waiting: this.pending.set(controller, topic).size });
    this.queue = this.queue
      .then(() => (controller.signal.aborted ? undefined : work(controller.signal)))
      .catch(this.report)
      .finally(forget);
    return this.queue;
  }

  private commit(before: View, moved: View, { gesture, isFollowing = false }: MoveOptions): void {
    const after = withPanelOf(before, withOnePoint(before, moved));
    const link = this.format.write(after);
    checkLength(link, "That would make this view's link", "Remove some pins, or zoom out.");
    const goesOn = gesture !== undefined && gesture === this.gesture;
    const { past } = this.state;
    const text = dropped((goesOn && past.at(-1)) || before, after);
    this.set({ notice: text ? { kind: "dropped", text } : null });
    if (this.isSamePlace(before, after)) return;
    [this.gesture, this.link] = [gesture, link];
    this.address.write(goesOn ? "same" : "move", link);
    const longer = goesOn ? past : [...past, before].slice(-MOST_PAST);
    this.set({ view: after, past: longer, isFollowing });
  }

  /** Whether two views have the same link, whatever their side panels show. */
  private isSamePlace(one: View, other: View): boolean {
    const link = (view: View) => String(this.format.write({ ...view, panel: undefined }));
    return link(one) === link(other);
  }

  private set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.onChange();
  }
}

/** A sentence on the point, line, pins, painted words or second map that a move has dropped, if any. */
function dropped(before: View, after: View): string | null {
  const isSameCube =
    modelKey({ ...before.model, ...PLAIN }) === modelKey({ ...after.model, ...PLAIN });
  const pins = before.pins.length - after.pins.length;
  const lost = [
    before.point && !((after.point ?? after.other) && isSameCube) && "the chosen point",
    before.line && !after.line && "the line",
    pins > 0 && count(pins, "pin"),
  ].filter((thing) => typeof thing === "string");
  if (before.other && !after.other) return "The second map is gone.";
  if (before.event && !after.event && showsColouring(after)) return "The painted words are gone.";
  if (!lost.length) return null;
  const because = (reason: string) => `That dropped ${listed(lost)}: ${reason}.`;
  if (isSameCube && modelKey(before.model) !== modelKey(after.model)) {
    return because("a sentence that is cut away has no box");
  }
  if (before.plane === after.plane) return `Removed ${listed(lost)}.`;
  if (isSameCube) return because("a drawn line belongs to the slice that it was drawn on");
  return because("a point means something else under another model or prompt");
}
