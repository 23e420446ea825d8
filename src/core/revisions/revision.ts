/** The reflex in each of some languages, by language id. The empty sound is a gap. One language is enough. */
export type Correspondence = Readonly<Record<number, string>>

/** Gives proto-sounds other symbols, all at once, so that two may change places. */
export interface Rename {
  kind: 'rename'
  names: readonly { from: string; to: string }[]
}

/** Takes proto-sounds for one. */
export interface Merge {
  kind: 'merge'
  /** Those that go. */
  sounds: readonly string[]
  /** The one that stays, which may be new. */
  into: string
  /** Where the first of `sounds` arose, as in `_ {i, e}`. It becomes a law of each branch that needs it. */
  condition?: string
}

/** Takes a proto-sound for several, told apart by their reflexes. A place that fits two parts alike gets a cover symbol. */
export interface SplitByPattern {
  kind: 'splitByPattern'
  sound: string
  /** One of them may keep the old symbol. */
  parts: readonly { to: string; patterns: readonly Correspondence[] }[]
}

/** Takes a proto-sound for several, told apart by the rest of the protoform. Elsewhere it stays as it is. */
export interface SplitByEnvironment {
  kind: 'splitByEnvironment'
  sound: string
  /** Each environment is in the notation of sound laws. */
  parts: readonly { to: string; environment: string }[]
}

/** A change to the sounds of a proto-language. Each sound is one segment, without its asterisk. */
export type Revision = Rename | Merge | SplitByPattern | SplitByEnvironment

const listed = (sounds: readonly string[]): string =>
  new Intl.ListFormat('en-GB').format(sounds.map((sound) => `*${sound}`))

/** As the history names it: “Merge *tʃ into *k”. */
export function describeRevision(revision: Revision): string {
  switch (revision.kind) {
    case 'rename': {
      const { names } = revision
      return `Rename ${listed(names.map(({ from }) => from))} to ${listed(names.map(({ to }) => to))}`
    }
    case 'merge': {
      const { sounds, into, condition } = revision
      const law = condition ? `, with *${into} > ${sounds[0]} / ${condition}` : ''
      return `Merge ${listed(sounds)} into *${into}${law}`
    }
    case 'splitByPattern':
      return `Split *${revision.sound} into ${listed(revision.parts.map(({ to }) => to))}`
    case 'splitByEnvironment':
      return `Split *${revision.sound}: ${revision.parts.map(({ to, environment }) => `*${to} ${environment.includes('_') ? 'in' : 'where'} ${environment}`).join('; ')}`
  }
}
