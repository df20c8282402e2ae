// Choosing a few of many boxes to stand for all of them, as in `probabilities/sampling.py`.

/** Return one box for each place, by its index, with its new weight. `weights` is overwritten. */
export function resampled(weights: Float64Array, places: number[]): Map<number, number> {
  const chosen = new Map<number, number>();
  for (let count = places.length; count; count = places.length - chosen.size) {
    let [total, largest] = [0, 0];
    for (const weight of weights) {
      total += weight;
      if (weight > largest) largest = weight;
    }
    const each = total / count;
    if (!total) break;
    if (count === 1 || largest < each) {
      for (const box of holdingPoints(weights, each, places.slice(-count))) chosen.set(box, each);
      break;
    }
    for (let box = 0; box < weights.length && chosen.size < places.length; box++) {
      if (weights[box] < each) continue;
      chosen.set(box, weights[box]);
      weights[box] = 0;
    }
  }
  return chosen;
}

/** Sample boxes in a row by Deville's method, given a place from 0 to 1 for each stretch. */
function holdingPoints(weights: Float64Array, each: number, places: number[]): number[] {
  const taken: number[] = [];
  let [box, start, end] = [-1, 0, 0];
  const goTo = (point: number) => {
    while (end / each <= point && box < weights.length) {
      start = end;
      end += weights[++box] ?? 0;
    }
  };
  for (const [stretch, place] of places.entries()) {
    goTo(stretch);
    const [before, inside] = [stretch - start / each, end / each - stretch];
    const chance = taken.at(-1) === box ? 0 : inside / (1 - before);
    if (place >= chance) goTo(end / each + ((place - chance) / (1 - chance)) * (1 - inside));
    if (box < weights.length) taken.push(box);
  }
  return taken;
}
