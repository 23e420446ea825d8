import { UserError } from '../errors.ts'

/** What is being reconstructed, and from what. Languages go by their ids. */
export interface ProtoNode {
  /** The proto-language. Null in a project that has none yet. */
  proto: number | null
  /** The languages whose forms count as its reflexes, in the user's order. */
  witnesses: readonly number[]
}

/** The proto-language, for work that cannot do without one. `why` may say what it is needed for. */
export function protoOf({ proto }: ProtoNode, why = ''): number {
  if (proto === null) throw new UserError(`Choose the proto-language first${why && `: ${why}`}.`)
  return proto
}
