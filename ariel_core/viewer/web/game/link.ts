// A game as the query of a URL. It holds the clicks, so a reload goes on where the player was.

import type { Ask } from "../engine/questions";
import { WHOLE } from "../exact/plane";
import { quoted, Refusal } from "../text/refusal";
import { home } from "../view/framing";
import * as parts from "../view/link-parts";
import { defaultSpec } from "../view/moves";
import type { Format } from "../view/store";
import type { Offer, View } from "../view/view";
import { MOST_CLICKS, Round } from "./round";

const NAMES = ["model", "game", "window", "click", "given_up"];

export function gameFormat(ask: Ask, offers: readonly Offer[], games: number): Format {
  const names = offers.map(({ name }) => name);
  const readName = (text: string) =>
    names.find((name) => name.toLowerCase() === text.toLowerCase()) ??
    parts.readChoice(text, names);

  function readNumber(text: string): number {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= games) return Number(text);
    throw new Refusal(`a game is a whole number from 1 to ${games}, not ${quoted(text)}.`);
  }

  async function read(query: URLSearchParams, { round: left }: Partial<View> = {}): Promise<View> {
    const name = parts.one(query, "model", readName) ?? names[0];
    const number = parts.one(query, "game", readNumber) ?? 1;
    const window = parts.one(query, "window", parts.readWindow) ?? WHOLE;
    const clicks = parts.each(query, "click", (text) => parts.readPoint(text, 2), MOST_CLICKS);
    const model = defaultSpec({ name });
    const view = { ...(await home(ask, model, 2)), window };
    if (left?.model.name === name && left.number === number) return { ...view, round: left };

    const tokens = await ask(model, { kind: "secret", game: number });
    const round = new Round(model, number, await ask(model, { kind: "follow", tokens }));
    for (const point of clicks) await round.guess(ask, point);
    round.isGivenUp = query.has("given_up");
    return { ...view, round };
  }

  const write = ({ model, window, round }: View) =>
    parts.queryOf({
      model: model.name,
      game: round?.number,
      window: parts.writeWindow(window),
      click: round?.guesses.map(({ point }) => parts.writePoint(point)),
      given_up: round?.isGivenUp,
    });

  return { names: NAMES, read, write };
}
