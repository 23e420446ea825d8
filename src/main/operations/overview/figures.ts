import { cached } from '../../../core/cache.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { conceptSpeller } from '../../../core/lexicon/dataset.ts'
import type { Figures } from '../../../shared/overview/contract.ts'
import { lawTexts } from '../../project/laws.ts'
import { postulatesOf } from '../../project/patterns.ts'
import { isOnlyEntry, standing } from '../../project/queries/order.ts'
import { familyOf } from '../../project/queries/summary.ts'
import { meaningOfEntry } from '../../project/queries/wordlist.ts'
import { exclusionTest } from '../../project/sources/sources.ts'
import { inList, type Sql } from '../../project/sql.ts'
import { queueCounts } from '../review/queue.ts'

/** The forms of one language under one meaning, from one source. */
interface Cell {
  language: number
  meaning: string
  source: string
  forms: number
  ungrouped: number
}

/** Counts what the cognate detector would queue, without running it. */
const groupingOf = cached(
  (sql: Sql, languages: string) => {
    const [spelled, isLeftOut] = [conceptSpeller(), exclusionTest(sql)]
    const cells = sql
      .all<Cell>(
        `SELECT language_id AS language, ${meaningOfEntry} AS meaning, source, count(*) AS forms,
           sum(NOT EXISTS (SELECT 1 FROM memberships WHERE form_id = entries.id AND ${standing})) AS ungrouped
         FROM entries WHERE language_id IN ${inList} AND segments <> '' AND NOT ${isOnlyEntry('entries')} GROUP BY 1, 2, 3`,
        languages,
      )
      .filter(({ language, meaning, source }) => meaning.trim() !== '' && !isLeftOut(language, source))
    const shared = [...Map.groupBy(cells, ({ meaning }) => spelled(meaning.trim())).values()].filter((same) =>
      same.some(({ language }) => language !== same[0]!.language),
    )
    const total = (name: 'forms' | 'ungrouped'): number =>
      shared.flat().reduce((sum, cell) => sum + cell[name], 0)
    return {
      meanings: shared.length,
      openMeanings: shared.filter((same) => same.some(({ ungrouped }) => ungrouped > 0)).length,
      comparable: total('forms'),
      ungrouped: total('ungrouped'),
    }
  },
  (sql, languages) => [
    languages,
    sql.revisions.of('project', 'forms', 'transcripts', 'sets', 'memberships', 'excluded_sources'),
  ],
)

/** Only counts: no model, alignment or detector is run for it. */
export function figuresOf(sql: Sql, node: ProtoNode): Figures {
  const family = familyOf(sql)
  const attested = family.languages.filter(({ id, reconstructed }) => !reconstructed && id !== family.target)
  const listed = (languages: readonly { id: number }[]): string =>
    JSON.stringify(languages.map(({ id }) => id))
  const protoforms = sql.all<{ language: number; sets: number }>(
    `SELECT language_id AS language, count(DISTINCT set_id) AS sets FROM members
     WHERE language_id IN ${inList} AND status = 'accepted' GROUP BY 1`,
    listed(family.nodes),
  )
  return {
    ...sql.get<Pick<Figures, 'languages' | 'forms' | 'grouped'>>(
      `SELECT count(DISTINCT language_id) AS languages, count(*) AS forms,
         count(*) FILTER (WHERE id IN (SELECT form_id FROM memberships WHERE ${standing})) AS grouped
       FROM forms WHERE language_id IN ${inList}`,
      listed(attested),
    )!,
    ...groupingOf(sql, listed(attested.filter(({ excluded }) => !excluded))),
    assigned: postulatesOf(sql, node)
      .flatMap((postulate) => [postulate, ...postulate.splits])
      .filter(({ proto }) => proto !== null).length,
    laws: lawTexts(sql, node).size,
    queue: node.proto === null ? null : queueCounts(sql, node),
    protoforms: Object.fromEntries(protoforms.map(({ language, sets }) => [language, sets])),
  }
}
