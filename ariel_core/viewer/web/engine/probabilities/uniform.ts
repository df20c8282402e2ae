// The random numbers of `probabilities/uniform.py`: Lehmer's generator, with the same start.

const MODULUS = 2 ** 31 - 1;

export function uniformNumbers(): () => number {
  let state = 20_030_136;
  return () => {
    state = (state * 48_271) % MODULUS;
    return state / MODULUS;
  };
}
