import { expect, it } from 'vitest'
import { draftOf } from '../../src/core/correspondences/drafting.ts'
import type { Pattern, Placement } from '../../src/core/correspondences/postulates.ts'
import type { Site } from '../../src/core/correspondences/sites.ts'

/** `assigned` has each column's proto-sound, and `parallels` other sets have just the same columns. */
function draft(alignment: string, assigned: string, parallels = 0): string {
  const rows = alignment.split(' ')
  const placements = new Map<Site, Placement>()
  const sites = [...assigned].map((proto, column): Site => {
    const sounds = rows.map((row) => row[column]!.replace('-', ''))
    const site = {
      set: 0,
      column,
      sounds,
      proto: null,
      boundary: null,
      compared: true,
      preceding: '',
      following: '',
    }
    const others = Array.from({ length: parallels }, (_, at): Site => ({ ...site, set: at + 1 }))
    const pattern = { proto: proto.replace('-', ''), sites: [site, ...others] } as Pattern
    placements.set(site, { pattern, expected: sounds })
    return site
  })
  return draftOf(sites, placements)!.join('')
}

it.each([
  ['hivahiva hiva----', 'hivahiva', 'hiva'],
  ['hivahiva ----hiva', 'hivahiva', 'hiva'],
  ['hivahiva hiv----a', 'hiv-h-va', 'hiva'],
  ['oneone one--- one---', 'oneo-e', 'one'],
  ['oneone oneone one---', 'oneone', 'oneone'],
  ['tata ta--', 'tata', 'tata'],
  ['paraumau -----mau', 'paraumau', 'paraumau'],
  ['paraumau -----mau', 'k-r--mau', 'mau'],
  ['ʔamaʔa ʔamaʔa ʔamaʔa --maŋa --maga', 'k-maŋa', 'maŋa'],
  ['tapute tapu--', 'taput-', 'tapu'],
  ['matuʔa matu-a matu-a', 'matuʔa', 'matuʔa'],
  ['eskala -skala', '-skala', 'skala'],
])('%s, with the patterns %s, is drafted as *%s', (alignment, assigned, expected) => {
  expect(draft(alignment, assigned)).toBe(expected)
})

it('keeps a consonant before an echo vowel, if the others lose it regularly', () => {
  expect(draft('taŋisi taŋi-- taŋi--', 'taŋis-', 3)).toBe('taŋis')
})
