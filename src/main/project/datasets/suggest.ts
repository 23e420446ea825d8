import { isGuid } from '../../../core/entries/entry.ts'
import type { Dataset } from '../../../core/lexicon/dataset.ts'
import type { ImportMode } from '../../../shared/import/merging.ts'
import type { TranscriptionView } from '../../../shared/transcriptions/contract.ts'
import { currentTranscription, transcriptionsOf, transcriptionWithId } from '../queries/transcriptions.ts'
import type { Sql } from '../sql.ts'
import type { Baseline, Provenance } from './baselines.ts'
import { Outline } from './matching.ts'

/** The share of each dataset's forms that the other has too. Of the old ones, only the first `counted` are asked for. */
function overlap(old: Outline, fresh: Outline, counted?: number): { ofOld: number; ofNew: number } {
  // Only a dictionary is sure to have the ids of its entries.
  const keysOf = (outline: Outline): string[] =>
    fresh.dataset.forms[0]?.senses
      ? outline.formKeys.map((_, form) => outline.identityOf(form))
      : outline.formKeys
  const olds = keysOf(old)
  const [had, has] = [new Set(olds.slice(0, counted)), new Set(keysOf(fresh))]
  const share = (some: Set<string>, others: Set<string>): number =>
    some.intersection(others).size / (some.size || 1)
  return { ofOld: share(had, has), ofNew: share(has, new Set(olds)) }
}

/** Of the source's codes that the project has, the share that plainly name the same set, and their share of all. */
function agreement(project: Outline, fresh: Outline): { agreed: number; known: number } {
  const byCode = new Map(project.dataset.sets.map(({ code }, set) => [code, set]))
  let [known, agreed] = [0, 0]
  for (const [set, { code }] of fresh.dataset.sets.entries()) {
    const was = byCode.get(code)
    if (was === undefined) continue
    const [had, has] = [project.glossOf(was), fresh.glossOf(set)]
    const sharesForm = !new Set(project.keysIn(was)).isDisjointFrom(new Set(fresh.keysIn(set)))
    known++
    if (had !== '' && has !== '' ? had === has : sharesForm || /\p{L}/u.test(code)) agreed++
  }
  return { agreed: agreed / (known || 1), known: known / (fresh.dataset.sets.length || 1) }
}

/** The earlier import that has the greatest share of its forms in a source, by preference one of the same name. */
export function closestBaseline(
  baselines: readonly Baseline[],
  fresh: Outline,
  name: string,
): { baseline: Baseline; kept: number; familiar: number } | undefined {
  return baselines
    .map((baseline) => {
      const { ofOld, ofNew } = overlap(new Outline(baseline.dataset), fresh, baseline.own?.forms)
      return {
        baseline,
        kept: ofOld,
        familiar: ofNew,
        rank: ofOld + ofNew + Number(baseline.name === name && ofOld >= 0.5),
      }
    })
    .sort((one, other) => other.rank - one.rank)[0]
}

/**
 * The likeliest way in which a source is meant. It corrects an earlier import if it has half of its forms under the
 * same name, or three quarters under another. No guess removes or clears anything.
 */
export function suggestMode(
  fresh: Outline,
  source: Provenance,
  baselines: readonly Baseline[],
  project: Outline,
): ImportMode {
  if (project.dataset.forms.length === 0) return { kind: 'add' }
  const closest = closestBaseline(
    baselines.filter(({ shape, isExport }) => shape === source.shape && (source.isExport || !isExport)),
    fresh,
    source.name,
  )
  if (closest) {
    const { baseline, kept, familiar } = closest
    // Guids tell the same dictionary under any name, however it has grown.
    const sameName =
      baseline.name === source.name || (source.shape === 'entries' && isGuid(fresh.dataset.forms[0]?.code))
    // A later export is newer than the baseline of an earlier one, so it is compared with the project itself.
    const isLaterExport = source.isExport && !(sameName && baseline.isExport)
    if (!isLaterExport && (sameName ? kept >= 0.5 : kept >= 0.75 && familiar >= 0.5)) {
      return { kind: 'update', earlier: baseline.id, remove: false }
    }
  }
  if (!source.hasIds) return { kind: 'extend' }
  const { agreed, known } = agreement(project, fresh)
  const { ofOld, ofNew } = overlap(project, fresh)
  if (known >= 0.5 && agreed >= 0.6 && (source.isExport ? ofNew >= 0.25 : ofOld >= 0.75 && ofNew >= 0.5)) {
    return { kind: 'revise' }
  }
  return { kind: agreed >= 0.9 ? 'join' : 'extend' }
}

/**
 * The transcription that a source is written in. That is the current one or, if that is generated, its spelling,
 * unless another has more of the source's forms, and a tenth of them at least.
 */
export async function likeliestTranscription(sql: Sql, { forms }: Dataset): Promise<TranscriptionView> {
  const all = transcriptionsOf(sql)
  const current = transcriptionWithId(sql, currentTranscription(sql))
  const usual = transcriptionWithId(sql, current.source ?? current.id)
  if (all.length === 1) return usual
  const shares = new Map<number, number>()
  for (const { id } of all) {
    const texts = new Set<string>()
    const stored = sql.column<string>('SELECT text FROM transcripts WHERE transcription_id = ?', id)
    await sql.each(stored, (text) => void texts.add(text.normalize()))
    shares.set(id, forms.filter(({ text }) => texts.has(text.normalize())).length / forms.length)
  }
  const share = ({ id }: TranscriptionView): number => shares.get(id)!
  return all.reduce(
    (best, other) => (share(other) > share(best) && share(other) >= 0.1 ? other : best),
    usual,
  )
}
