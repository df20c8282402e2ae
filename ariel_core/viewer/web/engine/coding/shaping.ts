// The options that reshape a map, as `coding/shaping.py` has them. Links, controls and messages
// follow from this table.

import { quoted, Refusal } from "../../text/refusal";

export interface Option {
  label: string;
  plain: number | null; // the value at which it does nothing
  allows(value: number): boolean;
  refusal: string; // with a place for the value
  slider?: { least: number; most: number; step: number }; // without one, a whole number is typed
}

/** In the order in which they act. */
const TABLE = {
  temperature: {
    label: "Temperature",
    plain: 1,
    allows: (temperature) => temperature >= 0.001 && temperature <= 100,
    refusal:
      "The temperature must be from 0.001 to 100, not {}. For greedy decoding, set top-k to 1.",
    slider: { least: 0.1, most: 3, step: 0.05 },
  },
  top_k: {
    label: "Top-k",
    plain: null,
    allows: (k) => Number.isInteger(k) && k >= 1 && k <= 1e9,
    refusal: "Top-k must be a whole number from 1 up, not {}.",
  },
  top_p: {
    label: "Top-p",
    plain: 1,
    allows: (p) => p > 0 && p <= 1,
    refusal: "Top-p must be above 0 and at most 1, not {}.",
    slider: { least: 0.05, most: 1, step: 0.01 },
  },
  min_p: {
    label: "Min-p",
    plain: 0,
    allows: (p) => p >= 0 && p <= 1,
    refusal: "Min-p must be from 0 to 1, not {}.",
    slider: { least: 0, most: 1, step: 0.01 },
  },
} satisfies Record<string, Option>;

export type OptionName = keyof typeof TABLE;
export type Shaping = { readonly [Name in OptionName]: number | (typeof TABLE)[Name]["plain"] };

export const OPTIONS: Record<OptionName, Option> = TABLE;
export const OPTION_NAMES = Object.keys(TABLE) as OptionName[];
export const PLAIN = Object.fromEntries(
  OPTION_NAMES.map((name) => [name, OPTIONS[name].plain]),
) as Shaping;

export const changedOptions = (shaping: Shaping): OptionName[] =>
  OPTION_NAMES.filter((name) => shaping[name] !== PLAIN[name]);

export const isPlain = (shaping: Shaping): boolean => !changedOptions(shaping).length;

export function checkShaping(shaping: Shaping): void {
  for (const name of changedOptions(shaping)) {
    const [{ allows, refusal }, value] = [OPTIONS[name], Number(shaping[name])];
    if (!allows(value)) throw new Refusal(refusal.replace("{}", quoted(String(value))));
  }
}

/** Such as "temperature 0.7, top-k 5". It is empty for a plain map. */
export const describeShaping = (shaping: Shaping, names = changedOptions(shaping)): string =>
  names.map((name) => `${OPTIONS[name].label.toLowerCase()} ${shaping[name]}`).join(", ");
