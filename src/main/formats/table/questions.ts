import { someOf } from '../../../core/family/placement.ts'
import { conventionChoices, type Convention } from '../../../core/lexicon/conventions.ts'
import { withCorrection } from '../../../shared/import/corrections.ts'
import { layoutLabels, type Question, type ReadOptions } from '../../../shared/import/preview.ts'
import type { Reading } from '../reading.ts'
import type { ColumnReader } from './column.ts'
import { areMeanings, isCode, isNumber, sampleOf, shareOf } from './content.ts'

/** How a column is named in a flag: by its header, or by its number from 1. */
export const flagName = (header: string, column: number): string => header || String(column + 1)

/** What the readers of one column leave open. A column of a long table has a reader for each language. */
export function conventionQuestions(
  readers: Iterable<ColumnReader>,
  header: string,
  column: number,
): Question[] {
  const questions = new Map<Convention, Question>()
  for (const { conventions, doubts } of readers) {
    for (const { convention, message } of doubts) {
      if (questions.has(convention)) continue
      const { label, meanings } = conventionChoices[convention]
      const guess = conventions[convention]
      const choices = Object.entries<string>(meanings).sort(
        ([one], [other]) => Number(other === guess) - Number(one === guess),
      )
      const id = `${convention} in ${flagName(header, column)}`
      questions.set(convention, {
        id,
        message: `${header || `Column ${column + 1}`}: ${message}`,
        answers: choices.map(([meaning, words]) => ({
          label: `${label} ${words}`,
          options: meaning === guess ? {} : { conventions: { [column]: { [convention]: meaning } } },
        })),
        advice: `Choose with --cells "${flagName(header, column)}:${convention}=${Object.keys(meanings).join('|')}".`,
      })
    }
  }
  return [...questions.values()]
}

/** The same for many columns. What three or more of them leave open, and are guessed to mean alike, is asked once. */
export function sharedQuestions(
  columns: readonly { reader: ColumnReader; header: string; column: number }[],
): Question[] {
  const all = columns.flatMap(({ reader, header, column }) =>
    conventionQuestions([reader], header, column).map((question) => ({
      question,
      name: flagName(header, column),
    })),
  )
  return [...Map.groupBy(all, ({ question }) => question.answers[0]!.label).values()].flatMap((same) => {
    const [first, ...others] = same
    if (others.length < 2) return same.map(({ question }) => question)
    const { id, message, answers, advice } = first!.question
    const names = others.map(({ name }) => name)
    return {
      id: [id, ...names].join(', '),
      message: `${message} The same goes for ${someOf(names)}.`,
      answers: answers.map(({ label }, at) => ({
        label,
        options: same.map(({ question }) => question.answers[at]!.options).reduce(withCorrection),
      })),
      advice: `${advice} Do so for each column.`,
    }
  })
}

/** A table of cognate classes without their words has nothing to reconstruct from. */
export function askAboutForms({ dataset: { forms }, preview }: Reading, { layout }: ReadOptions): Question[] {
  if (layout || forms.length < 50 || shareOf(sampleOf(forms), ({ text }) => isCode(text)) < 0.95) return []
  const examples = someOf([...new Set(sampleOf(forms).map(({ text }) => text))].slice(0, 3))
  return [
    {
      id: 'codes for forms',
      message: `The forms would be ${examples}, which look like cognate codes. Urform needs the words in the same table.`,
      answers: [{ label: 'These are the words', options: {} }],
      advice: `If they are the words, give --layout ${preview.layout}.`,
      stops: true,
    },
  ]
}

/** Languages that are named like numbers or glosses are a sign of a wrong header or layout. */
export function askAboutNames({ dataset, preview }: Reading, options: ReadOptions): Question[] {
  const names = dataset.languages.map(({ name }) => name)
  const isLong = preview.layout === 'long'
  const isSettled = isLong
    ? Object.values(options.roles ?? {}).includes('languageName')
    : options.layout !== undefined || options.headerRows !== undefined
  const like = shareOf(names, isNumber) >= 0.5 ? 'numbers' : areMeanings(names) && 'glosses'
  if (isSettled || !like) return []
  const other = preview.layout === 'wide' ? 'transposed' : 'wide'
  return [
    {
      id: 'names of languages',
      message: `The languages would be called ${someOf(names)}, which look like ${like}. Are these their names?`,
      answers: [
        { label: 'These are the languages', options: {} },
        { label: layoutLabels[other], options: { layout: other } },
      ],
      advice: isLong
        ? 'Say which column names them with --role COLUMN=languageName.'
        : `Give the header with --header-rows N, or the layout with --layout ${other}. If they are the names, give --layout ${preview.layout}.`,
      // A column that is headed Language may well number them.
      stops: !isLong || like === 'glosses',
    },
  ]
}
