// A view as the query of a URL, exactly. `docs/formats.md` describes the format.

import { changedOptions, checkShaping, OPTION_NAMES } from "../engine/coding/shaping";
import type { Ask, ModelSpec } from "../engine/questions";
import { samePoint } from "../exact/box";
import { checkDim } from "../exact/decimals";
import { WHOLE } from "../exact/plane";
import { MOST_PHRASES } from "../text/phrases";
import { located, quoted, Refusal, refusalOf } from "../text/refusal";
import { home, opening } from "./framing";
import * as parts from "./link-parts";
import { defaultSpec, fly, openOffer } from "./moves";
import type { Format } from "./store";
import type { Offer, Relation, View } from "./view";
import {
  colouringsOf,
  dimOf,
  isHub,
  offerOf,
  PANELS,
  PIN_NAMES,
  panelOf,
  RELATIONS,
  usualPanel,
} from "./view";

const VERSION = 5;
const OF_A_MODEL = ["model", "prompt", "stop", "chat", "borders", ...OPTION_NAMES];
const MODEL = [...OF_A_MODEL, "d"];
const PLACE = ["sentence", "axes", "colour", "choice", "pick", "window", "at", "point"];
const MARKS = ["pin", "end", "drawn", "stroke", "panel", ...Object.keys(RELATIONS)];
const SECOND = "b_"; // before each part that belongs to the second map of a pair
const OF_THE_SECOND = [...OF_A_MODEL, "window", "point"].map((name) => SECOND + name);
export const LINK_NAMES = ["v", ...MODEL, ...PLACE, ...MARKS, ...OF_THE_SECOND];

function partsOf(model: ModelSpec) {
  const { name, prompt, stop, chat, borders } = model;
  const options = Object.fromEntries(changedOptions(model).map((each) => [each, model[each]]));
  return { model: name, prompt, stop, chat, borders, ...options };
}

export function writeLink(view: View): URLSearchParams {
  const { model, plane, point, line, event, other } = view;
  const second = other && {
    ...partsOf(other.model),
    window: parts.writeWindow(other.window),
    point: other.point && parts.writePoint(other.point),
  };
  return parts.queryOf({
    v: VERSION,
    ...partsOf(model),
    d: dimOf(view),
    axes: plane.axes.join("_"),
    colour: view.colour,
    choice: view.choices,
    pick: view.picked,
    window: parts.writeWindow(view.window),
    at: parts.writePoint(plane.anchor),
    point: point && parts.writePoint(point),
    pin: view.pins.map(parts.writePoint),
    end: line && "ends" in line && line.ends.map(parts.writePoint),
    drawn: line && "window" in line && parts.writeWindow(line.window),
    stroke: line && "window" in line && parts.writeStroke(line),
    ...(event && { [event.relation]: event.phrases }),
    ...Object.fromEntries(Object.entries(second ?? {}).map(([name, x]) => [SECOND + name, x])),
    panel: panelOf(view) !== usualPanel(view) && panelOf(view),
  });
}

/** The view of a link. What a link leaves out is as in the model's opening view. */
export async function readLink(query: URLSearchParams, ask: Ask, offers: readonly Offer[]) {
  const one = <T>(name: string, read: (text: string) => T) => parts.one(query, name, read);
  parts.checkLength(query, "The link is", "Copy it afresh.");
  one("v", checkVersion);
  const chosenDim = one("d", (text) => checkDim(parts.integers(text, 1)[0]));
  const model = readModel(query, offers);
  const event = readEvent(query);
  const isPair = OF_THE_SECOND.some((name) => query.has(name));
  if (isPair && (chosenDim ?? 2) > 2) {
    throw new Refusal(`${parts.broken("d")}two maps side by side have one axis or two.`);
  }
  // Measuring is of the whole square, so that is where such a link opens unless it says otherwise.
  const isMeasured = event || query.has("choice") || query.get("colour") === "answer";
  const opened =
    isPair || (isMeasured && (chosenDim ?? 2) <= 2)
      ? await home(ask, model, chosenDim ?? 2)
      : await opening(ask, model, chosenDim);
  const sentence = one("sentence", String);
  const which = query.has("model") ? "" : `A link with no model means ${quoted(model.name)}. `;
  const refuse = (error: unknown) => Promise.reject(new Refusal(which + refusalOf(error)));
  const view = sentence === undefined ? opened : await fly(opened, ask, sentence).catch(refuse);

  const about = await ask(model, { kind: "about" });
  const colourings = colouringsOf(about, isPair);
  const colour = one("colour", (text) => parts.readChoice(text, colourings));
  const given = query.has("choice") ? parts.each(query, "choice", String, MOST_PHRASES) : undefined;
  const opensByAnswer = !colour && !isPair && about.hasGaps && versionOf(query) >= 5;
  const point = (text: string) => parts.readPoint(text, dimOf(view));
  const ends = parts.each(query, "end", point, 2);
  if (ends.length === 1) {
    throw new Refusal(`${parts.broken("end")}a line has two ends, and one is missing.`);
  }
  const drawn = one("drawn", parts.readWindow);
  const stroke = one("stroke", (text) => parts.readStroke(text, drawn));
  const pins = parts.each(query, "pin", point, PIN_NAMES.length);
  return {
    model,
    plane: {
      anchor: one("at", point) ?? view.plane.anchor,
      axes: one("axes", (text) => parts.readAxes(text, dimOf(view))) ?? view.plane.axes,
    },
    window: one("window", parts.readWindow) ?? view.window,
    colour: colour ?? (given || opensByAnswer ? "answer" : colourings[0]),
    choices: given ?? (opensByAnswer ? offerOf(offers, model.name).choices : undefined),
    picked: one("pick", String),
    point: one("point", point) ?? (query.has("at") ? null : view.point),
    pins: pins.filter((pin, i) => pins.findIndex((other) => samePoint(other, pin)) === i),
    line: ends.length ? { ends } : (stroke ?? null),
    event,
    other: isPair ? await readSecond(query, ask, offers, model, dimOf(view)) : undefined,
    panel: one("panel", (text) =>
      text === "likeliest" ? "answers" : parts.readChoice(text, PANELS),
    ),
  } satisfies View;
}

