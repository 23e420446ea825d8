import { describe, expect, it } from 'vitest'
import { compare } from '../../src/core/lab/comparison.ts'
import type { Run } from '../../src/core/lab/results.ts'
import { remarkOn, rowTitle, sectionTitle } from '../../src/core/lab/wording.ts'
import { formatComparisonLatex, formatComparisonTsv } from '../../src/main/formats/comparison-table.ts'
import { loadFeatureTable } from '../../src/main/feature-table.ts'
import { runOf, runsOf, setResult } from './results.ts'

const features = loadFeatureTable()
const plain = runsOf('plain', [4, 5, 6, 7, 8])
const reranked = runsOf('reranked', [14, 15, 16, 17, 18], 6)
const rowsOf = async (runs: Run[], baseline?: string) => compare(runs, features, baseline).sections[0]!.rows

describe('the comparison table', async () => {
  const comparison = compare([...plain, ...reranked], features, 'plain')
  const [baseline, system, ablation] = comparison.sections[0]!.rows

  it('has reconstruction, all reflexes and each language', () => {
    expect(
      comparison.sections.map((section) => [sectionTitle(section), section.rows[0]!.cells[0]!.mean]),
    ).toEqual([
      ['Reconstruction', expect.closeTo(0.3)],
      ['Reflex prediction: all languages', expect.closeTo(0.65)],
      ['Reflex prediction: Upper', expect.closeTo(0.3)],
      ['Reflex prediction: Lower', 1],
    ])
  })

  it('gives means, deviations and verdicts', () => {
    expect(baseline).toMatchObject({ runs: 5, count: 20, untested: 'baseline', paired: null })
    const [acc, ted, , , , cov5] = system!.cells
    expect(acc).toMatchObject({
      mean: expect.closeTo(0.8),
      deviation: expect.closeTo(0.07906, 5),
      test: { verdict: 'better' },
    })
    expect(ted).toMatchObject({ mean: expect.closeTo(0.2), test: { verdict: 'better' } })
    expect(cov5).toMatchObject({ mean: 1, deviation: 0, test: { verdict: 'unclear' } })
  })

  it('tests the beam against its own reranking, not against the baseline', () => {
    expect(ablation).toMatchObject({ group: 'reranked', ablation: true })
    expect(ablation!.cells[0]).toMatchObject({ mean: expect.closeTo(0.5), test: { verdict: 'worse' } })
  })

  it('correlates reflex prediction with reranked reconstruction', () => {
    expect(comparison.correlations).toMatchObject([{ group: 'reranked', runs: 5 }])
    expect(comparison.correlations[0]!.coefficients[0]).toBeCloseTo(1)
  })

  it('tests set by set where runs are too few', async () => {
    const [, row] = await rowsOf([runOf('plain', 1, 4), runOf('other', 1, 14)], 'plain')
    expect(row!.cells[0]).toMatchObject({ deviation: null, test: null })
    expect(remarkOn(row!)).toBe(
      'Too few runs to tell (5 a side are enough). Set by set, the first run beats the baseline on 10 and loses on 0: better (p = 0.0020).',
    )
  })

  it('does not take runs that ignore the seed for evidence', async () => {
    const [, row] = await rowsOf(
      [...runsOf('plain', [4, 4, 4, 4, 4]), ...runsOf('other', [5, 5, 5, 5, 5])],
      'plain',
    )
    expect(row).toMatchObject({ untested: 'no-spread', paired: { wins: 1, losses: 0, verdict: 'unclear' } })
  })

  it('counts a repeated run once', async () => {
    expect((await rowsOf([...plain, ...plain]))[0]!.runs).toBe(5)
  })

  it.each([
    ['other-data', { dataHash: 'def' }],
    ['other-split', { split: 'dev' }],
    ['other-sets', { sets: plain[0]!.sets.slice(1) }],
  ])('refuses to test across %s', async (untested, changes) => {
    const [, row] = await rowsOf([...plain, ...runsOf('other', [14, 15, 16, 17, 18], 0, changes)], 'plain')
    expect(row).toMatchObject({ untested, paired: null })
    expect(new Set(row!.cells.map(({ test }) => test))).toEqual(new Set([null]))
  })

  it('keeps a group’s splits apart and tests each on its own', async () => {
    const dev = { split: 'dev' }
    const both = compare(
      [...plain, runOf('plain', 1, 19, 0, dev), runOf('other', 1, 9, 0, dev)],
      features,
      'plain',
    )
    const { rows } = both.sections[0]!
    expect(rows.map((row) => rowTitle(row, both))).toEqual(['plain (test)', 'plain (dev)', 'other (dev)'])
    expect(rows[2]!.paired).toMatchObject({ wins: 0, losses: 10, verdict: 'worse' })
  })

  it('pools the folds of a seed, and leaves out a seed with folds to go', async () => {
    const folds = plain.slice(0, 3).flatMap((run) => [
      { ...run, fold: 1, sets: run.sets.slice(0, 5) },
      { ...run, fold: 2, sets: run.sets.slice(5) },
    ])
    const { sections, notes } = compare(folds.slice(0, 5), features)
    expect(sections[0]!.rows[0]).toMatchObject({ runs: 2, count: 20 })
    expect(sections[0]!.rows[0]!.cells[0]!.mean).toBeCloseTo(0.225)
    expect(notes).toEqual([expect.stringContaining('plain: 1 seed is left out')])
  })

  it('accepts any variant of a reflex, and passes over those not predicted', async () => {
    const sets = [
      setResult(
        1,
        'pa',
        [],
        [
          [1, 'fa', 'ha'],
          [1, 'ha', 'ha'],
          [2, 'ba', null],
        ],
      ),
    ]
    const { sections } = compare([runOf('plain', 1, 0, 0, { sets })], features)
    expect(sections.map(({ language, rows }) => [language, rows[0]!.count, rows[0]!.cells[0]!.mean])).toEqual(
      [
        [null, 1, 0],
        [null, 1, 1],
        ['Upper', 1, 1],
      ],
    )
  })

  it('is empty without runs, and names a baseline that is missing', () => {
    expect(compare([], features).sections).toEqual([])
    expect(() => compare(plain, features, 'gone')).toThrow('no finished run of “gone”')
  })
})

describe('exports', async () => {
  const odd = String.raw`=1+1 50% a_b & \x{y}`
  const comparison = compare([...plain, ...runsOf(odd, [14, 15, 16, 17, 18], 6)], features, 'plain')

  it('writes TSV that a spreadsheet does not run', () => {
    const [header, ...lines] = formatComparisonTsv(comparison)
      .trimEnd()
      .split('\n')
      .map((line) => line.split('\t'))
    const column = (name: string) => lines.slice(0, 3).map((line) => line[header!.indexOf(name)])
    expect(lines).toHaveLength(9)
    expect(column('System')).toEqual(['plain', `'${odd}`, `'${odd}`])
    expect(column('ACC')).toEqual(['0.300000', '0.800000', '0.500000'])
    expect(column('ACC verdict')).toEqual(['', 'better', 'worse'])
    expect(column('Tested against')).toEqual(['', 'plain', `'${odd}`])
    expect(lines.flat().filter((cell) => /^[=+\-@]/.test(cell))).toEqual([])
  })

  it('writes LaTeX with names as text', () => {
    expect(formatComparisonLatex(comparison)).toContain(
      String.raw`=1+1 50\% a\_b \& \textbackslash{}x\{y\} & 5 & \begin{tabular}[t]{@{}r@{}}80.00\rlap{$^{+}$}\\[-3pt]{\tiny$\pm$7.91}`,
    )
  })
})
