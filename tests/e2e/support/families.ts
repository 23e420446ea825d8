// Small model-written families with the shapes of three published data sets.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readPasted } from '../../../src/main/formats/read.ts'
import { writeDataset } from '../../support/writing.ts'
import { toySets, toyTable } from '../../support/family.ts'

export interface Family {
  source: string
  proto: string
}

function wordlist(folder: string, rows: (string | number)[][], ending = ''): Family {
  mkdirSync(folder, { recursive: true })
  const lines = rows.map((row, id) => `${[id || 'ID', ...row].join('\t')}\n`)
  writeFileSync(join(folder, 'wordlist.tsv'), lines.join('') + ending)
  return { source: join(folder, 'wordlist.tsv'), proto: 'Proto' }
}

export async function cldfFamily(folder: string): Promise<Family> {
  mkdirSync(folder, { recursive: true })
  await writeDataset(
    (await readPasted(toyTable(36), { proto: 'Proto' })).dataset,
    join(folder, 'cldf'),
    'cldf',
  )
  return { source: join(folder, 'cldf'), proto: 'Proto' }
}

/** Tones, compounds with partial cognates, a tone written in two ways, and one protoform with a slip. */
export function tonalFamily(folder: string): Family {
  const sets = toySets(36)
  const rows = sets.flatMap(({ gloss, proto, reflexes }, set) => {
    const word = (index: number, language: number) =>
      [...sets[index].reflexes[language], index % 2 ? '⁵⁵' : '³¹'].join(' ')
    const daughters = reflexes.map((_, language) =>
      language === 0 && set % 9 === 1
        ? ['North', gloss, `${word(set, 0)} + ${word(0, 0)}`, `${set + 1} 1`]
        : [
            ['North', 'South', 'West'][language],
            gloss,
            word(set, language).replace('⁵⁵', set === 5 ? '⁵⁵⁵' : '⁵⁵'),
            set + 1,
          ],
    )
    const written = set === 20 ? proto.toReversed() : proto
    return [
      ...(set < 32 ? [['Proto', gloss, [...written, set % 2 ? '²' : '¹'].join(' '), set + 1]] : []),
      ...daughters,
    ]
  })
  return wordlist(folder, [['DOCULECT', 'CONCEPT', 'TOKENS', 'COGIDS'], ...rows])
}

/** As EDICTOR saves it: 31 languages, alignments, and its settings at the end. */
export function wideFamily(folder: string): Family {
  const rows = toySets(73).flatMap(({ gloss, proto, reflexes }, set) =>
    [
      ...(set > 50 ? [['Proto', proto] as const] : []),
      ...Array.from(
        { length: 30 },
        (_, language) => [`Island_${language + 1}`, reflexes[language % 3]] as const,
      ).filter((_, language) => (language + set) % 4 === 0),
    ].map(([language, word]) => [language, gloss, word.join(''), word.join(' '), set + 1, word.join(' ')]),
  )
  return wordlist(
    folder,
    [['DOCULECT', 'CONCEPT', 'FORM', 'SEGMENTS', 'COGID', 'ALIGNMENT'], ...rows],
    '#@navbar=true\n#@preview=10\n',
  )
}
