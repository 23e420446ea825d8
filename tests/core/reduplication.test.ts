import { expect, it } from 'vitest'
import { reduplicatedSites } from '../../src/core/correspondences/reduplication.ts'
import type { Site } from '../../src/core/correspondences/sites.ts'

it.each([
  ['hivahiva hiva----', 'hiva'],
  ['hivahiva ----hiva', 'hiva'],
  ['hivahiva hiv----a', 'hiva'],
  ['oneone one--- one---', 'one'],
  ['oneone oneone one---', 'oneone'],
  ['paraumau -----mau', 'paraumau'],
  ['tata ta--', 'tata'],
])('a draft from %s reads the columns of %s', (alignment, kept) => {
  const rows = alignment.split(' ')
  const sites = [...rows[0]!].map((_, column): Site => {
    const sounds = rows.map((row) => row[column]!.replace('-', ''))
    return {
      set: 1,
      column,
      sounds,
      proto: null,
      boundary: null,
      compared: true,
      preceding: '',
      following: '',
    }
  })
  const copies = reduplicatedSites(sites)
  expect(sites.flatMap((site) => (copies.has(site) ? [] : site.sounds[0])).join('')).toBe(kept)
})
