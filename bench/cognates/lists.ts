import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ListedForm, Wordlist } from '../../src/core/cognates/wordlist.ts'
import { morphemes } from '../../src/core/phonology/segments.ts'

/** A wordlist with its experts' judgements, by form: a set for the whole word, and one for each morpheme. */
export interface JudgedList {
  name: string
  forms: ListedForm[]
  sets: number[]
  partial: number[][]
  protoforms?: Wordlist['protoforms']
}

export const families = ['austronesian', 'bai', 'chinese', 'indo-european', 'japanese', 'ob-ugrian']

const elsewhere: Record<string, string> = {
  'austroasiatic-58': 'trees/austroasiatic-58',
  'indo-european-42': 'trees/indo-european-42',
  'east-polynesian': 'formats/lingpy/east-polynesian',
  polynesian: 'formats/lingpy/polynesian-aligned_22112018_corrected',
  burmish: 'formats/lingpy/burmish',
}
const protoLanguages = ['ProtoBurmish', 'Polynesian_658']

/**
 * Reads the attested forms of a list, less any whose partial judgements do not match their morphemes. Sets are
 * numbered anew within each concept.
 */
export function readList(folder: string, name: string): JudgedList {
  const [header = [], ...rows] = readFileSync(
    join(folder, `${elsewhere[name] ?? `wordlists/${name}`}.tsv`),
    'utf8',
  )
    .split(/\r?\n/)
    .filter((line) => line.trim() && !line.startsWith('#'))
    .map((line) => line.split('\t'))
  const numbers = new Map<string, number>()
  const numbered = (key: string): number => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1
  const list: JudgedList = { name, forms: [], sets: [], partial: [] }
  const protoforms: { key: string; segments: string[] }[] = []
  for (const row of rows) {
    const cell = (column: string): string => row[header.indexOf(column)]?.trim() ?? ''
    const concept = cell('CONCEPT')
    const segments = (cell('TOKENS') || cell('SEGMENTS')).split(/ +/).filter(Boolean)
    const ids = cell('COGIDS').split(/ +/).filter(Boolean)
    const isProto = protoLanguages.includes(cell('DOCULECT'))
    if (isProto) protoforms.push({ key: `${concept}\t${cell('COGID')}`, segments })
    if (isProto || morphemes(segments).length === 0) continue
    if (header.includes('COGIDS') && ids.length !== morphemes(segments).length) continue
    list.forms.push({
      id: list.forms.length,
      language: numbered(cell('DOCULECT')),
      concept,
      segments,
      loan: false,
    })
    list.sets.push(numbered(`${concept}\t${cell('COGID')}`))
    list.partial.push(ids.map((id) => numbered(`${concept}\t\t${id}`)))
  }
  return {
    ...list,
    protoforms: protoforms.map(({ key, segments }) => ({ set: numbered(key), segments, derived: {} })),
  }
}

export function conceptsOf({ forms }: JudgedList): string[] {
  return [...new Set(forms.map(({ concept }) => concept))]
}

/** The list with the experts' sets for the concepts that are `judged`, and no others. */
export function wordlistOf({ forms, sets }: JudgedList, judged: ReadonlySet<string> = new Set()): Wordlist {
  const judgements = forms
    .filter(({ concept }) => judged.has(concept))
    .map(({ id }) => ({ form: id, set: sets[id]!, spans: null, doubtful: false }))
  return { forms, judgements, refusals: [], protoforms: [], parents: {} }
}
