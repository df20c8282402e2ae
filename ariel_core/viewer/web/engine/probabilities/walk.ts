// What the panels need to add up probabilities.

export { sum } from "../collections";
export type { Interval } from "../questions";
