import type { MergePlan } from '../../../core/merging/merge.ts'
import type { MergeReport } from '../../../shared/merging/contract.ts'
import type { Author } from '../../project/log/recording.ts'

/** What users call the rows of a table. Several tables may make one thing, told by this column. */
const things: Record<string, [name: string, column?: string]> = {
  languages: ['languages'],
  project: ['proto-language'],
  transcriptions: ['transcriptions'],
  sets: ['sets'],
  forms: ['forms', 'id'],
  transcripts: ['forms', 'form_id'],
  memberships: ['members of sets'],
  alignments: ['aligned forms'],
  refusals: ['refusals'],
  deferrals: ['deferrals'],
  patterns: ['patterns'],
  laws: ['lists of sound laws'],
  hypotheses: ['hypotheses'],
  profiles: ['profiles'],
  source_profiles: ['profiles of sources'],
  excluded_sources: ['sources that are left out'],
  affixes: ['affixes'],
  book_settings: ['settings of the book'],
  abbreviations: ['abbreviations'],
  tones: ['tones'],
  bibliography: ['references'],
  concepts: ['concepts'],
  splits: ['splits'],
  parts: ['places in splits'],
  pardons: ['accepted errors'],
  equivalences: ['equivalences'],
  dismissals: ['dismissed problems'],
}

export function reportOf({ changes, gained }: MergePlan, authors: readonly Author[]): MergeReport {
  const fates = new Map(
    Object.values(things).map(([name]) => [name, new Map<unknown, 'added' | 'changed' | 'removed'>()]),
  )
  for (const change of changes) {
    const { table, before, after } = change
    const [name = '', column] = things[table] ?? []
    const key = column ? (after ?? before)![column] : change
    const fate = (before && after) || table === 'transcripts' ? 'changed' : after ? 'added' : 'removed'
    if (!fates.get(name)?.has(key)) fates.get(name)?.set(key, fate)
  }
  const steps = gained.steps.filter(({ parents }) => parents.length === 1)
  return {
    authors: authors.flatMap(({ id, name }) => (steps.some(({ author }) => author === id) ? name : [])),
    steps: steps.length,
    changes: [...fates].flatMap(([things, fate]) => {
      const counts = { added: 0, changed: 0, removed: 0 }
      for (const each of fate.values()) counts[each]++
      return fate.size > 0 ? { things, ...counts } : []
    }),
    disagreements: changes.filter(({ table, before }) => table === 'disagreements' && !before).length,
  }
}
