// Reading the file that `engine/browser_file.py` makes of a model.

import type { Counts } from "./models/counts";
import type { Tensors } from "./models/lstm";
import type { About } from "./questions";
import type { Characters } from "./text/normal-form";

export interface RecordingCard {
  labels: string[]; // of the recorded tokens. The card's own are those of the recorded model
  prompt: readonly number[];
  promptText: string;
  sample: [tokens: number[], count: number][]; // the texts at its own evenly spread points
  pieces: { drops_first_space: boolean } | null; // unless the recorded model's words are used
}

export interface Card {
  about: About;
  labels: string[];
  isSpelled: boolean;
  maxLength: number;
  characters: Characters;
  counts: Counts | null;
  order?: number | null; // with one, the counts are the text of an n-gram model
  prompt?: string; // all the text that comes before the model's own
  recording?: RecordingCard | null;
}

export interface Package {
  card: Card;
  tensors: Tensors;
  cuts?: Uint8Array; // a recording's file
}

const AS_FLOATS = {
  F16: (bytes: ArrayBuffer) => widen(new Uint16Array(bytes)),
  F64: (bytes: ArrayBuffer) => new Float64Array(bytes),
  I32: (bytes: ArrayBuffer) => new Float64Array(new Int32Array(bytes)),
  I64(bytes: ArrayBuffer) {
    const halves = new Uint32Array(bytes); // none of ours is negative, and BigInts would be slow
    const floats = new Float64Array(halves.length / 2);
    for (let i = 0; i < floats.length; i++) floats[i] = halves[2 * i] + 2 ** 32 * halves[2 * i + 1];
    return floats;
  },
};

interface Entry {
  dtype: "U8" | keyof typeof AS_FLOATS;
  data_offsets: [number, number];
}

export function unpack(file: ArrayBuffer): Package {
  const { metadata, tensors, bytes } = readArrays(new Uint8Array(file));
  return { card: JSON.parse(metadata.card), tensors, cuts: bytes.cuts };
}

/** A safetensors file is the length of a JSON header, that header, and the tensors' bytes. */
export function readArrays(file: Uint8Array) {
  const start = 8 + Number(new DataView(file.buffer, file.byteOffset).getBigUint64(0, true));
  const { __metadata__, ...entries } = JSON.parse(new TextDecoder().decode(file.slice(8, start)));
  const tensors: Tensors = {};
  const bytes: Record<string, Uint8Array> = {};
  for (const [name, { dtype, data_offsets }] of Object.entries<Entry>(entries)) {
    const own = file.slice(start + data_offsets[0], start + data_offsets[1]);
    if (dtype === "U8") bytes[name] = own;
    else tensors[name] = AS_FLOATS[dtype](own.buffer);
  }
  return { metadata: __metadata__ as Record<string, string>, tensors, bytes };
}

/** A float16 has a sign, five bits of exponent and ten of fraction. */
function widen(halves: Uint16Array): Float64Array {
  const scales = Array.from({ length: 32 }, (_, e) => (1 << Math.max(e - 1, 0)) / (1 << 24));
  const floats = new Float64Array(halves.length);
  for (let i = 0; i < halves.length; i++) {
    const exponent = (halves[i] >> 10) & 31;
    const size = ((halves[i] & 1023) + (exponent ? 1024 : 0)) * scales[exponent];
    floats[i] = halves[i] >> 15 ? -size : size;
  }
  return floats;
}
