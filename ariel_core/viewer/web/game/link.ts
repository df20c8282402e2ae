// A game as the query of a URL. It holds the clicks, so a reload goes on where the player was.

import type { Ask } from "../engine/questions";
import { WHOLE } from "../exact/plane";
import { quoted, Refusal, refusalOf } from "../text/refusal";
import { home } from "../view/framing";
import * as parts from "../view/link-parts";
import { defaultSpec } from "../view/moves";
import type { Format } from "../view/store";
import type { Offer, View } from "../view/view";
import { MOST_CLICKS, Round } from "./round";

export const GAME_NAMES = ["model", "game", "window", "click", "given_up"];

export function gameFormat(ask: Ask, offers: readonly Offer[], games: number): Format {
  function readName(text: string): string {
    const names = offers.map(({ name }) => name);
    return (
      names.find((name) => name.toLowerCase() === text.toLowerCase()) ??
      parts.readChoice(text, names)
    );
  }

  function readNumber(text: string): number {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= games) return Number(text);
    throw new Refusal(`a game is a whole number from 1 to ${games}, not ${quoted(text)}.`);
  }

  async function read(query: URLSearchParams, left?: Round): Promise<View> {
    const [name = offers[0].name] = parts.each(query, "model", readName);
    const [number = 1] = parts.each(query, "game", readNumber);
    const [window = WHOLE] = parts.each(query, "window", parts.readWindow);
    const model = defaultSpec({ name });
    const view = { ...(await home(ask, model, 2)), window };
    if (left?.model.name === name && left.number === number) return { ...view, round: left };

    const tokens = await ask(model, { kind: "secret", game: number });
    const round = new Round(model, number, await ask(model, { kind: "follow", tokens }));
    for (const point of parts.each(
      query,
      "click",
      (text) => parts.readPoint(text, 2),
      MOST_CLICKS,
    )) {
      await round.guess(ask, point);
    }
    round.isGivenUp = query.has("given_up");
    return { ...view, round };
  }

  return {
    async open(query, left) {
      try {
        return { view: await read(query, left?.round) };
      } catch (error) {
        const problem = `${refusalOf(error)} This is the first game.`;
        return { view: await read(new URLSearchParams()), problem };
      }
    },
    write({ model, window, round }) {
      const query = new URLSearchParams({ model: model.name, game: String(round?.number) });
      query.set("window", parts.writeWindow(window));
      for (const { point } of round?.guesses ?? []) query.append("click", parts.writePoint(point));
      if (round?.isGivenUp) query.set("given_up", "1");
      return query;
    },
  };
}
