import { UserError } from '../../../core/errors.ts'
import type { CognateMatrix } from '../../../core/family/inference/matrix.ts'
import { someOf } from '../../../core/family/placement.ts'
import type { NexusChoice } from '../../../shared/export/formats.ts'
import type { Formatted } from '../format.ts'
import { quotedName } from './newick.ts'

export const nexusStart = '#NEXUS\n[Written by Urform.'

/** Distinct labels of ASCII letters, digits and underscores, as like the names as those allow. MrBayes takes no others. */
function plainLabels(names: readonly string[], kind: string): string[] {
  const taken = new Set<string>()
  return names.map((name, index) => {
    const letters = name
      .normalize('NFKD')
      .replace(/[\p{M}'’ʼʻ]/gu, '')
      .replace(/\W+/g, '_')
      .replace(/^_+/, '')
      .slice(0, 60)
    let label = /^[a-z]/i.test(letters) ? letters : `${kind}_${letters || index + 1}`
    while (taken.has(label.toLowerCase())) label += `_${index + 1}`
    taken.add(label.toLowerCase())
    return label
  })
}

/** A binary matrix with a column for each set, in the order of the concepts (Maddison, Swofford & Maddison 1997). */
export function formatNexus(matrix: CognateMatrix, { exactNames, absentAsZero }: NexusChoice): Formatted {
  const { languages, sharesConcepts, loans } = matrix
  const concepts = [...Map.groupBy(matrix.sets, ({ concept }) => concept)]
  const sets = concepts.flatMap(([, group]) => group)
  if (sets.length === 0)
    throw new UserError('There is no matrix to write: no attested language has a word in a cognate set.')
  const labels = exactNames ? languages.map(quotedName) : plainLabels(languages, 'Language')
  const respelled = [...languages.keys()].filter(
    (index) => !exactNames && labels[index] !== languages[index]!.replaceAll(' ', '_'),
  )
  const inFull = (index: number): string =>
    `  ${labels[index]} = ${languages[index]!.replaceAll('[', '(').replaceAll(']', ')')}`
  const width = Math.max(...labels.map(({ length }) => length))
  const row = (language: number): string =>
    sets.map(({ states }) => (absentAsZero && states[language] === '?' ? '0' : states[language])).join('')
  const characters = plainLabels(
    sets.map(({ concept, code }) => `${concept} ${code}`),
    'Set',
  )
  const charsets = plainLabels(
    concepts.map(([concept]) => `concept ${concept}`),
    'Concept',
  )
  let end = 0
  const block = (name: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', `BEGIN ${name};`, ...lines.map((line) => `  ${line}`), 'END;'] : []
  const lines = [
    `${nexusStart} 1: a word in this cognate set. ${absentAsZero ? '0: none.' : '0: another word for the concept. ?: no word recorded.'}]`,
    // MrBayes bears letters beyond ASCII only in a comment, and even there misses a "]" on the same line.
    ...(respelled.length > 0 ? ['[The names in full:', ...respelled.map(inFull), ']'] : []),
    ...block('DATA', [
      `DIMENSIONS NTAX=${languages.length} NCHAR=${sets.length};`,
      'FORMAT DATATYPE=STANDARD SYMBOLS="01" MISSING=? GAP=-;',
      'MATRIX',
      ...labels.map((label, language) => `${label.padEnd(width)}  ${row(language)}`),
      ';',
    ]),
    ...block(
      'ASSUMPTIONS',
      sharesConcepts
        ? concepts.map(
            ([, { length }], index) => `CHARSET ${charsets[index]} = ${end + 1}-${(end += length)};`,
          )
        : [],
    ),
    ...block(
      'NOTES',
      characters.map((label, index) => `TEXT CHARACTER=${index + 1} TEXT=${label};`),
    ),
  ]
  const omitted = [
    respelled.length > 0 &&
      `MrBayes takes only plain names, so these were respelled, and stand in full at the top of the file: ${someOf(respelled.map((index) => `${languages[index]} as ${labels[index]}`))}.`,
    loans > 0 && `Loans count as other words, and not as cognates (${loans.toLocaleString('en')}).`,
    !sharesConcepts &&
      !absentAsZero &&
      'Few of the sets share a concept, so nearly every absence is ?, and the matrix says little about the tree. You can have absences written as 0, but that takes a gap in the sources for a loss.',
  ].filter((remark) => remark !== false)
  return { content: `${lines.join('\n')}\n`, omitted }
}
