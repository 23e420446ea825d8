import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ancestor } from '../../src/core/alignment/sets.ts'
import type { HeldForm, HeldSet, News } from '../../src/core/finds/holdings.ts'
import type { Word } from '../../src/core/lexicon/cognates.ts'
import { Random } from '../../src/core/math/random.ts'
import { readSets } from '../support/tables.ts'

export interface Row {
  gloss: string
  protoform: Word | null
  reflexes: { language: number; segments: Word }[]
}

/** A project, and the set that each form in no set was taken from. */
export interface Trial {
  news: Required<News>
  answers: Map<HeldForm, number>
}

export function tableRows(data: string, family: string): Row[] {
  return readSets(join(data, 'benchmarks', `${family}.tsv`)).map(({ gloss, protoform, reflexes }) => ({
    gloss,
    protoform,
    reflexes: reflexes.map(({ language, segments }) => ({ language: language + 1, segments })),
  }))
}

/** The cells ID, DOCULECT, CONCEPT, TOKENS and COGID of each form. */
export function listCells(data: string, path: string): string[][] {
  const [, ...lines] = readFileSync(join(data, `${path}.tsv`), 'utf8').split('\n')
  return lines.filter(Boolean).map((line) => line.split('\t'))
}

/** The sets of a wordlist that have two languages, with each one's first form. */
export function listRows(data: string, family: string): Row[] {
  const cells = listCells(data, `wordlists/${family}`)
  const languages = [...new Set(cells.map((row) => row[1]))]
  return [...Map.groupBy(cells, (row) => row[4]).values()]
    .map((rows) => ({
      gloss: rows[0]![2]!,
      protoform: null,
      reflexes: [...Map.groupBy(rows, (row) => row[1])].map(([name, [first]]) => ({
        language: languages.indexOf(name) + 1,
        segments: first![3]!.split(' '),
      })),
    }))
    .filter(({ reflexes }) => reflexes.length > 1)
}

export function formOf(id: number, language: number, segments: Word, gloss = ''): HeldForm {
  return { id, language, segments, text: segments.join(''), gloss, loan: false }
}

/** Takes one daughter's form, without a gloss, out of every second set. With `takes` 0 it takes none. */
export function trialOf(rows: readonly Row[], { withProtoforms = true, takes = 1, seed = 1 } = {}): Trial {
  const random = new Random(seed)
  const forms: HeldForm[] = []
  const answers = new Map<HeldForm, number>()
  const sets = rows.map(({ gloss, protoform, reflexes }, at): HeldSet => {
    const own = reflexes.map(({ language, segments }, place) =>
      formOf(forms.length + place + 1, language, segments),
    )
    forms.push(...own)
    if (takes > 0 && at % 2 === 0 && own.length > 1)
      answers.set(own.splice(random.int(own.length), 1)[0]!, at + 1)
    const word = { regular: true, kept: null }
    return {
      ...{ set: at + 1, code: String(at + 1), gloss },
      daughters: own.map(({ id, language, segments }) => ({ ...word, member: id, language, segments })),
      protoform:
        withProtoforms && protoform ? { ...word, member: 0, language: ancestor, segments: protoform } : null,
      forms: own.map((form) => ({ ...form, member: form.id })),
    }
  })
  return { news: { forms, sets, gone: [], refusals: [] }, answers }
}
