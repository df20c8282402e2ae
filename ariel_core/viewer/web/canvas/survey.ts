// Finding out what is in the window: coarse boxes first, then finer ones and their sentences, and
// last a sentence for each gap. Each answer is shown as it comes, and a move drops the rest.

import {
  type About,
  type Ask,
  type Choice,
  choiceKey,
  type Scene,
  sliceOf,
} from "../engine/questions";
import { type Plane, type Rect, rectOf, samePlane, sameWindow, type Window } from "../exact/plane";
import { type Colouring, needsParser } from "../view/view";
import { area, type Size } from "./camera";
import type { Districts, Standing } from "./districts";
import { type Enquire, Gaps } from "./gaps";
import type { Label, Sighting } from "./labels";
import { type Candidate, candidatesOf } from "./names";

export interface Target {
  model: Choice;
  plane: Plane;
  window: Window;
  colour: Colouring;
  screen: Size;
  scale: number;
}

/** One answer's boxes. */
export interface Layer {
  subject: object;
  window: Window;
  colour: Colouring;
  scene: Scene;
  floor: number;
  isFine: boolean;
  sharedText: string;
  standings: Standing[];
  names: Candidate[];
}

export interface Findings {
  subject: object; // a new one for each slice and model
  window: Window; // that the sightings are measured in
  layers: Layer[]; // from the bottom up; an earlier one shows where the latest is coarse or absent
  latest?: Layer;
  sightings: Sighting[]; // the likeliest first, and the fillers last
  isDone: boolean;
}

// The least area of a prefix that is opened, in square pixels, for each round. The last finds some
// 80 sentences on the whole of `questions`, in about 800 steps of the model.
const ROUNDS = [13_000, 2600, 800, 330, 140];
const SLOW_ROUNDS = [60_000, 20_000, 7000];
const FINE = 800; // from this round on, a layer may hide the one before it
const THINNEST = 4; // pixels
const CELLS = 680_000; // prefixes × vocabulary at one level
const MOST_SIGHTINGS = 250;

export class Survey {
  findings: Findings;
  private controller = new AbortController();
  private target?: Target;
  private next?: Target;
  private isOnFirstRound = false;

  /** `labelled` gives the labels that are on the screen, with all that has been reported. */
  constructor(
    window: Window,
    private readonly ask: Ask,
    private readonly districts: Districts,
    private readonly labelled: (target: Target) => Label[],
    private readonly onChange: () => void,
    private readonly onError: (error: unknown) => void,
  ) {
    this.findings = { subject: {}, window, layers: [], sightings: [], isDone: false };
  }

  /** A quick first round is left to finish, or a long drag would never get an answer. */
  look(target: Target): void {
    const old = this.target;
    const isSameSubject =
      old && choiceKey(old.model) === choiceKey(target.model) && samePlane(old.plane, target.plane);
    this.next = isSameSubject && this.isOnFirstRound ? target : undefined;
    if (this.next) return;
    this.stop();
    this.target = target;
    const fresh = isSameSubject ? {} : { subject: {}, latest: undefined };
    this.findings = {
      ...this.findings,
      ...fresh,
      window: target.window,
      sightings: [],
      isDone: false,
    };
    const { signal } = this.controller;
    this.run(target, signal).catch((error) => {
      if (signal.aborted) return;
      this.isOnFirstRound = false;
      this.report({ isDone: true });
      this.onError(error);
    });
  }

  stop(): void {
    this.controller.abort();
    this.controller = new AbortController();
    this.isOnFirstRound = false;
  }

