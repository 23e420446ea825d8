// A project or a file as the search for missing cognates takes it.
import { unalignedSet } from '../../../core/alignment/sets.ts'
import { attestedOnly, type ProtoNode } from '../../../core/family/node.ts'
import { Family } from '../../../core/family/tree.ts'
import type { HeldForm, HeldSet, News } from '../../../core/finds/holdings.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { conceptOf, type Dataset, isStanding } from '../../../core/lexicon/dataset.ts'
import type { Member } from '../../../core/lexicon/evidence.ts'
import { keptRows } from '../../project/queries/kept-rows.ts'
import { bareSets } from '../../project/queries/sets.ts'
import { inList, type Sql, unpacked } from '../../project/sql.ts'

/** The search is always at the project's own proto-language, among attested forms. */
export const searchedNode = (family: Family): ProtoNode => attestedOnly(family.nodeAt(family.target))

type SetWith = Pick<HeldSet, 'code' | 'gloss'> & {
  id: number
  members: (Member & { id: number; form: { id: number; text: string; gloss: string } })[]
}

function heldSet(set: SetWith, kept: ReadonlyMap<number, Word>, node: ProtoNode): HeldSet {
  const words = unalignedSet(set, kept, node)
  const shown = set.members.filter(
    (member) =>
      member.id === words.protoform?.member ||
      (isStanding(member) && node.witnesses.includes(member.form.language)),
  )
  const forms = shown.map(({ id: member, form: { id, language, text, gloss } }) => ({
    member,
    id,
    language,
    text,
    gloss,
  }))
  return { ...words, code: set.code, gloss: set.gloss, forms }
}

export function heldSets(sql: Sql, node: ProtoNode, ids: readonly number[]): HeldSet[] {
  const kept = keptRows(sql, node, ids)
  return bareSets(sql, node, ids).map((set) => heldSet(set, kept, node))
}

export async function heldForms(sql: Sql, { witnesses }: ProtoNode): Promise<HeldForm[]> {
  const forms: HeldForm[] = []
  const rows = sql.all<Omit<HeldForm, 'segments' | 'loan'> & { segments: string; loan: number }>(
    `SELECT id, language_id AS language, text, segments, coalesce(nullif(gloss, ''), concept, '') AS gloss, loan
     FROM entries WHERE language_id IN ${inList} ORDER BY id`,
    JSON.stringify(witnesses),
  )
  await sql.each(rows, (row) =>
    forms.push({ ...row, segments: unpacked(row.segments), loan: row.loan === 1 }),
  )
  return forms
}

/** Ids count from 1, as in `datasetListing`. */
export function datasetNews({ languages, target, forms, sets }: Dataset): News {
  const taxa = languages.map(({ parent, reconstructed = false, excluded = false }, index) => ({
    ...{ id: index + 1, parent: parent === undefined ? null : parent + 1 },
    ...{ reconstructed, excluded },
  }))
  const node = searchedNode(new Family(taxa, typeof target === 'number' ? target + 1 : null))
  const held = forms.map((form, index): HeldForm => {
    const { language, text, segments, loan = false } = form
    return {
      id: index + 1,
      language: language + 1,
      text,
      segments,
      gloss: form.gloss || conceptOf(form),
      loan,
    }
  })
  let members = 0
  return {
    forms: held.filter(({ language }) => node.witnesses.includes(language)),
    sets: sets.map(({ code, gloss = '', ...set }, index) => {
      const own = set.members.map(
        ({ form, morpheme, spans, doubtful = false, exception = null, status = 'accepted' }) => ({
          ...{ id: ++members, form: held[form]!, morpheme, spans },
          ...{ doubtful, exception, status },
        }),
      )
      return heldSet({ id: index + 1, code, gloss, members: own }, new Map(), node)
    }),
    gone: [],
    refusals: [],
  }
}
