import { createHash } from 'node:crypto'
import { asideIn } from '../../../core/alignment/aside.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import type { Evidence } from '../../../core/lexicon/cognates.ts'
import {
  isStanding,
  type JudgementOrigin,
  type Origin,
  type Part,
  type ProtoformStatus,
} from '../../../core/lexicon/dataset.ts'
import { evidenceOf, positedPart, sameWord } from '../../../core/lexicon/evidence.ts'
import type { FormView, MemberView, SetView, TranscriptState } from '../../../shared/lexicon/contract.ts'
import { currentModel, storedProposal } from '../models.ts'
import { inList, type Sql, unpacked } from '../sql.ts'
import { keptRows, setsWithAside } from './kept-rows.ts'
import { deferredAt, memberOrder } from './order.ts'
import { loanIn, type LoanRow } from '../loans/details.ts'
import { preformAt } from '../preforms/stored.ts'
import { exclusionTest } from '../sources/sources.ts'

type Members = 'members' | 'all_members'

interface SetRow {
  id: number
  code: string
  gloss: string
  note: string
  commentary: string | null
  deferred: number
  part: Part | null
}

interface FormRow extends LoanRow {
  form_id: number
  language_id: number
  text: string
  segments: string
  transcript: TranscriptState
  gloss: string
  concept: string | null
  source: string
  note: string
  origin: Origin
  origin_detail: string
}

interface MemberRow extends FormRow {
  id: number
  set_id: number
  morpheme: number | null
  spans: string | null
  doubtful: number
  exception: string | null
  preform: string | null
  status: ProtoformStatus
  judgement_source: string | null
  judgement_origin: JudgementOrigin | null
}

/** Those of the sets that exist, in the order asked for, without their proposals. */
export function bareSets(
  sql: Sql,
  node: ProtoNode,
  ids: readonly number[],
  members: Members = 'members',
): SetView[] {
  const list = JSON.stringify(ids)
  const rows = sql.all<SetRow>(
    `SELECT id, code, gloss, note, commentary, ${deferredAt(node)} AS deferred,
       (SELECT part FROM parts WHERE set_id = sets.id AND split_id = (SELECT split_id FROM project)) AS part
     FROM sets WHERE id IN ${inList}`,
    list,
  )
  const sets = new Map<number, SetView>(
    rows.map(({ commentary, ...row }) => [
      row.id,
      {
        ...row,
        ...(commentary && { commentary }),
        deferred: row.deferred === 1,
        members: [],
        proposal: null,
      },
    ]),
  )
  const isLeftOut = exclusionTest(sql)
  for (const row of sql.all<MemberRow>(
    `SELECT * FROM ${members} WHERE set_id IN ${inList} ORDER BY ${memberOrder}`,
    list,
  )) {
    sets.get(row.set_id)?.members.push({
      ...memberView(row),
      ...preformAt(sql, node, row.language_id, row.preform),
      ...(isLeftOut(row.language_id, row.source) && { isLeftOut: true }),
    })
  }
  const marked = setsWithAside(sql, node, ids)
  const kept = keptRows(sql, node, marked)
  for (const set of marked.map((id) => sets.get(id)!)) {
    const aside = asideIn(set, kept, node)
    for (const member of set.members) if (aside.has(member.id)) member.aside = aside.get(member.id)
  }
  return ids.flatMap((id) => sets.get(id) ?? [])
}

/** By member, the `aside` that `bareSets` would give it, for a query that reads less of these sets. */
export function asideOf(sql: Sql, node: ProtoNode, ids: readonly number[]): Map<number, MemberView['aside']> {
  const marked = setsWithAside(sql, node, ids)
  const members = marked.length > 0 ? bareSets(sql, node, marked).flatMap((set) => set.members) : []
  return new Map(members.map(({ id, aside }) => [id, aside]))
}

/** As `bareSets`, with the current model's proposals. */
export function setViews(
  sql: Sql,
  node: ProtoNode,
  ids: readonly number[],
  members: Members = 'members',
): SetView[] {
  const sets = bareSets(sql, node, ids, members)
  const model = currentModel(sql, node)
  if (!model) return sets
  return sets.map((set) => {
    const stored = storedProposal(sql, model.id, set.id)
    const ruledOut = set.members
      .filter((member) => member.form.language === node.proto && !isStanding(member))
      .map((member) => positedPart(member.form, member))
    const best = stored?.candidates.find(({ segments }) => !ruledOut.some((form) => sameWord(form, segments)))
    if (!stored || !best) return set
    const stale = stored.evidence !== evidenceHash(evidenceOf(set.members, node))
    return { ...set, proposal: { segments: best.segments, stale } }
  })
}

/** As `setViews`, with the forms that the current transcription lacks. Only the lexicon shows those. */
export function lexiconSets(sql: Sql, node: ProtoNode, ids: readonly number[]): SetView[] {
  return setViews(sql, node, ids, 'all_members')
}

/** Visits every set in order, a page at a time, so that a large project does not hold up the window. */
export async function eachSet(sql: Sql, node: ProtoNode, visit: (set: SetView) => void): Promise<void> {
  const ids = sql.column<number>('SELECT id FROM sets ORDER BY id')
  for (let start = 0; start < ids.length; start += 512) {
    await sql.each(setViews(sql, node, ids.slice(start, start + 512)), visit)
  }
}

/** Equal for equal reflexes. */
export function evidenceHash({ reflexes }: Evidence): string {
  return createHash('sha256').update(JSON.stringify(reflexes)).digest('base64url').slice(0, 16)
}

function memberView(row: MemberRow): MemberView {
  return {
    id: row.id,
    morpheme: row.morpheme,
    spans: row.spans,
    doubtful: row.doubtful === 1,
    exception: row.exception,
    status: row.status,
    source: row.judgement_source ?? '',
    origin: row.judgement_origin,
    form: formView(row),
  }
}

function formView(row: FormRow): FormView {
  return {
    id: row.form_id,
    language: row.language_id,
    text: row.text,
    segments: unpacked(row.segments),
    transcript: row.transcript,
    gloss: row.gloss,
    concept: row.concept ?? '',
    source: row.source,
    note: row.note,
    loan: false,
    ...loanIn(row),
    origin: row.origin,
    originDetail: row.origin_detail,
  }
}
