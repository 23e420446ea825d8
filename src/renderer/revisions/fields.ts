import type { Correspondence, Revision } from '../../core/revisions/revision.ts'

/** What is typed for each kind of revision, so that a change of mind loses nothing. All kinds share the `sound`. */
export interface Fields {
  kind: Revision['kind']
  sound: string
  /** The first is the new name of the `sound`. */
  names: { from: string; to: string }[]
  /** The sounds that go along with it. */
  merged: readonly string[]
  into: string
  condition: string
  byPattern: { to: string; patterns: Correspondence[] }[]
  byEnvironment: { to: string; environment: string }[]
}

export function fieldsOf(revision: Revision): Fields {
  const blank = (sound: string): Fields => ({
    kind: revision.kind,
    sound,
    names: [{ from: sound, to: '' }],
    merged: [],
    into: '',
    condition: '',
    byPattern: [sound, ''].map((to) => ({ to, patterns: [] })),
    byEnvironment: [{ to: '', environment: '' }],
  })
  switch (revision.kind) {
    case 'rename':
      return { ...blank(revision.names[0]?.from ?? ''), names: revision.names.map((name) => ({ ...name })) }
    case 'merge': {
      const [sound = '', ...merged] = revision.sounds
      return { ...blank(sound), merged, into: revision.into, condition: revision.condition ?? '' }
    }
    case 'splitByPattern':
      return {
        ...blank(revision.sound),
        byPattern: revision.parts.map(({ to, patterns }) => ({ to, patterns: [...patterns] })),
      }
    case 'splitByEnvironment':
      return { ...blank(revision.sound), byEnvironment: revision.parts.map((part) => ({ ...part })) }
  }
}

const isBlank = (text: string): boolean => text.trim() === ''

/** The revision, or what is still to be filled in. */
export function revisionOf({ kind, sound, ...fields }: Fields): Revision | string {
  switch (kind) {
    case 'rename': {
      const names = fields.names.map(({ from, to }, at) => ({ from: at === 0 ? sound : from, to }))
      const filled = names.filter(({ to }) => !isBlank(to))
      return filled.length > 0 ? { kind, names: filled } : 'Type the new symbol.'
    }
    case 'merge': {
      const { merged, into, condition } = fields
      return into === '' || into === sound
        ? 'Choose the sound that stays.'
        : { kind, sounds: [sound, ...merged], into, condition }
    }
    case 'splitByPattern': {
      const parts = fields.byPattern
      if (parts.some(({ to }) => isBlank(to))) return 'Type a symbol for each part.'
      return parts.some(({ patterns }) => patterns.length === 0)
        ? 'Give each part at least one pattern.'
        : { kind, sound, parts }
    }
    case 'splitByEnvironment': {
      const parts = fields.byEnvironment.filter(({ to, environment }) => !isBlank(to + environment))
      const isWhole =
        parts.length > 0 && !parts.some(({ to, environment }) => isBlank(to) || isBlank(environment))
      return isWhole ? { kind, sound, parts } : 'Type the new symbol and its environment.'
    }
  }
}
