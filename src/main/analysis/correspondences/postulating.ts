import { UserError } from '../../../core/errors.ts'
import { holds, notationOf } from '../../../core/correspondences/environments.ts'
import { type Pattern, type Postulate, signatureOf } from '../../../core/correspondences/postulates.ts'
import { readTyped } from '../../../core/phonology/segments.ts'
import type { PatternChange } from '../../../shared/correspondences/contract.ts'
import { type Analysis, setsOf, suggesterOf } from './survey.ts'

type Restatement = Exclude<PatternChange, { kind: 'renew' | 'accept' }>

const starred = (proto: string): string => (proto === '' ? 'no sound' : `*${proto.replaceAll(' ', '')}`)

/** The postulates as a change leaves them, and the name of that step. Unchanged ones stay the same objects. */
export function restate(analysis: Analysis, change: Restatement): { label: string; postulates: Postulate[] } {
  const { survey, patterns, placements } = analysis
  const replacements = new Map<Postulate, Postulate[]>(survey.postulates.map((kept) => [kept, [kept]]))
  const done = (label: string): ReturnType<typeof restate> => ({
    label,
    postulates: [...replacements.values()].flat(),
  })
  const assign = ({ postulate, split }: Pattern, proto: string | null): void => {
    const current = replacements.get(postulate)?.[0] ?? postulate
    const splits = current.splits.map((part, index) => (index === split ? { ...part, proto } : part))
    const next = { ...current, splits, proto: split === null ? proto : current.proto }
    replacements.set(postulate, saysNothing(next) ? [] : [next])
  }
  const find = (key: string): Pattern => {
    const found = patterns.find((pattern) => pattern.key === key)
    if (!found) throw new UserError('That pattern has changed in the meantime. Choose it again.')
    return found
  }

  switch (change.kind) {
    case 'assign': {
      const proto = change.proto === null ? null : readProtoSound(analysis, change.proto)
      assign(find(change.pattern), proto)
      return done(proto === null ? 'Take back a proto-sound' : `Assign ${starred(proto)} to a pattern`)
    }
    case 'rename': {
      const proto = readProtoSound(analysis, change.to)
      for (const pattern of patterns) if (pattern.proto === change.from) assign(pattern, proto)
      return done(`Change ${starred(change.from)} to ${starred(proto)}`)
    }
    case 'suggest': {
      const open = patterns.filter(
        ({ proto, sites }) => proto === null && setsOf(sites).length >= change.least,
      )
      for (const pattern of open) assign(pattern, suggesterOf(survey).suggestionFor(pattern).proto)
      return done('Use the suggested proto-sounds')
    }
    case 'split': {
      const { postulate, split, sites, proto } = find(change.pattern)
      const { condition } = change
      if (split !== null)
        throw new UserError('This part already has an environment. Split the rest of the pattern.')
      const inside = sites.filter((site) =>
        holds(condition, { ...site, ...analysis.syllableAt(site) }),
      ).length
      if (inside === 0 || inside === sites.length)
        throw new UserError(`${notationOf(condition)} does not divide this pattern's sets.`)
      replacements.set(postulate, [{ ...postulate, splits: [...postulate.splits, { condition, proto }] }])
      return done(`Split a pattern by ${notationOf(condition)}`)
    }
    case 'unsplit': {
      const { postulate, split } = find(change.pattern)
      const next = {
        ...postulate,
        splits: postulate.splits.filter((_, index) => split !== null && index !== split),
      }
      replacements.set(postulate, saysNothing(next) ? [] : [next])
      return done('Rejoin a split pattern')
    }
    case 'merge': {
      const [into, other] = [find(change.pattern).postulate, find(change.other).postulate]
      if (into === other || into.splits.length + other.splits.length > 0)
        throw new UserError('Only two whole patterns can be merged. Rejoin the one that is split first.')
      const signatures = [...into.signatures, ...other.signatures]
      replacements.set(into, [{ ...into, signatures, proto: into.proto ?? other.proto }])
      replacements.set(other, [])
      return done('Merge two patterns')
    }
    case 'unmerge': {
      const { postulate } = find(change.pattern)
      const parts = postulate.signatures.map((signature) => ({
        ...postulate,
        id: null,
        signatures: [signature],
      }))
      replacements.set(
        postulate,
        parts.filter((part) => !saysNothing(part)),
      )
      return done('Separate merged patterns')
    }
    case 'detach': {
      const site = survey.sets.get(change.set)?.sites.find(({ column }) => column === change.column)
      const placement = site && placements.get(site)
      if (!placement) throw new UserError('That set has changed in the meantime. Choose it again.')
      const signatures = [{ ...signatureOf(site.sounds, survey.languages), detached: true }]
      const postulate = { id: null, signatures, proto: placement.pattern.proto, splits: [] }
      replacements.set(postulate, [postulate])
      return done('Make a pattern of a deviating set')
    }
  }
}

function saysNothing({ proto, splits, signatures }: Postulate): boolean {
  return proto === null && splits.length === 0 && signatures.length === 1 && !signatures[0]!.detached
}

/** `∅`, `-` and `0` mean no sound. Text that the daughters have as one segment, such as `ts`, stays one. */
function readProtoSound({ patterns }: Analysis, typed: string): string {
  const text = typed
    .trim()
    .replace(/^\*\s*/, '')
    .normalize()
  if (['', '∅', '-', '0'].includes(text)) return ''
  for (const { variants, proto } of patterns) {
    const known = [proto, ...variants.flat()].find((sound) => sound?.normalize() === text)
    if (known) return known
  }
  const segments = readTyped(text, text.includes(' '))
  if (segments.length === 0)
    throw new UserError(`“${typed}” has no sound in it. For an inserted sound, type 0.`)
  return segments.join(' ')
}
