import { readFileSync } from 'node:fs'
import type { Part } from '../../src/core/lexicon/dataset.ts'
import { planTrials } from '../../src/main/operations/training/evaluate.ts'
import type { CorpusSet } from '../../src/main/operations/training/corpus.ts'

/** Reads a table of tokens with the columns ID, SPLIT, GLOSS, the proto-language and its daughters. */
export function readSets(path: string): CorpusSet[] {
  const [, ...rows] = readFileSync(path, 'utf8').split('\n').filter(Boolean)
  return rows.map((row, id) => {
    const [code = '', part, gloss = '', proto = '', ...cells] = row.split('\t')
    const reflexes = cells.flatMap((cell, language) =>
      cell ? [{ language, segments: cell.split(' ') }] : [],
    )
    const protoform = proto ? proto.split(' ') : null
    const given = { protoform, gold: protoform, settled: protoform !== null }
    return { id, code, gloss, part: part as Part, reflexes, evidence: { reflexes }, ...given }
  })
}

/** The folds of `urform evaluate --folds 5`, which leave the test sets out. */
export function foldsOf(
  sets: readonly CorpusSet[],
  seed: number,
  labelledFraction = 1,
): ReturnType<typeof planTrials> {
  return planTrials(sets, { on: 'dev', folds: 5, labelledFraction, seed })
}
