import { standingOf } from '../../../core/correspondences/reflexes.ts'
import { counted } from '../../../core/counted.ts'
import { sum } from '../../../core/math/numbers.ts'
import { starred } from '../../../core/phonology/segments.ts'
import type { ConditionedReflex, CorrespondenceTable } from '../../../shared/correspondences/contract.ts'
import type { Book } from './book.ts'
import { spelled } from './citing.ts'
import { italic, type Run, type Table } from './document.ts'
import { type Entry, isSetApart } from './entries.ts'
import { referenceTo } from './headwords.ts'
import { orNothing } from './notation.ts'
import { type Chapter, dealt, type Part } from './parts.ts'
import type { Instance, ProtoSound } from './sound-history.ts'

type Row = CorrespondenceTable['rows'][number] & ProtoSound

const exampleCount = 3
/** With more languages than this, they are the rows of a summary and not its columns. */
const mostLanguagesAcross = 6
const mostSoundsAcross = 10
/** A summary has no reflex that is rarer than this beside the commonest. */
const leastShare = 0.2
/** In choosing examples: what a regular reflex is worth once another example has shown it, and what an irregular one costs. */
const [repeatWorth, irregularCost] = [0.2, 1.5]

const kinds = { consonant: 'consonants', vowel: 'vowels', other: 'tones and other symbols' }
const isRegular = (reflex: ConditionedReflex): boolean => standingOf(reflex) === 'regular'
const protoOf = ({ proto }: Row): string => (proto === '' ? '∅' : starred(proto))
const written = (reflex: ConditionedReflex): string =>
  isRegular(reflex) ? orNothing(reflex.reflex) : `(${orNothing(reflex.reflex)})`

/** Summaries of all the reflexes, and then the evidence for each proto-sound. */
export function correspondenceChapter(book: Book): Chapter {
  const { names = [], rows: bare = [] } = book.sounds?.table ?? {}
  // A language of a word or two has no regular reflex of anything, and would only fill the tables with parentheses.
  const isTelling = names.map((_, at) => bare.some(({ reflexes }) => reflexes[at]!.some(isRegular)))
  const rows = bare
    .map((row, at): Row => ({
      ...row,
      ...book.sounds!.protoSounds[at]!,
      reflexes: row.reflexes.map((cell, language) =>
        isTelling[language] || !isTelling.includes(true) ? cell : [],
      ),
    }))
    .filter(({ sound, reflexes }) => sound !== '?' && reflexes.some(({ length }) => length > 0))
  const summaries = Object.entries(kinds).flatMap(([kind, plural]) => {
    const some = rows.filter((row) => row.kind === kind && row.proto !== '')
    const groups = dealt(some, names.length > mostLanguagesAcross ? mostSoundsAcross : some.length)
    return groups.map((group, at): Part => {
      const range = groups.length > 1 ? `, ${protoOf(group[0]!)} to ${protoOf(group.at(-1)!)}` : ''
      const title = `Reflexes of the ${plural}${range}`
      const blocks = (): Table[] => [summary(book, names, group, title)]
      return { id: `reflexes:${kind}:${at + 1}`, title, heading: 'Summary', blocks }
    })
  })
  const evidence = rows
    .filter(({ proto, reflexes }) =>
      reflexes.flat().some((each) => isRegular(each) && (proto || each.reflex)),
    )
    .map((row): Part => {
      const title = row.proto === '' ? 'Inserted sounds' : `Reflexes of ${protoOf(row)}`
      const blocks = (): Table[] => [evidenceFor(book, names, row, title)]
      return { id: `correspondence:${row.sound}`, title, heading: 'Environments and examples', blocks }
    })
  const preface = [
    'The summary gives each language’s main reflexes, the commonest first. One in parentheses is found in a single set, or in no more than half of those',
    'that should have it. Then each proto-sound with a regular reflex has a table of its own, in which “9 of 11” says that 9 of the 11 sets',
    'with the sound in that environment have the reflex. The environments apply from the top down: _ is the place of the sound, # an edge, V a vowel and C a consonant.',
    '∅ is no sound. An example in parentheses has another reflex. The counts include the sets that are not printed.',
  ]
  return {
    section: 'correspondences',
    title: 'Sound correspondences',
    preface: preface.join(' '),
    parts: [...summaries, ...evidence],
  }
}

