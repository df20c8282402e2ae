// Finding out what is in the window: coarse boxes first, then finer ones and their sentences, and
// last a sentence for each gap. Each answer is shown as it comes, and a move drops the rest.

import {
  type About,
  type Ask,
  type Detail,
  type Event,
  type ModelSpec,
  modelKey,
  type Scene,
  sliceOf,
} from "../engine/questions";
import { type Plane, rectOf, samePlane, type Window } from "../exact/plane";
import { unlessRefused } from "../text/refusal";
import { type Colouring, needsParser } from "../view/view";
import { area, isNear, type Size } from "./camera";
import { type Enquire, Gaps } from "./gaps";
import { baseOf, covers, floorIn, type Layer, layerOf, stack } from "./layers";
import { changeOf } from "./paints";
import { type Label, type MapLandmark, moved } from "./sentence-labels";

export interface Target {
  model: ModelSpec;
  plane: Plane;
  window: Window;
  colour: Colouring;
  event?: Event;
  versus?: { model: ModelSpec; isFirst: boolean }; // the other map of a pair
  screen: Size;
  scale: number;
  arrival: number; // the time at which the glide to this window ends
}

/** All that a target's colours depend on. */
export const lookOf = ({ colour, event, versus }: Pick<Target, "colour" | "event" | "versus">) =>
  JSON.stringify(event ?? [colour, colour === "change" && versus]);

export interface Findings {
  subject: object; // a new one for each slice and model
  window: Window; // that the landmarks are measured in
  layers: Layer[]; // from the bottom up; until the first answer, those of the subject before
  landmarks: MapLandmark[]; // the likeliest first, and the fillers last
  isDone: boolean;
}

// For each round, the least area of a prefix that is opened, in square pixels. On the whole of
// `questions` the last takes about 800 steps of the model.
const ROUNDS = [13_000, 2600, 800, 330, 140];
const SLOW_ROUNDS = [60_000, 20_000, 7000];
const RECORDED_ROUNDS = [6000, 800, 140]; // a step costs next to nothing
const FINE = 800; // from this round on, a layer is good enough to stand alone
const THINNEST = 4; // pixels
const CELLS = 680_000; // prefixes × vocabulary at one level
const MOST_LANDMARKS = 250;

export class WindowSearch {
  findings: Findings;
  private controller = new AbortController();
  private target?: Target;
  private next?: Target;
  private about?: About;
  private isOnFirstRound = false;

  /** `labelled` gives the labels that are on the screen, as they lie in the target's window. */
  constructor(
    window: Window,
    private readonly ask: Ask,
    private readonly labelled: (target: Target) => Label[],
    private readonly onChange: () => void,
    private readonly onError: (error: unknown) => void,
  ) {
    this.findings = { subject: {}, window, layers: [], landmarks: [], isDone: false };
  }

  /** A quick first round is left to finish, or a long drag would never get an answer. */
  look(target: Target): void {
    const [old, { window }] = [this.target, target];
    const isSameSubject =
      old && modelKey(old.model) === modelKey(target.model) && samePlane(old.plane, target.plane);
    this.next = isSameSubject && this.isOnFirstRound ? target : undefined;
    if (this.next) return;
    this.stop();
    this.target = target;
    this.about = isSameSubject ? this.about : undefined;
    this.findings = {
      subject: isSameSubject ? this.findings.subject : {},
      window,
      layers: this.findings.layers,
      landmarks: isSameSubject ? stillInView(this.findings, window) : [],
      isDone: false,
    };
    const { signal } = this.controller;
    this.run(target, signal).catch((error) => {
      if (signal.aborted) return;
      this.isOnFirstRound = false;
      this.report({ isDone: true });
      this.onError(error);
      if (this.next) this.look(this.next);
    });
  }

  stop(): void {
    this.controller.abort();
    this.controller = new AbortController();
    this.isOnFirstRound = false;
  }

  private async run(target: Target, signal: AbortSignal): Promise<void> {
    const { model, plane, window, colour, screen } = target;
    const ask: Enquire = async (question) => {
      const answer = await this.ask(model, question, signal);
      signal.throwIfAborted();
      return answer;
    };
    this.about ??= await ask({ kind: "about" });
    const { about } = this;
    const gaps = new Gaps(
      target,
      about,
      ask,
      () => this.labelled(target),
      (found) => {
        this.report({ landmarks: [...this.findings.landmarks, ...found] });
      },
    );

    this.isOnFirstRound = !about.isSlow;
    const [slice, parse] = [sliceOf(plane, window), needsParser(colour)];
    const hasShares = about.unit === "token" || about.recording !== null;
    for (const [round, detail] of this.rounds(target, about).entries()) {
      const question = { kind: "scene", slice, parse, ...detail } as const;
      // A word that this model cannot say leaves its map as it is, and the panel says why.
      const painted =
        target.event && (await ask({ ...question, event: target.event }).catch(unlessRefused));
      const [scene, event] = [painted ?? (await ask(question)), painted && target.event];
      if (colour === "change" && !event) await this.addChanges(scene, target, signal);
      const { subject, layers, landmarks } = this.findings;
      const colouring = { colour, event, look: lookOf(target) };
      const layer = layerOf({
        subject,
        window,
        ...colouring,
        scene,
        hasShares,
        floor: detail.floor,
      });
      const isFine = about.isSlow || detail.floor * screen[0] * screen[1] < 1.01 * FINE;
      this.report({
        layers: stack(layers, layer, isFine),
        landmarks: merged(landmarksOf(scene, detail.floor), landmarks),
      });
      this.isOnFirstRound = false;
      if (this.next) return this.look(this.next);
      if (scene.regions.every(({ kind }) => kind === "parent" || kind === "sentence")) break;
      // Where no sentence is likely, as in a flat model, do not keep the visitor waiting for one.
      const hasLooked = isFine || (round === 0 && baseOf(layers)?.subject === subject);
      if (hasLooked && !about.isSlow && !about.recording && this.isBare()) await gaps.fillTwo();
      // On a small machine, a long round would take the processor from the glide.
      const gliding = target.arrival - performance.now();
      if (gliding > 0) await new Promise((arrived) => setTimeout(arrived, gliding));
    }
    await gaps.fillAll(() => this.findings.landmarks);
    signal.throwIfAborted();
    this.report({ isDone: true });
  }

