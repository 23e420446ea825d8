import { conventionChoices, type Convention } from '../../../core/lexicon/conventions.ts'
import type { Question } from '../../../shared/import/preview.ts'
import type { ColumnReader } from './column.ts'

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
