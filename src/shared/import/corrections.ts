import { type ColumnRole, companionRoles, type ReadOptions } from './preview.ts'

/** The options with a change made. What it says of some columns leaves the others as they are. */
export function withCorrection(options: ReadOptions, change: ReadOptions): ReadOptions {
  const joined = { ...options, ...change }
  if (change.roles) {
    const isShared = (role: ColumnRole): boolean =>
      ['language', 'extra', 'ignore', ...(joined.layout === 'long' ? [] : companionRoles)].includes(role)
    const taken = Object.values(change.roles).filter((role) => !isShared(role))
    // A role that one column takes, another gives up.
    const kept = Object.entries(options.roles ?? {}).map(([column, role]) => [
      column,
      taken.includes(role) ? 'extra' : role,
    ])
    joined.roles = { ...Object.fromEntries(kept), ...change.roles }
  }
  if (change.conventions) {
    const changed = Object.entries(change.conventions).map(([column, some]) => [
      column,
      { ...options.conventions?.[column], ...some },
    ])
    joined.conventions = { ...options.conventions, ...Object.fromEntries(changed) }
  }
  if (change.names) joined.names = { ...options.names, ...change.names }
  if (change.sameLanguages) joined.sameLanguages = { ...options.sameLanguages, ...change.sameLanguages }
  if (change.confirmed) joined.confirmed = [...new Set([...(options.confirmed ?? []), ...change.confirmed])]
  if (change.drop) joined.drop = [...new Set([...(options.drop ?? []), ...change.drop])]
  return joined
}
