import { expect, test } from 'vitest'
import { inventory } from '../../src/main/project/queries/forms.ts'
import { lexiconPage } from '../../src/main/project/queries/lexicon.ts'
import { prepareSearch } from '../../src/main/project/queries/search.ts'
import type { Argument } from '../../src/shared/contract.ts'
import { pageQuery } from '../../src/shared/lexicon/contract.ts'
import { lexiconOf } from './edits-fixture.ts'

const { project, query, edit } = await lexiconOf(
  [
    'Hand | *tan | tʰa\u0303 | t͡sa',
    'foot | *ata; *atu | ata | t\u00E3',
    'eye | | sat | ma ta',
    '100% | | | bi',
  ],
  ({ forms, sets }) => {
    forms[9]!.segments = ['b', 'í/i']
    sets[1]!.note = 'see Müller'
  },
)
await edit({ kind: 'changeForm', form: 2, loan: true, source: 'Wordlist 2: 14' })
await edit({ kind: 'changeMember', member: 9, doubtful: true })
await edit({ kind: 'changeMember', member: 10, exception: 'nursery word' })

test.each<[Argument<'lexicon.query'>, number[]]>([
  [{ search: 'ta', language: 2 }, [1, 2]],
  [{ search: 'tsa' }, [1]],
  [{ search: 'hand' }, [1]],
  [{ search: 'muller' }, [2]],
  [{ search: 'wordlist' }, [1]],
  [{ search: '%' }, [4]],
  [{ search: 'ʰ' }, [1]],
  [{ search: '\u0303' }, [1, 2]],
  [{ search: 'hand', language: 2 }, []],
  [{ search: 'ta', match: 'exact', language: 2 }, [2]],
  [{ search: '\u00E3', match: 'exact' }, [1, 2]],
  [{ search: 'muller', match: 'exact' }, []],
  [{ search: 't', match: 'segments', language: 2 }, [2, 3]],
  [{ search: 'ta', match: 'segments' }, [1, 2, 3]],
  [{ search: '#ta', match: 'segments' }, [1, 3]],
  [{ search: 'a t#', match: 'segments' }, [3]],
  [{ search: 'i', match: 'segments' }, [4]],
  [{ search: '(', match: 'segments' }, []],
  [{ show: 'withProtoform' }, [1, 2]],
  [{ show: 'withoutProtoform', search: 'ta' }, [3]],
  [{ show: 'withRivals' }, [2]],
  [{ show: 'withComparison' }, [1, 2, 3]],
  [{ show: 'withLoan' }, [1]],
  [{ show: 'withDoubt' }, [3]],
  [{ show: 'withException' }, [4]],
  [{ show: 'withNote' }, [2]],
  [{ sort: { column: 'gloss', descending: false } }, [4, 3, 2, 1]],
  [{ sort: { column: 1, descending: false } }, [2, 1, 3, 4]],
  [{ sort: { column: 2, descending: true } }, [1, 3, 2, 4]],
])('%j finds the sets %j', async (asked, expected) => {
  expect(await query(asked)).toEqual(expected)
})

test('an inventory counts every occurrence, and its examples lead to their sets', async () => {
  const sounds = await project.read((sql) => inventory(sql, 2))
  expect(sounds.map(({ segment, count }) => `${segment} ${count}`)).toEqual([
    'a 3',
    't 2',
    'tʰ 1',
    '\u00E3 1',
    's 1',
  ])
  expect(sounds[0]?.examples).toMatchObject([
    { text: 'ata', gloss: 'foot', set: 2 },
    { text: 'sat', gloss: 'eye', set: 3 },
  ])
})

test('a search sees every edit, and its undo', async () => {
  const { project, query, edit } = await lexiconOf(['one | | ta |', 'two | | ku |'])
  await prepareSearch(project)
  const changes: [Argument<'lexicon.edit'>, string, number[]][] = [
    [{ kind: 'setCells', cells: [{ set: 1, column: 2, text: 'mi' }] }, 'mi', [1]],
    [{ kind: 'changeForm', form: 2, note: 'archaic' }, 'archaic', [2]],
    [{ kind: 'moveMembers', members: [2], to: 1 }, 'ku', [1]],
    [{ kind: 'removeLanguage', language: 2 }, 'ku', []],
    [{ kind: 'addSet', gloss: 'three' }, 'three', [3]],
    [{ kind: 'mergeSets', into: 2, sets: [1] }, 'one', [2]],
  ]
  for (const [change, search, expected] of changes) {
    const before = await query({ search })
    await edit(change)
    expect(await query({ search })).toEqual(expected)
    await project.undo()
    expect(await query({ search })).toEqual(before)
  }
})

test('a page has the rows in view and the kept set, and the ids only when they are news', async () => {
  const page = (digest: string) =>
    project.read((sql) =>
      lexiconPage(sql, project.node, pageQuery.parse({ query: {}, digest, first: 9, count: 2, kept: 1 })),
    )
  const { ids = [], sets, digest } = await page('')
  expect([...ids]).toEqual([1, 2, 3, 4])
  expect(sets.map(({ id }) => id)).toEqual([3, 4, 1])
  expect(await page(digest)).toEqual({ digest, sets })
})
