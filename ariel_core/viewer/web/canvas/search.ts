// Finding out what is in the window: coarse boxes first, then finer ones and their sentences, and
// last the fillers. Each answer is shown as it comes, and a move drops the rest.

import {
  type About,
  type Answers,
  type Ask,
  type Detail,
  type Landmark,
  type ModelSpec,
  modelKey,
  type Question,
  type Region,
  type Scene,
  sliceOf,
} from "../engine/questions";
import { rectOf, samePlane, type Window } from "../exact/plane";
import { unlessRefused } from "../text/refusal";
import { needsParser, type Painting, type View } from "../view/view";
import { fillersOf } from "./fillers";
import { area, clamp, isNear, rescaled, type Viewport } from "./geometry";
import { baseOf, covers, floorIn, type Layer, layerOf, stacked } from "./layers";
import { changeOf } from "./measure-colours";

/** A sentence in view. A filler was found at an arbitrary place, and not for being likely. */
export type MapLandmark = Landmark & { isFiller?: boolean };

type ColourChoice = Pick<View, "colour"> & {
  event?: Painting;
  versus?: { model: ModelSpec; isFirst: boolean }; // the other map of a pair
};

export interface SearchTarget extends Viewport, ColourChoice, Pick<View, "model" | "plane"> {
  arrival: number; // the time at which the glide to this window ends
}

/** An engine's `Ask`, for one model and for as long as one search lasts. */
export type AskModel = <Q extends Question>(question: Q) => Promise<Answers[Q["kind"]]>;

/** A text that changes whenever the map must be coloured anew. */
export const colourKeyOf = ({ colour, event, versus }: ColourChoice) =>
  JSON.stringify(event ?? [colour, colour === "change" && versus]);

export interface Findings {
  mapId: object; // a new object for each slice and model
  window: Window; // that the landmarks are measured in
  layers: Layer[]; // from the bottom up; until the first answer, those of the map before
  landmarks: MapLandmark[]; // the likeliest first, and the fillers last
  isDone: boolean;
}

// For each round, the least area of a prefix that is opened, in square pixels. On the whole of
// `questions` the last takes about 800 steps of the model.
const ROUNDS = [13_000, 2600, 800, 330, 140];
const SLOW_ROUNDS = [60_000, 20_000, 7000];
const STORED_ROUNDS = [6000, 800, 140]; // a model with gaps only looks its cuts up
const FINE = 800; // from this round on, a layer is good enough to stand alone
const THINNEST = 4; // pixels
const CELLS = 680_000; // prefixes × vocabulary at one level
const MOST_LANDMARKS = 250;

export class WindowSearch {
  findings: Findings;
  private controller = new AbortController();
  private target?: SearchTarget;
  private next?: SearchTarget;
  private about?: About;
  private isOnFirstRound = false;

  constructor(
    window: Window,
    private readonly ask: Ask,
    private readonly onChange: () => void,
    private readonly onError: (error: unknown) => void,
  ) {
    this.findings = { mapId: {}, window, layers: [], landmarks: [], isDone: false };
  }

  /** Search a new target. A quick first round is left to finish, or a drag would get no answer. */
  start(target: SearchTarget): void {
    const [old, { window }] = [this.target, target];
    const isSameMap =
      old && modelKey(old.model) === modelKey(target.model) && samePlane(old.plane, target.plane);
    this.next = isSameMap && this.isOnFirstRound ? target : undefined;
    if (this.next) return;
    this.stop();
    this.target = target;
    this.about = isSameMap ? this.about : undefined;
    this.findings = {
      mapId: isSameMap ? this.findings.mapId : {},
      window,
      layers: this.findings.layers,
      landmarks: isSameMap ? stillInView(this.findings, window) : [],
      isDone: false,
    };
    const { signal } = this.controller;
    this.run(target, signal).catch((error) => {
      if (signal.aborted) return;
      this.isOnFirstRound = false;
      this.report({ isDone: true });
      this.onError(error);
      if (this.next) this.start(this.next);
    });
  }

  stop(): void {
    this.controller.abort();
    this.controller = new AbortController();
    this.isOnFirstRound = false;
  }

