import { unpackedSenses } from '../../../core/entries/senses.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import {
  type Dataset,
  type DatasetForm,
  type DatasetMember,
  type Extra,
  isStanding,
  type Origin,
} from '../../../core/lexicon/dataset.ts'
import { restated } from '../../../core/lexicon/extent.ts'
import { write } from '../../../core/profiles/orthography.ts'
import type { MemberView } from '../../../shared/lexicon/contract.ts'
import { bibliographyOf } from '../bibliography/entries.ts'
import { followsOldProtoforms } from '../model-news.ts'
import { currentModel } from '../models.ts'
import { orthographyOf } from '../queries/orthographies.ts'
import { eachSet } from '../queries/sets.ts'
import { languagesOf } from '../queries/summary.ts'
import { type Sql, unpacked } from '../sql.ts'
import { tonesOf } from '../tones/tones.ts'
import { conceptsIn } from './snapshot.ts'
import { loanIn, type LoanRow } from '../loans/details.ts'
import { formatPreform } from '../../../core/preforms/preform.ts'

interface FormRow extends LoanRow {
  id: number
  language_id: number
  text: string
  segments: string
  code: string
  gloss: string
  concept: string | null
  senses: string | null
  source: string
  note: string
  origin: Origin
  origin_detail: string
  extra: string | null
}

/** The whole project as plain data. A set without a protoform carries its proposal, unless that or its model is out of date. */
export async function extractDataset(sql: Sql, node: ProtoNode, scope?: number): Promise<Dataset> {
  const languages = languagesOf(sql)
  const kept = lookup(sql, 'SELECT id, extra AS value FROM languages WHERE extra IS NOT NULL')
  const languageIndex = new Map(languages.map(({ id }, index) => [id, index]))
  const dataset: Dataset = {
    languages: languages.map(({ id, name, parent, reconstructed, excluded }) => ({
      ...filled({ name }, { extra: parsed(kept.get(id)), reconstructed, excluded }),
      ...(parent !== null && { parent: languageIndex.get(parent)! }),
    })),
    target: languageIndex.get(node.proto ?? 0) ?? null,
    forms: [],
    sets: [],
  }

  const bibliography = bibliographyOf(sql)
  if (bibliography.length > 0) dataset.bibliography = bibliography
  const concepts = conceptsIn(sql.all('SELECT * FROM concepts ORDER BY id'))
  if (concepts.length > 0) dataset.concepts = concepts
  const tones = tonesOf(sql)
  if (tones.length > 0) dataset.tones = tones

  const formIndex = new Map<number, number>()
  await sql.each(sql.all<FormRow>('SELECT * FROM entries ORDER BY id'), (row, index) => {
    formIndex.set(row.id, index)
    dataset.forms.push(datasetForm(row, languageIndex.get(row.language_id) as number))
  })

  const current = currentModel(sql, node)
  const model = current && !followsOldProtoforms(sql, current.id) ? current.name : null
  const extras = lookup(sql, 'SELECT id, extra AS value FROM sets WHERE extra IS NOT NULL')
  const alignments = lookup(
    sql,
    'SELECT membership_id AS id, columns AS value FROM alignments JOIN project USING (transcription_id) WHERE node_id = 0',
  )
  const datasetMember = ({
    id,
    form,
    morpheme,
    spans,
    aside,
    origin,
    doubtful,
    exception,
    preform,
    status,
    source,
  }: MemberView): DatasetMember => ({
    form: formIndex.get(form.id) as number,
    ...restated(form.segments, { morpheme, spans }),
    ...(aside && scope !== undefined && { aside }),
    ...(origin !== null && origin !== 'imported' && { origin }),
    ...(doubtful && { doubtful }),
    ...(exception !== null && { exception }),
    ...(preform && { preform: formatPreform(preform) }),
    ...(status !== 'accepted' && { status }),
    ...(source !== '' && { source }),
    ...(alignments.has(id) && { alignment: unpacked(alignments.get(id) ?? '') }),
  })
  // A file has one alignment and one deferral for a set: those of the project's own proto-language.
  // Only a dictionary asks for the deferrals of a `scope`, and for what is set aside there.
  await eachSet(
    sql,
    { ...node, scope: scope ?? 0 },
    ({ id, code, gloss, note, commentary, part, deferred, members, proposal }) => {
      const settled = members.some((member) => member.form.language === node.proto && isStanding(member))
      dataset.sets.push({
        ...filled(
          { code },
          { gloss, note, commentary, deferred, part: part ?? undefined, extra: parsed(extras.get(id)) },
        ),
        ...(model !== null &&
          proposal &&
          !proposal.stale &&
          !settled && {
            proposal: {
              segments: proposal.segments,
              text: write(proposal.segments, orthographyOf(sql, node.proto!)),
              model,
            },
          }),
        members: members.map(datasetMember),
      })
    },
  )
  return dataset
}

function datasetForm(row: FormRow, language: number): DatasetForm {
  const { code, gloss, source, note } = row
  return filled(
    { language, text: row.text, segments: unpacked(row.segments) },
    {
      code,
      gloss,
      concept: row.concept ?? undefined,
      senses: unpackedSenses(row.senses),
      source,
      note,
      ...loanIn(row),
      origin: row.origin === 'imported' ? undefined : row.origin,
      originDetail: row.origin_detail,
      extra: parsed(row.extra),
    },
  )
}

/** `required`, with those of `optional` that are not empty. */
function filled<Needed extends object, Optional extends object>(
  required: Needed,
  optional: Optional,
): Needed & Partial<Optional> {
  const result = required as Needed & Partial<Optional>
  for (const key in optional) if (optional[key]) (result as Partial<Optional>)[key] = optional[key]
  return result
}

function parsed(extra: string | null | undefined): Extra | undefined {
  return extra ? (JSON.parse(extra) as Extra) : undefined
}

function lookup(sql: Sql, query: string): Map<number, string> {
  return new Map(sql.all<{ id: number; value: string }>(query).map(({ id, value }) => [id, value]))
}
