/** Each distinct value with its count, the commonest first; among equals, the first seen. */
export function tally<Value>(values: Iterable<Value>): [Value, number][] {
  const counts = new Map<Value, number>()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  return [...counts].sort(([, left], [, right]) => right - left)
}

export function commonest<Value>(values: Iterable<Value>): Value | undefined {
  return tally(values)[0]?.[0]
}
