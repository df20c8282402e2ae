// The LSTM of `models/exact_lstm.py`, in float64 as it is there.

import { END, type State } from "../coding/prefixes";
import { toSteps } from "../coding/weights";

/** Tensors under PyTorch's names. Matrices are stored row by row. */
export type Tensors = Record<string, Float64Array>;

/** The state before the first word. The network starts by reading an end marker. */
export function startLstm(tensors: Tensors, temperature: number): State {
  const table = tensors.exp;
  const logits = new Float64Array(tensors["output.bias"].length);
  const gates = new Float64Array(tensors["lstm.bias_ih_l0"].length);
  const embedding = tensors["embed.weight"].length / logits.length;
  const width = gates.length / 4;

  function step(hiddenBefore: Float64Array, cellBefore: Float64Array, token: number): State {
    const input = tensors["embed.weight"].subarray(token * embedding, (token + 1) * embedding);
    gates.set(tensors["lstm.bias_ih_l0"]);
    for (let i = 0; i < gates.length; i++) gates[i] += tensors["lstm.bias_hh_l0"][i];
    addProduct(gates, tensors["lstm.weight_ih_l0"], input);
    addProduct(gates, tensors["lstm.weight_hh_l0"], hiddenBefore);

    const [hidden, cell] = [new Float64Array(width), new Float64Array(width)];
    for (let i = 0; i < width; i++) {
      const inputGate = sigmoid(gates[i]);
      const forgetGate = sigmoid(gates[width + i]);
      const candidate = Math.tanh(gates[2 * width + i]);
      const outputGate = sigmoid(gates[3 * width + i]);
      cell[i] = forgetGate * cellBefore[i] + inputGate * candidate;
      hidden[i] = outputGate * Math.tanh(cell[i]);
    }

    logits.set(tensors["output.bias"]);
    addProduct(logits, tensors["output.weight"], hidden);
    if (temperature !== 1) for (let i = 0; i < logits.length; i++) logits[i] /= temperature;
    const steps = toSteps(logits, table); // a quarter of the weights' size, for the cache
    return {
      bytes: steps.byteLength + 2 * hidden.byteLength,
      next: (following) => step(hidden, cell, following),
      weigh(weights) {
        for (let i = 0; i < steps.length; i++) weights[i] = table[steps[i]];
      },
    };
  }

  return step(new Float64Array(width), new Float64Array(width), END);
}

const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

/** sums += matrix × vector. Nearly all the time goes here; four rows at once keep the CPU busy. */
function addProduct(sums: Float64Array, matrix: Float64Array, vector: Float64Array): void {
  const n = vector.length;
  let row = 0;
  for (; row + 4 <= sums.length; row += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let i = 0, at = row * n; i < n; i++, at++) {
      const x = vector[i];
      a += matrix[at] * x;
      b += matrix[at + n] * x;
      c += matrix[at + 2 * n] * x;
      d += matrix[at + 3 * n] * x;
    }
    sums[row] += a;
    sums[row + 1] += b;
    sums[row + 2] += c;
    sums[row + 3] += d;
  }
  for (; row < sums.length; row++) {
    for (let i = 0; i < n; i++) sums[row] += matrix[row * n + i] * vector[i];
  }
}
