/**
 * Keeps a derived result with its owner, the first argument, and works it out anew once something that it depends on
 * is no longer the same. That is the other arguments, unless `dependsOn` names something else, such as a revision.
 */
export function cached<Owner extends object, Rest extends unknown[], Value>(
  compute: (owner: Owner, ...rest: Rest) => Value,
  dependsOn: (owner: Owner, ...rest: Rest) => readonly unknown[] = (_, ...rest) => rest,
): (owner: Owner, ...rest: Rest) => Value {
  const entries = new WeakMap<Owner, { inputs: readonly unknown[]; value: Value }>()
  return (owner, ...rest) => {
    const inputs = dependsOn(owner, ...rest)
    const known = entries.get(owner)
    if (known?.inputs.every((input, index) => input === inputs[index])) return known.value
    const entry = { inputs, value: compute(owner, ...rest) }
    entries.set(owner, entry)
    // A failure is not kept, since its cause may pass.
    if (entry.value instanceof Promise)
      entry.value.catch(() => entries.get(owner) === entry && entries.delete(owner))
    return entry.value
  }
}
