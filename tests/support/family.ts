import { Random } from '../../src/core/math/random.ts'

/** An invented family with regular sound changes, small enough to learn in seconds. */
const changes: Record<string, Record<string, string>> = {
  North: { p: 'f', t: 's', a: 'o' },
  South: { k: 'h', i: 'e', m: 'n' },
  West: { p: 'b', t: 'd', u: 'y' },
}

export interface ToySet {
  id: string
  gloss: string
  proto: string[]
  reflexes: string[][]
}

export function toySets(count: number): ToySet[] {
  const syllables = [...'ptkm'].flatMap((consonant) => [...'aiu'].map((vowel) => [consonant, vowel]))
  const words = new Random(7).shuffled(
    syllables.flatMap((first) => syllables.map((last) => [...first, ...last])),
  )
  return words.slice(0, count).map((proto, index) => ({
    id: `s${index + 1}`,
    gloss: `meaning ${index + 1}`,
    proto,
    reflexes: Object.values(changes).map((rules) => proto.map((sound) => rules[sound] ?? sound)),
  }))
}

/** A wide TSV of raw forms. `part` adds a SPLIT column; `blank` says which protoforms to leave out. */
export function toyTable(
  count: number,
  { part, blank }: { part?: (index: number) => string; blank?: (index: number) => boolean } = {},
): string {
  const header = ['ID', ...(part ? ['SPLIT'] : []), 'Gloss', 'Proto', ...Object.keys(changes)]
  const rows = toySets(count).map(({ id, gloss, proto, reflexes }, index) => [
    id,
    ...(part ? [part(index)] : []),
    gloss,
    blank?.(index) ? '' : proto.join(''),
    ...reflexes.map((reflex) => reflex.join('')),
  ])
  return [header, ...rows].map((row) => `${row.join('\t')}\n`).join('')
}
