// A fill for each region, and the legend that explains them.

import type { Region } from "../engine/questions";
import type { Colouring } from "../view/view";
import type { District } from "./districts";
import { area, clamp } from "./geometry";

export interface Palette {
  isDark: boolean;
  street: string; // between the boxes, and behind text
  ink: string;
  faintInk: string;
  accent: string;
  pin: string;
  hatch: string; // over what a recording has not explored
}

export const LIGHT: Palette = {
  isDark: false,
  street: "#ffffff",
  ink: "#16202c",
  faintInk: "#4c5868",
  accent: "#d1491f",
  pin: "#1d5fa8",
  hatch: "#16202c30",
};
export const DARK: Palette = {
  isDark: true,
  street: "#0d1117",
  ink: "#f4f6f9",
  faintInk: "#bcc6d2",
  accent: "#ff8a5c",
  pin: "#6fb1f5",
  hatch: "#f4f6f930",
};

export type Key = [label: string, fill: string, isHatched?: boolean];

export interface Legend {
  title: string;
  keys: Key[];
}

export interface Colours {
  fills: string[];
  legend: Legend;
}

const mixed = new Map<string, string>();

/**
 * A colour of this hue, or a grey. At strength 0 it is close to the page's, and even at 1 text can
 * be read on it. It is mixed in Oklab, where all hues of one strength look equally light.
 */
export function tint(hue: number | null, strength: number, { isDark }: Palette): string {
  const step = Math.round(20 * clamp(strength));
  const key = `${hue} ${step} ${isDark}`;
  let colour = mixed.get(key);
  if (!colour) {
    const lightness = isDark ? 0.26 + 0.013 * step : 0.955 - 0.0105 * step;
    const chroma = hue === null ? 0.006 : 0.024 + 0.0048 * step;
    const angle = ((hue ?? 250) * Math.PI) / 180;
    colour = fromOklab(lightness, chroma * Math.cos(angle), chroma * Math.sin(angle));
    mixed.set(key, colour);
  }
  return colour;
}

function fromOklab(lightness: number, a: number, b: number): string {
  const l = (lightness + 0.39634 * a + 0.2158 * b) ** 3;
  const m = (lightness - 0.10556 * a - 0.06385 * b) ** 3;
  const s = (lightness - 0.08948 * a - 1.29149 * b) ** 3;
  const channels = [
    4.07674 * l - 3.30771 * m + 0.23097 * s,
    -1.26844 * l + 2.60976 * m - 0.34132 * s,
    -0.0042 * l - 0.70342 * m + 1.70761 * s,
  ].map((linear) => {
    const encoded = linear < 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
    return Math.round(255 * clamp(encoded));
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** A scale over the values in view: `share` maps it to [0, 1], and `keys` are its round ticks. */
function scale(regions: readonly Region[], value: (region: Region) => number, finest: number) {
  const sorted = regions.toSorted((a, b) => value(a) - value(b));
  const total = sorted.reduce((sum, { rect }) => sum + area(rect), 0);
  const quantile = (share: number): number => {
    let sum = 0;
    for (const region of sorted) {
      sum += area(region.rect);
      if (sum >= share * total) return value(region);
    }
    return 0;
  };
  const [low, high] = [quantile(0.02), quantile(0.98)]; // slivers do not stretch the scale
  const steps = [0.5, 1, 2, 5, 10, 20, 50];
  const step = steps.find((size) => size >= finest && high - low <= 4 * size) ?? 500;
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
  const share = (x: number) => clamp((x / step - first) / Math.max(last - first, 2));
  const keys = (fill: (x: number) => string): Key[] =>
    sorted.length ? ticks.map((tick) => [String(tick), fill(tick)]) : [];
  return { share, keys };
}

export function unexploredKey(regions: readonly Region[], palette: Palette): Key[] {
  const isNeeded = regions.some(({ ending }) => ending === "unexplored");
  return isNeeded ? [["unexplored", tint(null, 0, palette), true]] : [];
}

/** Colour the finished sentences by one of their properties, and all other regions faintly. */
export function byColouring(
  regions: readonly Region[],
  districts: readonly District[],
  by: Colouring,
  palette: Palette,
): Colours {
  // Until there are answers to paint, the map has its usual colours.
  if (by === "answer") return byColouring(regions, districts, "probability", palette);
  const sentences = regions.filter(({ kind }) => kind === "sentence");
  let legend: Legend;
  let fill: (sentence: Region, hue: number | null) => string;
  if (by === "probability") {
    const { share, keys } = scale(sentences, ({ bits }) => bits, 0.5);
    const shade = (bits: number, hue: number | null) => tint(hue, 1 - 0.55 * share(bits), palette);
    fill = ({ bits }, hue) => shade(bits, hue);
    const [largest] = sentences.toSorted((a, b) => area(b.rect) - area(a.rect)); // the key has its hue
    const hue = districts[regions.indexOf(largest)]?.hue;
    legend = { title: "Bits (fewer is likelier)", keys: keys((bits) => shade(bits, hue)) };
  } else if (by === "length") {
    const { share, keys } = scale(sentences, ({ length }) => length, 1);
    const shade = (t: number) => tint(Math.round(100 + 190 * t), 0.45 + 0.55 * t, palette);
    fill = ({ length }) => shade(share(length));
    legend = { title: "Length in tokens", keys: keys((length) => shade(share(length))) };
  } else {
    const wrong = tint(45, 1, palette);
    const counts = [100, 170, 245, 315].map((hue, n) => tint(hue, 0.4 + 0.15 * n, palette));
    const shade = (n: number) => counts[by === "adjectives" ? n : 2];
    fill = ({ adjectives }) => (typeof adjectives === "number" ? shade(adjectives) : wrong);
    legend =
      by === "adjectives"
        ? { title: "Adjectives", keys: counts.map((shade, n) => [String(n), shade]) }
        : { title: "", keys: [["grammatical", shade(0)]] };
    legend.keys.push(["✗ ungrammatical", wrong]);
  }
  if (!legend.keys.length) legend.title = "";
  if (regions.some(({ kind, ending }) => (kind === "band" || kind === "prefix") && !ending)) {
    legend.keys.push(["faint: more inside", tint(null, 0.05, palette)]);
  }
  legend.keys.push(...unexploredKey(regions, palette));
  const fills = regions.map((region, i) => {
    const { hue, level } = districts[i];
    if (region.kind === "sentence") return fill(region, hue);
    const strength = Math.min(0.07 * level - (region.kind === "band" ? 0.05 : 0), 0.35);
    const isBlank = region.ending || region.kind === "parent";
    return tint(by === "probability" ? hue : null, isBlank ? 0 : strength, palette);
  });
  return { fills, legend };
}
