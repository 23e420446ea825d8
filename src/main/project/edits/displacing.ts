import type { ProtoNode } from '../../../core/family/node.ts'
import { annotated, protoformsOf } from '../queries/protoforms.ts'
import type { Sql } from '../sql.ts'
import { setStatus } from './decisions.ts'
import { discardMember } from './forms.ts'
import { brief, named, setName } from './labels.ts'
import { moveMembers } from './regrouping.ts'

interface Displaced {
  member: number
  set: number
  form: number
  text: string
  language: number
  isProto: number
  doubtful: number
  exception: string | null
  preform: string | null
  isAnnotated: number
  isShared: number
}

/** What may become of a displaced form that is not deleted, as it is told. */
const fates = {
  superseded: 'superseded, and still on record in the set',
  unassigned: 'now under Unassigned, with notes and sources',
  shared: 'still in another set',
}
type Fate = keyof typeof fates

/** Doubt, exceptions and pre-forms are said of a form in one set, so outside it they go into the form's note. */
function noteMarks(sql: Sql, { set, form, doubtful, exception, preform }: Displaced): void {
  const marks = [
    doubtful && 'doubtful',
    exception && `an exception (${exception})`,
    preform && `from ${preform}`,
  ].filter(Boolean)
  if (marks.length === 0) return
  const remark = `Was ${marks.join(' and ')} in ${setName(sql, set)}.`
  sql.run(`UPDATE forms SET note = concat_ws('; ', nullif(note, ''), ?) WHERE id = ?`, remark, form)
}

async function giveWay(sql: Sql, node: ProtoNode, displaced: Displaced): Promise<Fate | null> {
  const { member, set, isAnnotated, isShared } = displaced
  // At any node, a published protoform is superseded.
  const proto = displaced.isProto ? displaced.language : node.proto
  if (
    protoformsOf(sql, { ...node, proto }, set).some(
      (protoform) => protoform.member === member && protoform.onRecord,
    )
  ) {
    setStatus(sql, member, 'superseded')
    return 'superseded'
  }
  if (!isShared && !isAnnotated) {
    discardMember(sql, member)
    return null
  }
  noteMarks(sql, displaced)
  await moveMembers(sql, [member], null)
  return isShared ? 'shared' : 'unassigned'
}

/**
 * Has members make room for other words. A protoform is superseded where Review would supersede it. Any other form
 * leaves its set, and is deleted only if nothing is lost with it. Answers with what to tell.
 */
export async function displace(
  sql: Sql,
  node: ProtoNode,
  members: readonly number[],
): Promise<string | undefined> {
  const outcomes = new Map<number, { text: string; fate: Fate | null }>()
  for (const member of members) {
    const displaced = sql.get<Displaced>(
      `SELECT id AS member, set_id AS "set", form_id AS form, text, doubtful, exception, preform, language_id AS language,
         (SELECT reconstructed FROM languages WHERE languages.id = language_id) AS isProto, ${annotated} AS isAnnotated,
         (SELECT count(*) > 1 FROM memberships WHERE form_id = all_members.form_id) AS isShared
       FROM all_members WHERE id = ?`,
      member,
    )!
    outcomes.set(displaced.form, { text: displaced.text, fate: await giveWay(sql, node, displaced) })
  }
  const sentences = Object.entries(fates).flatMap(([fate, told]) => {
    const forms = [...outcomes.keys()].filter((form) => outcomes.get(form)!.fate === fate)
    if (forms.length === 0) return []
    const subject = named(forms, 'form', (form) => brief(outcomes.get(form)!.text))
    return `${subject} ${forms.length === 1 ? 'is' : 'are'} ${told}.`
  })
  return sentences.join(' ') || undefined
}
