import { describe, expect, it } from 'vitest'
import { readCell } from '../../src/core/lexicon/cell.ts'
import { content, read, roundTrip, tsv } from './support.ts'

describe('marks in a wide table', () => {
  it.each([
    ['ka {loan}; ko', [{ text: 'ka', loan: true }, { text: 'ko' }]],
    ['ka{ Doubtful; LOAN }', [{ text: 'ka', doubtful: true, loan: true }]],
    ['ka (pl.) {exception}', [{ text: 'ka', note: 'pl.', exception: '' }]],
    ['ka {loan} (pl.)', [{ text: 'ka', note: 'pl.', loan: true }]],
    ['ka {loan, exception: taboo; see 3: b}', [{ text: 'ka', loan: true, exception: 'taboo; see 3: b' }]],
    ['ka (loan)', [{ text: 'ka', note: 'loan' }]],
    ['ka (not {loan})', [{ text: 'ka', note: 'not {loan}' }]],
    ['ka?', [{ text: 'ka', doubtful: true }]],
    ['*{t,d}a', [{ text: '*{t,d}a' }]],
    ['⟨ka {loan}⟩', [{ text: 'ka {loan}', isLiteral: true }]],
  ])('are read from %s', (cell, entries) => expect(readCell(cell).entries).toEqual(entries))

  it('are reported when misspelt', async () => {
    const { notices } = await read(tsv('Gloss|Aa|Bb', 'hand|lima {laon}|rima'))
    expect(notices[0]!.message).toContain('The marks are doubtful, loan and exception')
  })

  it.each(['tsv', 'csv', 'xlsx'] as const)('come back from %s', async (format) => {
    const { dataset } = await read(
      tsv('ID|Gloss|Aa|Bb', '1|hand|l i m a {doubtful}; n i m a {exception}|rima (old) {loan}'),
    )
    expect(dataset.sets[0]!.members).toEqual([
      { form: 0, doubtful: true },
      { form: 1, exception: '' },
      { form: 2 },
    ])
    expect(dataset.forms[2]).toMatchObject({ segments: [...'rima'], loan: true })
    expect(content((await roundTrip(dataset, format)).dataset)).toEqual(content(dataset))
  })

  it('outlast a reason that does not fit in braces', async () => {
    const { dataset } = await read(tsv('Gloss|Aa|Bb', 'hand|lima|rima'))
    dataset.sets[0]!.members[0]!.exception = 'a } b'
    const back = await roundTrip(dataset, 'tsv')
    expect(back.dataset.sets[0]!.members[0]).toEqual({ form: 0, exception: '' })
    expect(back.omitted).toEqual([
      'This format leaves out reasons for exceptions that do not fit in braces (1).',
    ])
  })
})