function readEvent(query: URLSearchParams): View["event"] {
  const relations = Object.keys(RELATIONS) as Relation[];
  const [relation, second] = relations.filter((name) => query.has(name));
  if (second) throw new Refusal(`${parts.broken(second)}a link has it or 'starts', and not both.`);
  return relation && { relation, phrases: parts.each(query, relation, String, MOST_PHRASES) };
}

/** Read the second map of a pair. It may take the first's model, but none of its options. */
async function readSecond(
  query: URLSearchParams,
  ask: Ask,
  offers: readonly Offer[],
  { name }: ModelSpec,
  dim: number,
): Promise<View["other"]> {
  const own = new URLSearchParams(query.has(`${SECOND}model`) ? {} : { model: name });
  for (const [part, value] of query) {
    if (part.startsWith(SECOND)) own.append(part.slice(SECOND.length), value);
  }
  own.set("v", String(VERSION));
  if (hasFirstBorders(query)) own.set("borders", "1");
  const other = located("The second map: ", () => ({
    model: readModel(own, offers),
    window: parts.one(own, "window", parts.readWindow) ?? WHOLE,
    point: parts.one(own, "point", (text) => parts.readPoint(text, dim)) ?? null,
  }));
  await ask(other.model, { kind: "about" }); // a model that cannot be had is refused here
  return other;
}

function checkVersion(text: string): void {
  const [version] = parts.integers(text, 1);
  if (version < 1 || version > VERSION) {
    throw new Refusal(`this release reads versions 1 to ${VERSION}. Upgrade AriEL Explorer.`);
  }
}

const versionOf = (query: URLSearchParams): number =>
  Number(query.get("v") ?? (query.has("stop") ? 1 : VERSION));

/** Whether a link's points lie in version 1 of a hub model's borders, as before version 5. */
function hasFirstBorders(query: URLSearchParams): boolean {
  const places = ["at", "point", "pin", "end", "stroke", "b_point"];
  return versionOf(query) < 5 && places.some((name) => query.has(name));
}

function readModel(query: URLSearchParams, offers: readonly Offer[]): ModelSpec {
  const hasToy = !offers.length || offers.some((offer) => offer.name === "toy");
  const [name = hasToy ? "toy" : offers[0].name] = parts.each(query, "model", String);
  const model = { ...defaultSpec({ name }) };
  const isOne = (option: string, choices = ["0", "1"]) =>
    parts.one(query, option, (text) => parts.readChoice(text, choices)) === "1";
  // Before version 3, a prompt and its stop rule were passed over by all but hub models.
  if (isHub(offers, name) || versionOf(query) >= 3)
    [model.prompt = ""] = parts.each(query, "prompt", String);
  if (isHub(offers, name)) [model.stop, model.chat] = [isOne("stop"), isOne("chat")];
  const isFirst = isOne("borders", ["1", "2"]) || hasFirstBorders(query);
  if (isFirst && isHub(offers, name)) model.borders = 1;
  for (const option of OPTION_NAMES) {
    for (const value of parts.each(query, option, parts.readNumber)) model[option] = value;
  }
  located("The link is broken: ", () => checkShaping(model));
  return model;
}

/**
 * The whole map's address. A bare one opens the first offer's square. A broken one opens as much
 * as can be saved of it: all but its sentence, or else its model, or else what a bare one does.
 */
export const mapFormat = (ask: Ask, offers: () => readonly Offer[]): Format => ({
  names: LINK_NAMES,
  fallbacks: [LINK_NAMES.filter((name) => name !== "sentence"), MODEL],
  read: (query) => (String(query) ? readLink(query, ask, offers()) : openOffer(ask, offers()[0])),
  write: writeLink,
});