  /** Give the largest regions with a text their `change` from the first map to the second. */
  private async addChanges({ regions }: Scene, { model, versus }: Target, signal: AbortSignal) {
    if (!versus) return;
    const { isSlow } = await this.ask(versus.model, { kind: "about" }, signal);
    const named = regions.filter(({ text }) => text !== undefined);
    named.sort((a, b) => area(b.rect) - area(a.rect)).splice(isSlow ? 40 : 500);
    const texts = named.map(({ text = "", kind, ending }) => ({
      text,
      ends: kind === "sentence" && !ending,
    }));
    // A box may be just one spelling of its text, so both sides are asked for the text.
    const [ours, theirs] = await Promise.all(
      [model, versus.model].map((side) => this.ask(side, { kind: "odds", texts }, signal)),
    );
    signal.throwIfAborted();
    for (const [i, region] of named.entries()) {
      const change = changeOf(ours[i][0] ? -Math.log2(ours[i][0]) : region.bits, theirs[i]);
      region.change = change && versus.isFirst ? -change : change;
    }
  }

  private isBare(): boolean {
    const { landmarks } = this.findings;
    return landmarks.length < 10 && !landmarks.some(({ isFiller }) => isFiller);
  }

  /** After the first, which is quick, skip the rounds that would add nothing to the old layer. */
  private rounds(target: Target, { isSlow, size, recording }: About): Detail[] {
    const { window } = target;
    const [width, height] = target.screen;
    const thinnest = [THINNEST / width, THINNEST / height] as const;
    const old = baseOf(this.findings.layers);
    const known =
      old?.subject === this.findings.subject && old.look === lookOf(target) && covers(old, window)
        ? floorIn(window, old)
        : 1;
    const breadth = recording ? 250 : Math.max(30, Math.min(Math.floor(CELLS / size), 1200));
    return (recording ? RECORDED_ROUNDS : isSlow ? SLOW_ROUNDS : ROUNDS)
      .map((pixels, round) => ({
        thinnest,
        floor: Math.min(Math.max(pixels / width / height, 1e-4), 0.2),
        breadth: isSlow ? 8 * (round + 1) : breadth,
        steps: isSlow ? 32 * 3 ** round : 5000,
      }))
      .filter(({ floor }, round, all) => round === 0 || round === all.length - 1 || floor < known);
  }

  private report(change: Partial<Findings>): void {
    this.findings = { ...this.findings, ...change };
    this.onChange();
  }
}

/** The sentences that the search reached for being likely, not those that it passed on the way. */
function landmarksOf({ regions }: Scene, floor: number): MapLandmark[] {
  return regions
    .filter(({ kind, rect }) => kind === "sentence" && area(rect) >= floor / 2)
    .map(({ text = "", ending, tokens = [], rect, bits }) => ({
      text,
      ending,
      tokens,
      rect,
      bits,
      isFiller: false,
    }));
}

function merged(fresh: MapLandmark[], known: MapLandmark[]): MapLandmark[] {
  const texts = new Set(fresh.map(({ text }) => text));
  const likely = [...fresh, ...known.filter(({ text, isFiller }) => !isFiller && !texts.has(text))];
  likely.sort((a, b) => area(b.rect) - area(a.rect));
  return [...likely.slice(0, MOST_LANDMARKS), ...known.filter(({ isFiller }) => isFiller)];
}

/** The likely sentences that a move leaves in view. A zoom in has room for more of them at once. */
function stillInView({ window: old, landmarks }: Findings, window: Window): MapLandmark[] {
  const frame = rectOf(window, old);
  return (isNear(frame) && area(frame) > 0.99 ? landmarks : [])
    .filter(({ isFiller }) => !isFiller)
    .map((landmark) => moved(landmark, frame))
    .filter(
      ({ rect: [left, right, bottom, top] }) => left < 1 && right > 0 && bottom < 1 && top > 0,
    );
}
