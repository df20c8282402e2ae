import type { Shaping } from "../engine/questions";
import { quoted, Refusal } from "../text/refusal";

const [COLDEST, HOTTEST] = [0.001, 100];

/** The limits of `coding/shaping.py`. */
export function checkShaping({ temperature, top_k, top_p }: Shaping): void {
  const not = (value: number) => `not ${quoted(String(value))}.`;
  if (!(temperature >= COLDEST && temperature <= HOTTEST)) {
    const rule = `The temperature must be from ${COLDEST} to ${HOTTEST}`;
    throw new Refusal(`${rule}, ${not(temperature)} For greedy decoding, set top-k to 1.`);
  }
  if (top_k !== null && !(Number.isInteger(top_k) && top_k >= 1 && top_k <= 1e9)) {
    throw new Refusal(`Top-k must be a whole number from 1 up, ${not(top_k)}`);
  }
  if (!(top_p > 0 && top_p <= 1)) {
    throw new Refusal(`Top-p must be above 0 and at most 1, ${not(top_p)}`);
  }
}

export const isPlain = ({ temperature, top_k, top_p }: Shaping): boolean =>
  temperature === 1 && top_k === null && top_p === 1;

/** Such as "temperature 0.7, top-k 5". It is empty for a plain map. */
export const describeShaping = ({ temperature, top_k, top_p }: Shaping): string =>
  [
    temperature !== 1 && `temperature ${temperature}`,
    top_k && `top-k ${top_k}`,
    top_p < 1 && `top-p ${top_p}`,
  ]
    .filter(Boolean)
    .join(", ");