function summary(book: Book, names: readonly string[], rows: readonly Row[], title: string): Table {
  const languages = [...names.keys()].filter((at) => rows.some(({ reflexes }) => reflexes[at]!.length > 0))
  const cell = (reflexes: readonly ConditionedReflex[]): Run[] => {
    const ranked = reflexes.toSorted((one, other) => other.count - one.count)
    const main = ranked.filter(
      (reflex, at) =>
        at === 0 ||
        ((isRegular(reflex) || !reflex.condition) && reflex.count >= leastShare * ranked[0]!.count),
    )
    const distinct = [...Map.groupBy(main, ({ reflex }) => reflex).values()]
    return [distinct.map((alike) => written(alike.find(isRegular) ?? alike[0]!)).join(', ')]
  }
  const grid: Run[][][] = [
    [[''], ...rows.map((row) => [protoOf(row)])],
    ...languages.map((at) => [
      [italic(book.abbreviated(names[at]!))],
      ...rows.map(({ reflexes }) => cell(reflexes[at]!)),
    ]),
  ]
  const [header, ...body] =
    names.length > mostLanguagesAcross
      ? grid
      : grid[0]!.map((_, column) => grid.map((cells) => cells[column]!))
  return { kind: 'table', caption: [title], header: header!, rows: body }
}

type Example = Instance & { entry: Entry }

/** The entries that together show most of the regular reflexes, with the fewest irregular ones. Those with a headword come first. */
function examplesOf(book: Book, { instances, reflexes, proto }: Row): Example[] {
  let candidates = instances.flatMap((instance) => {
    const entry = book.entryOf(instance.set)
    return entry ? { ...instance, entry } : []
  })
  const chosen: Example[] = []
  const worthOf = ({ outcomes }: Example): number =>
    sum(
      outcomes.map((outcome, language) => {
        const governing = outcome && reflexes[language]![outcome.index]
        if (!outcome || !governing || (proto === '' && governing.reflex === '')) return 0
        if (!outcome.isRegular) return -irregularCost
        const isShown = chosen.some(
          ({ outcomes: { [language]: other } }) => other?.isRegular && other.index === outcome.index,
        )
        return isShown ? repeatWorth : 1
      }),
    )
  while (chosen.length < exampleCount && candidates.length > 0) {
    const headed = candidates.filter(({ entry }) => entry.headword !== null)
    const choice = headed.length > 0 ? headed : candidates
    const worths = choice.map(worthOf)
    const best = choice[worths.indexOf(Math.max(...worths))]!
    chosen.push(best)
    candidates = candidates.filter(({ entry }) => entry !== best.entry)
  }
  return chosen
}

function evidenceFor(book: Book, names: readonly string[], row: Row, title: string): Table {
  const examples = examplesOf(book, row)
  const formIn = ({ entry, outcomes }: Example, language: number, index: number): Run[] => {
    const outcome = outcomes[language]
    const cited = [...entry.lower, ...entry.reflexes].find(
      (each) =>
        each.language === names[language] &&
        !isSetApart(each) &&
        each.exception === undefined &&
        !each.preform,
    )
    if (!cited || outcome?.index !== index) return []
    return outcome.isRegular ? spelled(cited) : ['(', ...spelled(cited), ')']
  }
  const lines = row.reflexes.flatMap((reflexes, language) =>
    reflexes.flatMap((reflex, index) =>
      row.proto === '' && !(reflex.reflex && isRegular(reflex))
        ? []
        : { reflex, language, index, isOnly: reflexes.length === 1 },
    ),
  )
  const hasEnvironments = lines.some(({ reflex }) => reflex.condition)
  const rows = lines.map(({ reflex, language, index, isOnly }, at): Run[][] => [
    language === lines[at - 1]?.language ? [] : [italic(book.abbreviated(names[language]!))],
    [written(reflex)],
    ...(hasEnvironments ? [[reflex.condition ?? (isOnly ? '' : 'elsewhere')]] : []),
    [`${reflex.count}\u00A0of\u00A0${reflex.count + reflex.exceptions}`],
    ...examples.map((example) => formIn(example, language, index)),
  ])
  const fixed = hasEnvironments ? [0.18, 0.09, 0.15, 0.13] : [0.24, 0.1, 0.13]
  return {
    kind: 'table',
    caption: [row.proto === '' ? title : `${title}, in ${counted(row.sets, 'set')}`],
    shares: [...fixed, ...examples.map(() => (1 - sum(fixed)) / exampleCount)],
    header: [
      ...['Language', 'Reflex', ...(hasEnvironments ? ['Environment'] : []), 'Sets'].map((name) => [name]),
      ...examples.map(({ entry }) => referenceTo(book, entry)),
    ],
    rows,
  }
}
