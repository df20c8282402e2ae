// Small helpers that Python's standard library has and JavaScript's lacks.

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export const addTo = <Key>(sums: Map<Key, number>, key: Key, amount: number): unknown =>
  sums.set(key, (sums.get(key) ?? 0) + amount);

export const appendTo = <Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): unknown =>
  lists.get(key)?.push(item) ?? lists.set(key, [item]);
