import type { Word } from '../../core/lexicon/cognates.ts'
import { isInherited, type Member, positedPart, sameWord } from '../../core/lexicon/evidence.ts'
import type { ProtoNode } from '../../core/family/node.ts'
import type { ModelNews } from '../../shared/training/contract.ts'
import { memberOrder } from './queries/order.ts'
import { bareSets } from './queries/sets.ts'
import { familyOf } from './queries/summary.ts'
import { inList, type Sql, unpacked } from './sql.ts'

/** A model is out of date once more than this share of the protoforms that it learned has been changed. */
const toleratedShare = 0.02

const teaches = `language_id = (SELECT target_id FROM models WHERE id = @model)
  AND status = 'accepted' AND NOT doubtful AND NOT loan AND exception IS NULL`

/** How the protoforms have changed since a model learned them. */
export function newsFor(sql: Sql, { witnesses }: ProtoNode, model: number): ModelNews {
  const added = sql.value<number>(
    `SELECT count(DISTINCT set_id) FROM members AS proto WHERE ${teaches}
     AND set_id NOT IN (SELECT set_id FROM exposures WHERE model_id = @model)
     AND set_id NOT IN (SELECT set_id FROM parts JOIN project USING (split_id) WHERE part IN ('dev', 'test'))
     AND EXISTS (SELECT 1 FROM members WHERE set_id = proto.set_id AND language_id IN ${inList}
       AND NOT loan AND NOT doubtful AND exception IS NULL AND preform IS NULL)`,
    JSON.stringify(witnesses),
    { model },
  )
  return { added: added ?? 0, ...revisionSince(sql, model) }
}

/** A few corrections leave a model in use. Many do not, nor does the loss of a sound from half of its protoforms. */
export function revisionSince(sql: Sql, model: number): Omit<ModelNews, 'added'> {
  const learned = `exposures WHERE model_id = @model AND exposure = 'trained'`
  if (sql.value(`SELECT 1 FROM ${learned} AND protoform IS NULL`, { model }))
    return { changed: 0, outOfDate: 'older' }
  const differing = sql.all<{ set_id: number; protoform: string }>(
    `SELECT set_id, protoform, (SELECT json_array(segments, morpheme, spans) FROM members
       WHERE members.set_id = exposures.set_id AND ${teaches} ORDER BY ${memberOrder}) AS present
     FROM ${learned} AND present IS NOT json_array(protoform, NULL, NULL)`,
    { model },
  )
  if (differing.length === 0) return { changed: 0, outOfDate: null }
  const target = sql.value<number>('SELECT target_id FROM models WHERE id = ?', model)!
  const node = familyOf(sql).nodeAt(target)
  const sets = bareSets(
    sql,
    node,
    differing.map(({ set_id }) => set_id),
  )
  const isTeacher = (member: Member): boolean =>
    member.form.language === target && member.status === 'accepted' && !member.doubtful && isInherited(member)
  const teachers = new Map(sets.map(({ id, members }) => [id, members.find(isTeacher)]))
  const changed = differing
    .map(({ set_id, protoform }) => {
      const teacher = teachers.get(set_id)
      return { before: unpacked(protoform), now: teacher ? positedPart(teacher.form, teacher) : [] }
    })
    .filter(({ before, now }) => !sameWord(before, now))
  if (changed.length === 0) return { changed: 0, outOfDate: null }

  const all = sql.column<string>(`SELECT protoform FROM ${learned}`, { model }).map(unpacked)
  const had = formsBySound(all)
  const lost = formsBySound(changed.map(({ before, now }) => before.filter((sound) => !now.includes(sound))))
  const isRevised =
    changed.length > toleratedShare * all.length ||
    [...lost].some(([sound, count]) => count > 1 && 2 * count >= had.get(sound)!)
  return { changed: changed.length, outOfDate: isRevised ? 'revised' : null }
}

/** Whether the linguist has revised what a model learned, so that its answers may be used only one by one, in Review. */
export function followsOldProtoforms(sql: Sql, model: number): boolean {
  return revisionSince(sql, model).outOfDate === 'revised'
}

function formsBySound(words: readonly Word[]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const word of words) for (const sound of new Set(word)) counts.set(sound, (counts.get(sound) ?? 0) + 1)
  return counts
}
