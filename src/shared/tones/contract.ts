import type { InitialClass } from '../../core/tones/classes.ts'
import { nothing, request } from '../request.ts'

/** One tone after one class of initial in one language: each reflex with its sets, the commonest first. */
export type ToneCell = { reflex: string; sets: number[] }[]

/** Proto-tones against classes of initial, for each daughter that has tones. */
export interface ToneTable {
  /** A tone has a second column if it occurs both with and without a final stop. */
  columns: { tone: string; checked: boolean }[]
  rows: { initial: InitialClass; sounds: string[] }[]
  /** `cells` goes by row and then by column. */
  languages: { language: number; cells: ToneCell[][] }[]
  setNames: Record<number, string>
  /** Capitals that stand where tones do in the protoforms, and are not declared. */
  likely: string[]
  /** The declared tones that no form has as a segment of its own. */
  unused: string[]
}

export const toneRequests = {
  'tones.table': request(nothing).answers<ToneTable>(),
}
