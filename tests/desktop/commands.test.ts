import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commandIds, commands, labelOf, screenCommands } from '../../src/shared/workspace/commands.ts'
import { keysAt } from '../../src/shared/workspace/keys.ts'
import { isWithin, type Place, places } from '../../src/shared/workspace/screens.ts'
import { search } from '../../src/shared/workspace/search.ts'

const screens = globSync(join(import.meta.dirname, '../../src/renderer/**/*.{vue,ts}'))
  .filter((path) => !path.includes('overview'))
  .map((path) => readFileSync(path, 'utf8'))
  .join('\n')

test('every command of a screen is offered by one, and no control names an unknown command', () => {
  const isOffered = (id: string) =>
    [`data-command="${id}"`, `'${id}':`, `id: '${id}'`, `? '${id}'`, `: '${id}'`].some((offer) =>
      screens.includes(offer),
    )
  expect(Object.keys(screenCommands).filter((id) => !isOffered(id) || id in places)).toEqual([])
  const named = [...screens.matchAll(/\sdata-command="([^"]+)"/g)].map(([, id]) => id)
  expect(named.filter((id) => !(id in commands))).toEqual([])
})

test('no key means two commands in one place', () => {
  for (const here of Object.keys(places) as Place[]) {
    const keys = commandIds.flatMap((id) => {
      const { key, place } = commands[id]
      return key && (!place || isWithin(here, place)) ? key : []
    })
    expect(keys, here).toEqual([...new Set(keys)])
  }
})

test('a place lists its own keys, apart from those that work anywhere', () => {
  expect(keysAt('review')).toContainEqual(['A', 'Accept the candidate'])
  expect(keysAt('family.tree')).toContainEqual(['G', 'Group languages under a new node…'])
  expect(keysAt('family.inferred')).toEqual([])
  expect(keysAt(null)).toEqual(
    expect.arrayContaining([
      ['Ctrl+3', 'Review'],
      ['Ctrl+Z', 'Undo'],
    ]),
  )
})

test.each([
  ['review', 'review'],
  ['corespondences', 'correspondences'],
  ['adopt tree', 'tree.adopt'],
  ['tree adopt', 'tree.adopt'],
  ['adoopt the tree', 'tree.adopt'],
  ['auidt protoforms', 'review.audit'],
  ['protosounds', 'correspondences.sounds'],
  ['borrowings', 'correspondences.loans'],
  ['DARK mode', 'dark'],
  ['i want backups', 'backups'],
])('the palette finds “%s”', (typed, id) => {
  const entries = commandIds.map((id) => ({ id, label: labelOf(id), also: commands[id].also ?? '' }))
  expect(search(entries, typed)[0].id).toBe(id)
})

test('a search ignores diacritics, and finds nothing for nonsense', () => {
  const entries = [{ label: 'Work at Proto-Tūkanoan', also: '' }]
  expect(search(entries, 'tukan')).toEqual(entries)
  expect(search(entries, 'qqq')).toEqual([])
})
