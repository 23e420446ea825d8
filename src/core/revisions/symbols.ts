import { counted } from '../counted.ts'
import { UserError } from '../errors.ts'
import { keyOf } from '../laws/phonology.ts'
import { withoutInvisible } from '../phonology/ipa.ts'
import type { Revision } from './revision.ts'

const symbolOf = (typed: string): string =>
  withoutInvisible(typed)
    .trim()
    .replace(/^\*+\s*/, '')
    .normalize()
const environmentOf = (typed: string): string =>
  typed
    .replace(/\s+/g, ' ')
    .replace(/^ ?\/?/, '')
    .trim()

/** A revision as it was typed, without asterisks, stray spaces and the slash before an environment. */
export function tidied(revision: Revision): Revision {
  switch (revision.kind) {
    case 'rename': {
      const names = revision.names.map(({ from, to }) => ({ from: symbolOf(from), to: symbolOf(to) }))
      return { kind: 'rename', names }
    }
    case 'merge': {
      const condition = environmentOf(revision.condition ?? '')
      const into = symbolOf(revision.into)
      const sounds = [...new Set(revision.sounds.map(symbolOf))].filter((sound) => sound !== into)
      return { kind: 'merge', sounds, into, ...(condition && { condition }) }
    }
    case 'splitByPattern': {
      const parts = revision.parts.map(({ to, patterns }) => ({ to: symbolOf(to), patterns }))
      return { kind: revision.kind, sound: symbolOf(revision.sound), parts }
    }
    case 'splitByEnvironment': {
      const parts = revision.parts.map((part) => ({
        to: symbolOf(part.to),
        environment: environmentOf(part.environment),
      }))
      return { kind: revision.kind, sound: symbolOf(revision.sound), parts }
    }
  }
}

/** The sounds that a revision takes from the inventory, and the symbols that it gives them. */
export function symbolsOf(revision: Revision): { old: readonly string[]; made: string[] } {
  if (revision.kind === 'rename')
    return { old: revision.names.map(({ from }) => from), made: revision.names.map(({ to }) => to) }
  if (revision.kind === 'merge') return { old: revision.sounds, made: [revision.into] }
  return { old: [revision.sound], made: revision.parts.map(({ to }) => to) }
}

const repeated = (sounds: readonly string[]): string | undefined =>
  sounds.find((sound, at) => sounds.findIndex((other) => keyOf(other) === keyOf(sound)) < at)

/** Refuses a sound that the `inventory` lacks, and a new symbol that is no one sound or that it has. */
export function checkSymbols(revision: Revision, inventory: ReadonlyMap<string, number>): void {
  const { old, made } = symbolsOf(revision)
  if (old.length === 0 || new Set(old).size < old.length)
    throw new UserError('Choose each sound that is to change, once.')
  if (made.length < (revision.kind === 'splitByPattern' ? 2 : 1))
    throw new UserError('A split needs another part.')
  const absent = old.find((sound) => !inventory.has(sound))
  if (absent !== undefined)
    throw new UserError(
      `No protoform has *${absent} any more: its sets were deleted, or their protoforms changed. ` +
        'Bring them back with Undo, or do without this revision.',
    )
  for (const symbol of made) {
    if (symbol === '') throw new UserError('A new symbol is missing. Type one.')
    if (/[\s()[\]{}⟨⟩,;/|.*"“”_#+◦←→∅-]|^[0Ø]$/u.test(symbol))
      throw new UserError(
        `“${symbol}” is not one sound. Write a symbol without spaces, brackets or punctuation, such as p₂.`,
      )
    if (revision.kind === 'merge' && inventory.has(symbol)) continue
    const owner = [...inventory.keys()].find(
      (sound) => keyOf(sound) === keyOf(symbol) && !old.includes(sound),
    )
    if (owner === undefined) continue
    const count = inventory.get(owner)!
    const where = count === 0 ? 'a pattern' : counted(count, 'protoform')
    const remedy =
      revision.kind === 'rename' ? `merge the two` : `split first and then merge the new sound into *${owner}`
    throw new UserError(`*${owner} is in use already, in ${where}. Choose another symbol, or ${remedy}.`)
  }
  const twice = repeated(made)
  if (twice !== undefined)
    throw new UserError(`*${twice} is given to two sounds. Give each a symbol of its own.`)
  if (revision.kind === 'rename' && revision.names.some(({ from, to }) => from === to))
    throw new UserError('The new symbol is the old one. Type another.')
}
