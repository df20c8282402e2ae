// The books of a search, as in `probabilities/tally.py`.

import { appendTo } from "../collections";
import { among, type Verdict } from "./events";

type Term = readonly number[]; // what is noted of a box. Its area comes first

/** The boxes of one outcome. All but `found` and `failed` are undecided. */
export type Sums<S> = Record<"found" | "closed" | "cutOff" | "abandoned" | "failed", S>;

/** Something for each set of texts that is measured. An answer's key is its normal form. */
export interface Outcomes<T> {
  alternatives: T[];
  answers: Map<string, T & { text: string }>;
  nothing: T; // the texts that fail every alternative
  cutOff: T; // those that the length limit stops while they are undecided
}

const NOTHING = -1;

/** The terms of each outcome's `Sums`. All but `found` keep them by a mask of alternatives. */
export class Tally<T extends Term> {
  readonly closed = new Map<number, T[]>();
  readonly cutOff = new Map<number, T[]>();
  readonly abandoned = new Map<number, T[]>(); // under way when the steps ran out
  readonly failed = new Map<number, T[]>();
  private readonly found = new Map<number | string, T[]>(); // by alternative, or by answer
  private readonly largest = new Map<string, [area: number, written: string]>();

  constructor(private readonly size: number) {}

  /** Note a box under whatever its verdict has found. */
  add({ found, undecided, answer }: Verdict, term: T): void {
    if (!answer) {
      for (const i of found || undecided ? among(found) : [NOTHING]) appendTo(this.found, i, term);
      return;
    }
    appendTo(this.found, answer.normal, term);
    const [most] = this.largest.get(answer.normal) ?? [-1];
    if (term[0] > most) this.largest.set(answer.normal, [term[0], answer.written]);
  }

  results<S, R>(total: (terms: T[]) => S, result: (sums: Sums<S>) => R): Outcomes<R> {
    const others = (mask: number) => {
      const of = (book: Map<number, T[]>) =>
        total([...book].flatMap(([its, terms]) => (its & mask ? terms : [])));
      const [closed, cutOff, abandoned] = [this.closed, this.cutOff, this.abandoned].map(of);
      return { closed, cutOff, abandoned, failed: mask > 0 ? of(this.failed) : total([]) };
    };
    const [any, each] = [others(-1), Array.from({ length: this.size }, (_, i) => others(1 << i))];
    const of = (key: number | string, sums: typeof any) =>
      result({ ...sums, found: total(this.found.get(key) ?? []) });
    return {
      alternatives: each.map((sums, i) => of(i, sums)),
      answers: new Map(
        [...this.largest].map(([key, [, text]]) => [key, { ...of(key, each[0]), text }]),
      ),
      nothing: of(NOTHING, any),
      cutOff: result({ ...any, found: any.cutOff, cutOff: total([]) }),
    };
  }
}