  private async run(target: Target, signal: AbortSignal): Promise<void> {
    const ask: Enquire = async (question) => {
      const answer = await this.ask(target.model, question, signal);
      signal.throwIfAborted();
      return answer;
    };
    const about = await ask({ kind: "about" });
    const slice = sliceOf(target.plane, target.window);
    const parse = needsParser(target.colour);
    const gaps = new Gaps(
      target,
      about,
      ask,
      () => this.labelled(target),
      (found) => {
        this.report({ sightings: [...this.findings.sightings, ...found] });
      },
    );

    this.isOnFirstRound = !about.isSlow;
    for (const [round, floor] of this.floors(target, about).entries()) {
      const scene = await ask({
        kind: "scene",
        slice,
        parse,
        ...detail(about, target.screen, floor, round),
      });
      const [layer, likely] = [
        this.layerOf(target, about, scene, floor),
        landmarksOf(scene, floor),
      ];
      const fillers = this.findings.sightings.filter(({ isFiller }) => isFiller);
      this.report({ layers: this.stack(layer), latest: layer, sightings: [...likely, ...fillers] });
      this.isOnFirstRound = false;
      if (this.next) return this.look(this.next);
      if (scene.regions.every(({ kind }) => kind === "parent" || kind === "sentence")) break;
      // Where no sentence is likely, as in a flat model, do not keep the visitor waiting for one.
      if (layer.isFine && !about.isSlow && likely.length < 5 && !fillers.length)
        await gaps.fillTwo();
    }
    await gaps.fillAll(() => this.findings.sightings);
    signal.throwIfAborted();
    this.report({ isDone: true });
  }

  /** After a zoom in, start as fine as the last layer was: all its prefixes are in the cache. */
  private floors({ window, screen }: Target, about: About): number[] {
    const pixels = screen[0] * screen[1];
    const floors = (about.isSlow ? SLOW_ROUNDS : ROUNDS).map((least) =>
      Math.min(Math.max(least / pixels, 1e-4), 0.2),
    );
    const known = this.findings.layers.findLast(({ subject }) => subject === this.findings.subject);
    const rect = known && rectOf(window, known.window);
    if (about.isSlow || !rect || !covers(rect)) return [...new Set(floors)];
    const first = Math.min(Math.max(known.floor * area(rect), Math.min(...floors)), floors[0]);
    return [first, ...floors.filter((floor) => floor < 0.9 * first)];
  }

  private layerOf(
    { window, colour, screen }: Target,
    about: About,
    scene: Scene,
    floor: number,
  ): Layer {
    const isFine = about.isSlow || floor * screen[0] * screen[1] < 1.01 * FINE;
    const { regions } = scene;
    const standings = this.districts.standings(regions);
    const [subject, sharedText] = [this.findings.subject, regions[0].text ?? ""];
    return {
      subject,
      window,
      colour,
      scene,
      floor,
      isFine,
      sharedText,
      standings,
      names: candidatesOf(regions, standings),
    };
  }

  /** The new layer with at most one of the old. The one that shows more detail goes on top. */
  private stack(layer: Layer): Layer[] {
    const old = this.findings.layers.findLast(
      ({ subject, window, colour }) =>
        subject === layer.subject && colour === layer.colour && !sameWindow(window, layer.window),
    );
    if (!old) return [layer];
    const isOldFiner = old.floor * area(rectOf(layer.window, old.window)) < 0.7 * layer.floor;
    const isWhole = layer.scene.regions.every(({ kind }) => kind !== "prefix");
    return isOldFiner && !layer.isFine && !isWhole ? [layer, old] : [old, layer];
  }

  private report(change: Partial<Findings>): void {
    this.findings = { ...this.findings, ...change };
    this.onChange();
  }
}

const covers = ([left, right, bottom, top]: Rect): boolean =>
  Math.max(left, bottom, 1 - right, 1 - top) < 1e-3;

function detail({ isSlow, size }: About, [width, height]: Size, floor: number, round: number) {
  const thinnest = [THINNEST / width, THINNEST / height] as const;
  if (isSlow) return { thinnest, floor, breadth: 8 * (round + 1), steps: 32 * 3 ** round };
  return {
    thinnest,
    floor,
    breadth: Math.max(30, Math.min(Math.floor(CELLS / size), 1200)),
    steps: 5000,
  };
}

/** The sentences that the search reached for being likely, not those that it passed on the way. */
function landmarksOf({ regions }: Scene, floor: number): Sighting[] {
  return regions
    .filter(({ kind, rect }) => kind === "sentence" && area(rect) >= floor / 2)
    .sort((a, b) => area(b.rect) - area(a.rect))
    .slice(0, MOST_SIGHTINGS)
    .map(({ text = "", tokens = [], rect, bits }) => ({
      text,
      tokens,
      rect,
      bits,
      isFiller: false,
    }));
}
