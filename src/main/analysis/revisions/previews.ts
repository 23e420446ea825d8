import { UserError } from '../../../core/errors.ts'
import type { Amendment } from '../../../core/hypotheses/hypothesis.ts'
import { replay } from '../../../core/hypotheses/replay.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { byPhoneticOrder } from '../../../core/phonology/order.ts'
import { changedLines } from '../../../core/revisions/differences.ts'
import { inventoryOf, soundsIn, startOf } from '../../../core/revisions/reconstruction.ts'
import { outcomesOf, type State } from '../../../core/revisions/revise.ts'
import { tidied } from '../../../core/revisions/symbols.ts'
import type { Checked } from '../../../shared/contract.ts'
import type {
  ChangedReflex,
  RevisionEdit,
  RevisionPreview,
  SoundPatterns,
  SoundSystem,
} from '../../../shared/revisions/contract.ts'
import type { Replica } from '../replica.ts'
import { acceptedState } from './accepted.ts'

export const stateUnder = (replica: Replica, amendments: readonly Amendment[]): State =>
  replay(acceptedState(replica), amendments).state

export function soundSystem(replica: Replica, { under }: Checked<'revisions.system'>): SoundSystem {
  const state = stateUnder(replica, under)
  const inventory = inventoryOf(state)
  return {
    sounds: [...inventory.keys()]
      .sort(byPhoneticOrder)
      .map((sound) => ({ sound, count: inventory.get(sound)! })),
    laws: Object.fromEntries(state.laws),
  }
}

export function soundPatterns(
  replica: Replica,
  { under, sound }: Checked<'revisions.patterns'>,
): SoundPatterns {
  const { protoforms, deriver } = stateUnder(replica, under)
  const { places, forms, reflexes } = deriver.attestation
  const found = [...protoforms].flatMap(([form, segments]) =>
    segments.flatMap((token, at) => {
      const pattern = soundsIn(token).includes(sound) && places().get(form)?.[at]?.pattern
      return pattern ? { pattern, ...forms.get(form)! } : []
    }),
  )
  const patterns = [...Map.groupBy(found, ({ pattern }) => JSON.stringify(pattern)).values()].map(
    (alike) => ({
      reflexes: alike[0]!.pattern,
      sets: [...new Map(alike.map(({ set, name }) => [set, name])).values()],
    }),
  )
  return {
    languages: [...reflexes.keys()].filter((language) =>
      patterns.some(({ reflexes }) => language in reflexes),
    ),
    patterns: patterns.sort((one, other) => other.sets.length - one.sets.length),
  }
}

function differences(before: State, after: State): Pick<RevisionEdit, 'forms' | 'laws'> {
  const languages = new Set([...before.laws.keys(), ...after.laws.keys()])
  return {
    forms: [...after.protoforms].flatMap(([form, segments]) =>
      sameWord(segments, before.protoforms.get(form)!) ? [] : { form, segments },
    ),
    laws: [...languages].flatMap((language) =>
      before.laws.get(language) === after.laws.get(language)
        ? []
        : { language, text: after.laws.get(language) ?? '' },
    ),
  }
}

function reflexChanges(before: State, after: State): Pick<RevisionPreview, 'derived' | 'gained' | 'lost'> {
  if (before.laws.size + after.laws.size === 0) return { derived: null, gained: [], lost: [] }
  const [was, is] = [outcomesOf(before), outcomesOf(after)]
  const turned = (toRight: boolean): ChangedReflex[] =>
    is.flatMap(({ language, set, preform, reflex, outcome }, at) => {
      const old = was[at]!.outcome
      if (outcome.isRight !== toRight || old.isRight === toRight) return []
      const start = startOf({ set, preform })
      return {
        ...{ set, language, reflex, name: after.deriver.attestation.sets.get(start)!.name },
        before: { protoform: before.deriver.protoformOf(start), result: old.result.word },
        after: { protoform: after.deriver.protoformOf(start), result: outcome.result.word },
      }
    })
  const count = (outcomes: typeof was): number => outcomes.filter(({ outcome }) => outcome.isRight).length
  const [gained, lost] = [turned(true), turned(false)]
  // The condition of a merger is a law, but alone it seldom derives anything.
  const isJudged = before.laws.size + gained.length + lost.length > 0
  return {
    derived: isJudged ? { before: count(was), after: count(is), total: is.length } : null,
    gained,
    lost,
  }
}

export function previewRevision(
  replica: Replica,
  { under, added }: Checked<'revisions.preview'>,
): RevisionPreview | { problem: string } {
  const before = stateUnder(replica, under)
  const { state: after, problems } = replay(acceptedState(replica), [...under, ...added])
  const problem = problems.slice(under.length).find(Boolean)
  if (problem) return { problem }
  const { forms, laws } = differences(before, after)
  return {
    forms: forms.map(({ form, segments }) => {
      const record = after.deriver.attestation.forms.get(form)!
      const old = before.protoforms.get(form)!
      const undecided = segments.some((token, at) => soundsIn(token).length > soundsIn(old[at]!).length)
      return { ...record, before: old.filter(Boolean), after: segments.filter(Boolean), undecided }
    }),
    laws: laws.map(({ language, text }) => ({
      language,
      lines: changedLines(before.laws.get(language) ?? '', text),
    })),
    patterns: after.postulates.filter(
      (postulate, at) => JSON.stringify(postulate) !== JSON.stringify(before.postulates[at]),
    ).length,
    ...reflexChanges(before, after),
  }
}

/** What it takes to make amendments part of the accepted reconstruction. It is all of them or none. */
export function revisionEdit(replica: Replica, amendments: readonly Amendment[]): RevisionEdit {
  const accepted = acceptedState(replica)
  const { state, problems } = replay(accepted, amendments)
  const problem = problems.find(Boolean)
  if (problem) throw new UserError(problem)
  return {
    ...differences(accepted, state),
    postulates: state.postulates,
    tones: state.deriver.tones,
    revisions: amendments.flatMap((amendment) => (amendment.kind === 'laws' ? [] : tidied(amendment))),
  }
}
