// The models that are made of a visitor's pasted text. Each one's name says how.

import { MAX_ORDER } from "../engine/models/ngram";
import type { Offer } from "../view/view";

export const OWN = "yours-";

export interface Method {
  order: number | null; // of an n-gram model; without one, it is a table of counts
  keepsCase: boolean;
}

/** Counts, and then the n-gram models. */
export const ORDERS = [null, ...Array.from({ length: MAX_ORDER }, (_, i) => i + 1)];

export const describeOrder = (order: Method["order"]): string =>
  order ? `${order}-gram` : "counts";

/**
 * The name of a model of pasted text. It changes with the text and the method, so that an old link
 * never opens on new borders. Without a suffix it is that of lower-case counts, as in every
 * release.
 */
export function ownName(text: string, { order, keepsCase }: Method): string {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (31 * hash + text.charCodeAt(i)) >>> 0;
  return `${OWN}${hash.toString(36)}${order ? `-${order}gram` : ""}${keepsCase ? "-cased" : ""}`;
}

/** The method of a name, if that is a name of this text. */
export const methodOf = (name: string, text: string): Method | undefined =>
  [true, false]
    .flatMap((keepsCase) => ORDERS.map((order) => ({ order, keepsCase })))
    .find((method) => ownName(text, method) === name);

export const ownOffers = (text: string, keepsCase: boolean): Offer[] =>
  ORDERS.map((order) => ({
    name: ownName(text, { order, keepsCase }),
    title: `yours: ${describeOrder(order)}`,
    isInThisBrowser: true,
  }));
