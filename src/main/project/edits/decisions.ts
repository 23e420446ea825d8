import { cognatePart, sameWord } from '../../../core/evidence.ts'
import type { Word } from '../../../core/cognates.ts'
import type { Origin, ProtoformStatus } from '../../../core/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import { spell } from '../../../core/segments.ts'
import type { EditOf } from '../../../shared/edits.ts'
import { targetOf } from '../queries/summary.ts'
import { type Sql, unpacked } from '../sql.ts'
import { addForm, addMember, discardMember, preferMember } from './forms.ts'
import { checkSet } from './sets.ts'

interface Protoform {
  id: number
  segments: string
  morpheme: number | null
  origin: Origin
  status: ProtoformStatus
}

/** Earlier protoforms stay as rivals, except a proposal accepted before, which the new choice replaces. */
export function accept(sql: Sql, decision: EditOf<'accept'>): void {
  const chosen = decide(sql, decision, 'accepted')
  for (const rival of protoformsOf(sql, decision.set)) {
    const annotated = sql.value(`SELECT 1 FROM members WHERE id = ? AND note || source <> ''`, rival.id)
    if (rival.id !== chosen && rival.origin === 'model' && rival.status === 'accepted' && !annotated) {
      withdraw(sql, rival.id)
    }
  }
  preferMember(sql, chosen)
  defer(sql, decision.set, false)
}

export function reject(sql: Sql, decision: EditOf<'reject'>): void {
  decide(sql, decision, 'rejected')
}

/** A rejected proposal goes back to being a candidate; a rejected form of the linguist's is accepted again. */
export function reconsider(sql: Sql, { set, segments }: EditOf<'reconsider'>): void {
  const rejected = find(sql, set, segments)
  if (rejected?.status !== 'rejected') return
  if (rejected.origin === 'model') withdraw(sql, rejected.id)
  else sql.run(`UPDATE memberships SET status = 'accepted' WHERE id = ?`, rejected.id)
}

export function defer(sql: Sql, set: number, deferred: boolean): void {
  checkSet(sql, set)
  sql.run('UPDATE sets SET deferred = ? WHERE id = ?', Number(deferred), set)
}

/** Takes a proposal out of the current transcription. Its form goes only if no other has it. */
function withdraw(sql: Sql, membership: number): void {
  const ofForm = 'transcripts WHERE form_id = (SELECT form_id FROM memberships WHERE id = ?)'
  if (sql.value(`SELECT count(*) FROM ${ofForm}`, membership) === 1) return discardMember(sql, membership)
  const current = 'transcription_id = (SELECT transcription_id FROM project)'
  sql.run(`DELETE FROM alignments WHERE membership_id = ? AND ${current}`, membership)
  sql.run(`DELETE FROM ${ofForm} AND ${current}`, membership)
}

/** Gives a protoform its status, adding it to the set if need be. Answers with its membership. */
function decide(sql: Sql, decision: Omit<EditOf<'accept'>, 'kind'>, status: ProtoformStatus): number {
  const { set, segments, text, model } = decision
  checkSet(sql, set)
  const language = targetOf(sql)
  if (language === null) throw new UserError('Choose the proto-language first.')
  const present = find(sql, set, segments)
  if (present) {
    sql.run('UPDATE memberships SET status = ? WHERE id = ?', status, present.id)
    return present.id
  }
  const spaced = sql.value('SELECT spaced FROM languages WHERE id = ?', language)
  const form = addForm(sql, {
    language,
    text: text ?? (spaced ? segments.join(' ') : spell(segments)),
    segments,
    origin: model === undefined ? 'typed' : 'model',
    originDetail: sql.value<string>('SELECT name FROM models WHERE id = ?', model ?? null),
  })
  return addMember(sql, set, { form, status })
}

function find(sql: Sql, set: number, segments: Word): Protoform | undefined {
  return protoformsOf(sql, set).find((protoform) =>
    sameWord(cognatePart(unpacked(protoform.segments), protoform.morpheme), segments),
  )
}

function protoformsOf(sql: Sql, set: number): Protoform[] {
  return sql.all<Protoform>(
    `SELECT id, segments, morpheme, origin, status FROM members
     WHERE set_id = ? AND language_id = (SELECT target_id FROM project)`,
    set,
  )
}
