// The worker that predicts missing reflexes.
import { type Guess, ReflexPredictor, type Words } from '../../../core/prediction/predictor.ts'
import type { OnReport } from '../../../shared/training/reports.ts'

export interface Order {
  /** The sets to learn from. */
  known: readonly Words[]
  /** The languages that can be predicted at all, so that a prediction does not depend on what else is asked. */
  languages: readonly number[]
  asked: readonly { words: Words; languages: readonly number[] }[]
  top: number
}

/** Learning takes about as long as predicting so many words. */
const learningCost = 2500

/** `predict` answers by set and then by language. */
export const serve = (report: OnReport): { predict(order: Order): Guess[][][] } => ({
  predict({ known, languages, asked, top }) {
    const total = asked.reduce((all, each) => all + each.languages.length, learningCost)
    const advance = (work: number): void => report({ kind: 'progress', fraction: work / total })
    const predictor = new ReflexPredictor(known, languages, (share) => advance(share * learningCost))
    let done = learningCost
    return asked.map((each) => {
      advance((done += each.languages.length))
      return predictor.predict(each.words, each.languages, top)
    })
  },
})
