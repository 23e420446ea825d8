import { describe, unmarked, vowel } from '../../../core/comparative/sounds.ts'
import { tally } from '../../../core/correspondences/tally.ts'
import { counted } from '../../../core/counted.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { positedPart } from '../../../core/lexicon/evidence.ts'
import { optionsOf } from '../../../core/phonology/alternatives.ts'
import { soundsOf } from '../../../core/phonology/inventory.ts'
import { kindOf } from '../../../core/phonology/ipa.ts'
import { byPhoneticOrder } from '../../../core/phonology/order.ts'
import { starred } from '../../../core/phonology/segments.ts'
import { soundOf, writesGlideAsY } from '../../../core/phonology/sound-classes.ts'
import { write } from '../../../core/profiles/orthography.ts'
import type { Book } from './book.ts'
import type { Block, Table } from './document.ts'
import type { Chapter, Part } from './parts.ts'

/** The rows and columns are those of `describe`. */
const charts = {
  consonants: {
    rows: ['Stops', 'Affricates', 'Fricatives', 'Nasals', 'Liquids', 'Glides'],
    columns: [
      'Labial',
      'Dental, alveolar',
      'Postalveolar, retroflex',
      'Palatal',
      'Velar',
      'Uvular',
      'Laryngeal',
    ],
  },
  vowels: { rows: ['High', 'Mid', 'Low'], columns: ['Front', 'Central', 'Back'] },
}

/** Fewer protoforms than this show too little of a subgroup's inventory. */
const leastProtoforms = 50

interface Placed {
  /** Starred, and in parentheses if one protoform alone has it. */
  text: string
  chart: keyof typeof charts
  place: { row: number; column: number } | 'Diphthongs' | 'Tones' | 'Not placed'
}

/** The sounds of the protoforms that are printed, for the book's node and for each node below it. */
export function inventoryChapter(book: Book): Chapter {
  const { entries, relations, dataset } = book
  const protoforms = Map.groupBy(
    entries
      .flatMap(({ protoform, lower }) => [protoform ?? [], lower].flat())
      .filter(({ form }) => !form.loan),
    ({ form }) => form.language,
  )
  const parts = [dataset.target ?? [], relations.descendants].flat().flatMap((node): Part[] => {
    const cited = protoforms.get(node) ?? []
    if (cited.length < (node === dataset.target ? 1 : leastProtoforms)) return []
    const name = book.nameOf(node)
    const words = cited.map((each) => soundsOf(positedPart(each.form, each).flatMap(optionsOf).flat()))
    return [...Map.groupBy(placed(book, name, words), ({ chart }) => chart)].map(([chart, sounds]) => {
      const title = `The ${chart} of ${name}`
      const blocks = (): Block[] =>
        chartOf(chart, sounds, `${title}, in ${counted(cited.length, 'protoform')}`)
      return { id: `inventory:${name}:${chart}`, title, blocks }
    })
  })
  const preface =
    'The charts have the sounds of the protoforms in this book, each placed by the phonetic value of its symbol. A sound in parentheses is in one protoform only.'
  return { section: 'inventories', title: 'Reconstructed sounds', preface, parts }
}

function placed(book: Book, language: string, words: readonly Word[]): Placed[] {
  const yIsGlide = writesGlideAsY(words)
  const sounds = tally(words.flatMap((word) => [...new Set(word)]))
    .filter(([sound]) => soundOf(sound).kind !== 'other' && sound !== '?')
    .sort(([one], [other]) => byPhoneticOrder(one, other))
    .map(([sound, count]): Placed => {
      const spelling = starred(write([sound], book.sounds?.orthographies.get(language)))
      const text = count > 1 ? spelling : `(${spelling})`
      if (kindOf(sound) === 'tone') return { text, chart: 'vowels', place: 'Tones' }
      const { plain } = unmarked(sound)
      const { kind, chart } = describe(kindOf(plain) === 'other' ? 'ʔ' : plain, yIsGlide)
      if (kind === vowel && soundOf(plain).letters.length > 1)
        return { text, chart: 'vowels', place: 'Diphthongs' }
      const place = chart ? { row: chart[0], column: chart[1] } : 'Not placed'
      return { text, chart: kind === vowel ? 'vowels' : 'consonants', place }
    })
  return sounds.sort((one, other) => Number(one.chart === 'vowels') - Number(other.chart === 'vowels'))
}

function chartOf(chart: keyof typeof charts, sounds: readonly Placed[], caption: string): Block[] {
  const { rows, columns } = charts[chart]
  const at = (row?: number, column?: number): string[] =>
    sounds.flatMap(({ text, place }) =>
      typeof place !== 'string' &&
      (row ?? place.row) === place.row &&
      (column ?? place.column) === place.column
        ? text
        : [],
    )
  const filled = [...columns.keys()].filter((column) => at(undefined, column).length > 0)
  const table: Table = {
    kind: 'table',
    caption: [caption],
    header: [[''], ...filled.map((column) => [columns[column]!])],
    rows: [...rows.keys()]
      .filter((row) => at(row).length > 0)
      .map((row) => [[rows[row]!], ...filled.map((column) => [at(row, column).join(' ')])]),
  }
  const others = Map.groupBy(sounds, ({ place }) => (typeof place === 'string' ? place : ''))
  const notes = [...others].flatMap(([label, some]) =>
    label ? `${label}: ${some.map(({ text }) => text).join(' ')}` : [],
  )
  return [
    filled.length > 0 ? table : { kind: 'text', runs: [`${caption}.`] },
    ...notes.map((note): Block => ({ kind: 'text', runs: [note] })),
  ]
}