  private async run(target: SearchTarget, signal: AbortSignal): Promise<void> {
    const { model, plane, window, colour, screen } = target;
    const ask: AskModel = async (question) => {
      const answer = await this.ask(model, question, signal);
      signal.throwIfAborted();
      return answer;
    };
    this.about ??= await ask({ kind: "about" });
    const { about } = this;
    const fillers = () => fillersOf(ask, target, about, this.findings.landmarks);
    const add = (found: Landmark[]) => {
      const more = found.map((landmark) => ({ ...landmark, isFiller: true }));
      this.report({ landmarks: [...this.findings.landmarks, ...more] });
    };

    this.isOnFirstRound = !about.isSlow;
    const [slice, parse] = [sliceOf(plane, window), needsParser(colour)];
    const hasPercentages = about.unit === "token" || about.hasGaps;
    for (const [round, detail] of this.rounds(target, about).entries()) {
      const question = { kind: "scene", slice, parse, ...detail } as const;
      // A word that this model cannot say leaves its map as it is, and the panel says why.
      const asked = target.event && {
        relation: target.event.relation,
        phrases: target.event.phrases,
      };
      const painted = asked && (await ask({ ...question, event: asked }).catch(unlessRefused));
      const [scene, event] = [painted ?? (await ask(question)), painted && target.event];
      if (colour === "change" && !event) await this.addChanges(scene, target, signal);
      const { mapId, layers, landmarks } = this.findings;
      const source = { mapId, window, colour, event, scene, hasPercentages, floor: detail.floor };
      const layer = layerOf({ ...source, colourKey: colourKeyOf(target) });
      const isFine = about.isSlow || detail.floor * screen[0] * screen[1] < 1.01 * FINE;
      this.report({
        layers: stacked(layers, layer, isFine),
        landmarks: merged(landmarksOf(scene, detail.floor), landmarks),
      });
      this.isOnFirstRound = false;
      if (this.next) return this.start(this.next);
      if (scene.regions.every(({ kind }) => kind === "parent" || kind === "sentence")) break;
      // Where no sentence is likely, as in a flat model, do not keep the visitor waiting for one.
      const hasLooked = isFine || (round === 0 && baseOf(layers)?.mapId === mapId);
      const known = this.findings.landmarks;
      const hasFew = known.length < 10 && !known.some(({ isFiller }) => isFiller);
      if (hasLooked && hasFew && !about.isSlow && !about.hasGaps)
        add((await fillers().next()).value ?? []);
      // On a small machine, a long round would take the processor from the glide.
      const gliding = target.arrival - performance.now();
      if (gliding > 0) await new Promise((arrived) => setTimeout(arrived, gliding));
    }
    for await (const found of fillers()) add(found);
    signal.throwIfAborted();
    this.report({ isDone: true });
  }

  /** Give the largest regions with a text their `change` from the first map to the second. */
  private async addChanges({ regions }: Scene, target: SearchTarget, signal: AbortSignal) {
    const { model, versus } = target;
    if (!versus) return;
    const { isSlow } = await this.ask(versus.model, { kind: "about" }, signal);
    const named = regions.filter(({ text }) => text !== undefined);
    named.sort((a, b) => area(b.rect) - area(a.rect)).splice(isSlow ? 40 : 500);
    const isWhole = ({ kind, ending }: Region) => kind === "sentence" && !ending;
    const texts = named.map((region) => ({ text: region.text ?? "", ends: isWhole(region) }));
    // A box may be just one spelling of its text, so both sides are asked for the text.
    const [ours, theirs] = await Promise.all(
      [model, versus.model].map((side) => this.ask(side, { kind: "probabilities", texts }, signal)),
    );
    signal.throwIfAborted();
    for (const [i, region] of named.entries()) {
      const change = changeOf(ours[i], theirs[i], region.bits);
      region.change = change && versus.isFirst ? -change : change;
    }
  }

  /** The detail of each round, without middle ones that would add nothing to the old layer. */
  private rounds(target: SearchTarget, { isSlow, size, hasGaps }: About): Detail[] {
    const { window } = target;
    const [width, height] = target.screen;
    const thinnest = [THINNEST / width, THINNEST / height] as const;
    const old = baseOf(this.findings.layers);
    const isAlike = old?.mapId === this.findings.mapId && old.colourKey === colourKeyOf(target);
    const known = isAlike && covers(old, window) ? floorIn(window, old) : 1;
    const breadth = hasGaps ? 250 : clamp(Math.floor(CELLS / size), 30, 1200);
    return (hasGaps ? STORED_ROUNDS : isSlow ? SLOW_ROUNDS : ROUNDS)
      .map((pixels, round) => ({
        thinnest,
        floor: clamp(pixels / width / height, 1e-4, 0.2),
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
    .map((region) => ({ ...region, text: region.text ?? "", tokens: region.tokens ?? [] }));
}

/** The fresh and the known likely sentences, the largest first and each once; then the fillers. */
function merged(fresh: MapLandmark[], known: MapLandmark[]): MapLandmark[] {
  const texts = new Set(fresh.map(({ text }) => text));
  const likely = [...fresh, ...known.filter(({ text, isFiller }) => !isFiller && !texts.has(text))];
  likely.sort((a, b) => area(b.rect) - area(a.rect));
  return [...likely.slice(0, MOST_LANDMARKS), ...known.filter(({ isFiller }) => isFiller)];
}

/** The likely sentences that are still in view after a pan or a zoom in. A zoom out keeps none. */
function stillInView({ window: old, landmarks }: Findings, window: Window): MapLandmark[] {
  const frame = rectOf(window, old);
  return (isNear(frame) && area(frame) > 0.99 ? landmarks : [])
    .filter(({ isFiller }) => !isFiller)
    .map((landmark) => rescaled(landmark, frame))
    .filter(({ rect }) => rect[0] < 1 && rect[1] > 0 && rect[2] < 1 && rect[3] > 0);
}
