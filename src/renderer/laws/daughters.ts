import type { DaughterLaws } from '../../shared/laws/contract.ts'

/** A daughter as the editor has it. */
export interface Daughter extends DaughterLaws {
  name: string
  /** The proto-languages between the node in view and it, the highest first. */
  between: number[]
  /** The text in the editor, which is the applied `text` until it is edited. */
  typed: string
  /** Whether the applied laws have changed since the editing began. */
  isOutdated: boolean
}
