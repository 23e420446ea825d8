import type { Bundle } from './articulation.ts'
import { featureNamed, impliedBy, isClassName } from './classes.ts'
import { Fault, type Token } from './tokens.ts'

/** What a pair of square brackets asks of a sound. */
export interface Brackets {
  names: string[]
  bundle: Bundle
  isStressed?: boolean
}

const stresses = new Map(
  Object.entries({
    stressed: true,
    '+stress': true,
    '+stressed': true,
    unstressed: false,
    '-stress': false,
    '-stressed': false,
  }),
)

export function readBrackets(at: Token): Brackets {
  const names: string[] = []
  const bundle: [string, number][] = []
  const stress = new Set<boolean>()
  for (const [, written, word = ''] of at.text.matchAll(/([+\-−–]?)\s*([^\s,+\-−–]+)/gu)) {
    const sign = written && (written === '+' ? '+' : '-')
    const feature = featureNamed(word.toLowerCase())
    if (stresses.has(sign + word)) stress.add(stresses.get(sign + word)!)
    else if (sign && feature) bundle.push([feature, sign === '+' ? 1 : -1])
    else if (sign && word === 'front') bundle.push(['back', sign === '+' ? -1 : 1])
    else if (sign) throw new Fault(at, `“${word}” is not a feature that Urform knows, such as voice or high.`)
    else if (isClassName(word)) names.push(word)
    else if (feature || word === 'stress')
      throw new Fault(at, `A feature needs a sign: [+${word}] or [-${word}].`)
    else {
      const advice = /stress/.test(at.text)
        ? 'The stress of a sound follows it, as in e[+stress].'
        : 'Sounds are listed in braces, as in {i, e}.'
      throw new Fault(at, `“${word}” is no class or feature. ${advice}`)
    }
  }
  if (names.length + bundle.length + stress.size === 0)
    throw new Fault(at, 'These brackets are empty. Features are written as in [+voice].')
  const required = [...impliedBy(names), ...bundle]
  const values = new Map(required)
  const kinds = new Set(names.filter((name) => ['V', 'C', 'tone'].includes(name)))
  if (stress.size > 1 || kinds.size > 1 || required.some(([feature, value]) => values.get(feature) !== value))
    throw new Fault(
      at,
      'No sound is all of these at once. For one or the other, write a set, as in {[stop], [fricative]}.',
    )
  return { names, bundle, isStressed: [...stress][0] }
}
