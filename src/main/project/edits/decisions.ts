import type { Word } from '../../../core/lexicon/cognates.ts'
import type { Origin, ProtoformStatus } from '../../../core/lexicon/dataset.ts'
import { positedPart, sameWord } from '../../../core/lexicon/evidence.ts'
import { type ProtoNode, protoOf } from '../../../core/family/node.ts'
import { write } from '../../../core/profiles/orthography.ts'
import { displacedBy } from '../../../core/review/succession.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import { orthographyOf, textFor } from '../queries/orthographies.ts'
import { type FormerStatus, protoformsOf, type SetProtoform } from '../queries/protoforms.ts'
import type { Sql } from '../sql.ts'
import { addForm, addMember, annotateForm, discardMember, preferMember } from './forms.ts'
import { checkSet } from './sets.ts'

/** What a form that arrived as rejected is taken to have been. */
const presumedStatuses: Record<Origin, FormerStatus> = {
  imported: 'accepted',
  typed: 'accepted',
  model: 'candidate',
  pattern: 'draft',
}

/** The form takes the place of the one that stood, unless that is kept as a rival. */
export function accept(sql: Sql, decision: EditOf<'accept'>, node: ProtoNode): void {
  const { set, corrects, keepRival } = decision
  const displaced = keepRival
    ? undefined
    : displacedBy(wordOf(decision), protoformsOf(sql, node, set), corrects)
  const chosen = decide(sql, node, decision, 'accepted')
  if (displaced?.onRecord) setStatus(sql, displaced.member, 'superseded')
  else if (displaced) withdraw(sql, displaced.member)
  for (const form of decision.alongside ?? []) decide(sql, node, { set, ...form }, 'accepted')
  preferMember(sql, chosen)
  defer(sql, node, set, false)
}

export function reject(sql: Sql, decision: EditOf<'reject'>, node: ProtoNode): void {
  decide(sql, node, decision, 'rejected')
}

/** Makes a rejected form what it was before. A mere candidate that has been annotated since stays, as a draft. */
export function reconsider(sql: Sql, { set, segments }: EditOf<'reconsider'>, node: ProtoNode): void {
  const rejected = find(sql, node, set, segments)
  if (rejected?.status !== 'rejected') return
  const former = rejected.formerStatus ?? presumedStatuses[rejected.origin]
  if (former !== 'candidate') setStatus(sql, rejected.member, former)
  else if (rejected.onRecord) setStatus(sql, rejected.member, 'draft')
  else withdraw(sql, rejected.member)
}

export function defer(sql: Sql, { scope }: ProtoNode, set: number, deferred: boolean): void {
  checkSet(sql, set)
  if (scope === 0) sql.run('UPDATE sets SET deferred = ? WHERE id = ?', Number(deferred), set)
  else if (deferred)
    sql.run('INSERT INTO deferrals (set_id, node_id) VALUES (?, ?) ON CONFLICT DO NOTHING', set, scope)
  else sql.run('DELETE FROM deferrals WHERE set_id = ? AND node_id = ?', set, scope)
}

/** A rejection notes the status that it ends. */
export function setStatus(sql: Sql, member: number, status: ProtoformStatus): void {
  sql.run(
    `UPDATE memberships SET status = @status, former_status = iif(@status = 'rejected', status, NULL)
     WHERE id = @member AND status <> @status`,
    { member, status },
  )
}

/** Takes a protoform out of its set. What the linguist wrote of it in another transcription stays there. */
function withdraw(sql: Sql, member: number): void {
  const ofForm = 'form_id = (SELECT form_id FROM memberships WHERE id = ?)'
  const current = 'transcription_id = (SELECT transcription_id FROM project)'
  const isShared = sql.value(`SELECT count(*) > 1 FROM memberships WHERE ${ofForm}`, member)
  const isWrittenElsewhere = sql.value(
    `SELECT 1 FROM transcripts WHERE ${ofForm} AND NOT ${current} AND made_from IS NULL`,
    member,
  )
  if (isShared || !isWrittenElsewhere) return discardMember(sql, member)
  sql.run(`DELETE FROM alignments WHERE membership_id = ? AND ${current}`, member)
  sql.run(`DELETE FROM transcripts WHERE ${ofForm} AND ${current}`, member)
}

/** Gives a protoform its status, adding it to the set if need be. Answers with its membership. */
function decide(
  sql: Sql,
  node: ProtoNode,
  decision: Omit<EditOf<'accept'>, 'kind'>,
  status: ProtoformStatus,
): number {
  const { set, segments, text, model, said = {} } = decision
  checkSet(sql, set)
  const language = protoOf(node)
  const present = find(sql, node, set, wordOf(decision))
  if (present) {
    setStatus(sql, present.member, status)
    const form = sql.value<number>('SELECT form_id FROM memberships WHERE id = ?', present.member)!
    annotateForm(sql, form, [present.member], said)
    return present.member
  }
  const form = addForm(sql, {
    language,
    text: text ?? textFor(sql, language, segments),
    segments,
    origin: model === undefined ? 'typed' : 'model',
    originDetail: sql.value<string>('SELECT name FROM models WHERE id = ?', model ?? null),
  })
  const member = addMember(sql, set, { form, status, origin: model === undefined ? 'typed' : 'suggested' })
  annotateForm(sql, form, [member], said)
  sql.run(`UPDATE memberships SET former_status = 'candidate' WHERE id = ? AND status = 'rejected'`, member)
  return member
}

/** The brackets of a typed form tell it from the same form without them. */
function wordOf({ text, segments }: { text?: string; segments: Word }): Word {
  return text === undefined ? segments : positedPart({ text, segments })
}

/** A protoform as a step of the history names it. */
export function protoformName(sql: Sql, node: ProtoNode, form: Parameters<typeof wordOf>[0]): string {
  return write(wordOf(form), orthographyOf(sql, node.proto ?? 0))
}

function find(sql: Sql, node: ProtoNode, set: number, segments: Word): SetProtoform | undefined {
  return protoformsOf(sql, node, set).find((protoform) => sameWord(protoform.segments, segments))
}
