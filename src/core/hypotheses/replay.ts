import { cached } from '../cache.ts'
import { UserError } from '../errors.ts'
import { revise, type State } from '../revisions/revise.ts'
import { tidied } from '../revisions/symbols.ts'
import type { Amendment, OtherLaws } from './hypothesis.ts'

export interface Replay {
  state: State
  /** For each amendment, why it was passed over, if it was. */
  problems: (string | null)[]
}

const mostRemembered = 24

function withLaws(state: State, { language, text }: OtherLaws): State {
  if (!(language in state.deriver.attestation.node.parents))
    throw new UserError(
      'That language was deleted, or moved to another part of the tree. Do without these laws.',
    )
  const { problem } = state.deriver.read(language, text)
  if (problem) throw new UserError(`Line ${problem.line}, column ${problem.column}: ${problem.message}`)
  const laws = new Map(state.laws).set(language, text)
  if (text.trim() === '') laws.delete(language)
  return { ...state, laws }
}

function after({ state, problems }: Replay, amendment: Amendment): Replay {
  try {
    const next = amendment.kind === 'laws' ? withLaws(state, amendment) : revise(state, tidied(amendment))
    return { state: next, problems: [...problems, null] }
  } catch (error) {
    if (error instanceof UserError) return { state, problems: [...problems, error.message] }
    throw error
  }
}

const replaysOf = cached<State, [], Map<string, Replay>>(() => new Map())

/** What amendments make of the accepted reconstruction as it is now. The last few results are remembered. */
export function replay(accepted: State, amendments: readonly Amendment[]): Replay {
  if (amendments.length === 0) return { state: accepted, problems: [] }
  const [known, key] = [replaysOf(accepted), JSON.stringify(amendments)]
  const result = known.get(key) ?? after(replay(accepted, amendments.slice(0, -1)), amendments.at(-1)!)
  known.delete(key)
  known.set(key, result)
  if (known.size > mostRemembered) known.delete(known.keys().next().value!)
  return result
}
