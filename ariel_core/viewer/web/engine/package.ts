// Reading the file that `mapping/package.py` makes of a model.

import type { Counts } from "./counts";
import type { Tensors } from "./lstm";
import type { Characters } from "./normal-form";
import type { About } from "./questions";

export interface Card {
  about: About;
  labels: string[];
  isSpelled: boolean;
  maxLength: number;
  characters: Characters;
  counts: Counts | null;
}

export interface Package {
  card: Card;
  tensors: Tensors;
}

interface Entry {
  dtype: "F16" | "F64";
  data_offsets: [number, number];
}

/** A safetensors file is the length of a JSON header, that header, and the tensors' bytes. */
export function unpack(file: ArrayBuffer): Package {
  const start = 8 + Number(new DataView(file).getBigUint64(0, true));
  const { __metadata__, ...entries } = JSON.parse(new TextDecoder().decode(file.slice(8, start)));
  const tensors: Tensors = {};
  for (const [name, { dtype, data_offsets }] of Object.entries<Entry>(entries)) {
    const bytes = file.slice(start + data_offsets[0], start + data_offsets[1]);
    tensors[name] = dtype === "F64" ? new Float64Array(bytes) : widen(new Uint16Array(bytes));
  }
  return { card: JSON.parse(__metadata__.card), tensors };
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
