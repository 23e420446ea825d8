import { UserError } from '../../../core/errors.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { detailFits } from '../../../core/lexicon/cell.ts'
import { formatPreform, preformKey, readPreform } from '../../../core/preforms/preform.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import { segmenterOf } from '../edits/forms.ts'
import { languageName } from '../edits/languages.ts'
import type { Sql } from '../sql.ts'
import { protoOf, storedPreforms, storePreform } from './stored.ts'
import type { RevisionEdit } from '../../../shared/revisions/contract.ts'
import { rewritten } from '../../../core/revisions/writing.ts'
import { orthographyOf } from '../queries/orthographies.ts'

/** A new pre-form belongs to the node, and its text is read as that language's forms are. Empty text removes it. */
export function changePreform(sql: Sql, change: EditOf<'changePreform'>, node: ProtoNode): void {
  const row = sql.get<{ language: number; preform: string | null }>(
    'SELECT language_id AS language, preform FROM all_members WHERE id = ?',
    change.member,
  )
  if (!row) throw new UserError('That form is no longer in the set.')
  const old = readPreform(row.preform)
  const text = change.text?.trim().replace(/^[<*\s]+/, '') ?? old?.text ?? ''
  if (text === '') return storePreform(sql, change.member, null)

  const proto = old ? protoOf(sql, old) : node.proto
  if (proto === null || (!old && !(row.language in node.parents)))
    throw new UserError('Only a reflex can have a pre-form. Choose a proto-language that it descends from.')
  const given = change.segments ?? (text === old?.text ? old.segments : [])
  const preform = {
    text,
    segments: given.length > 0 ? given : segmenterOf(sql, proto)(text),
    label: change.label?.trim() ?? old?.label ?? '',
    language: proto === protoOf(sql, { language: '' }) ? '' : languageName(sql, proto),
  }
  if (preform.segments.length === 0) throw new UserError(`“${text}” has no sounds, so it is no pre-form.`)
  const notation = formatPreform(preform)
  const read = readPreform(notation)
  if (read?.text !== text || read.label !== preform.label || !detailFits(notation))
    throw new UserError(
      'Give one pre-form and a plain label, such as *gonu and o-grade. Close every bracket.',
    )
  storePreform(sql, change.member, preform)
}

/** Gives pre-forms of a proto-language the segments that a revision has for them. Their text follows. */
export function revisePreforms(sql: Sql, proto: number, revised: RevisionEdit['forms']): void {
  const [stored, read, orthography] = [
    storedPreforms(sql),
    segmenterOf(sql, proto),
    orthographyOf(sql, proto),
  ]
  for (const { form, segments } of revised) {
    const member = preformKey(form)
    const old = stored.get(member)!
    const { text, segments: sounds } = rewritten(old, segments, read, orthography)
    storePreform(sql, member, { ...old, text, segments: sounds })
  }
}
