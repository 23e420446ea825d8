import type { ProtoNode } from '../family/node.ts'
import type { Word } from '../lexicon/cognates.ts'
import { alignedPart, isInherited, type Member, standsApart, witnessing } from '../lexicon/evidence.ts'
import { isIncomplete } from '../phonology/signs.ts'
import type { AlignedRow, AlignedSet } from './aligned.ts'
import { type KeptRow, readAlignment } from './notation.ts'
import { bestPath, joined, type Path, type Profile, type ProfileRow, rowOf } from './profile.ts'
import { alignWords } from './progressive.ts'
import type { Scores } from './scores.ts'

/** A member of a set, before it has columns. */
export interface MemberWord extends Omit<AlignedRow, 'cells'> {
  segments: Word
  /** Its imported or edited alignment, if that still spells it. */
  kept: KeptRow | null
}

export interface UnalignedSet {
  set: number
  daughters: readonly MemberWord[]
  protoform: MemberWord | null
}

/**
 * What there is to align of a set, whose members are in their order. `alignments` has the kept rows by member. A
 * subgroup's languages stand beside its protoform, or nothing would show how the two correspond.
 */
export function unalignedSet(
  { id: set, members }: { id: number; members: readonly (Member & { id: number })[] },
  alignments: ReadonlyMap<number, Word>,
  node: ProtoNode,
): UnalignedSet {
  const wordOf = (member: (typeof members)[number]): MemberWord => {
    const { id, form, doubtful } = member
    const kept = alignments.get(id)
    return {
      member: id,
      language: form.language,
      regular: !doubtful && isInherited(member) && !standsApart(member) && !isIncomplete(form.text ?? ''),
      segments: alignedPart(form.segments, member),
      kept: kept ? readAlignment(kept, form.segments, member) : null,
    }
  }
  const daughters = witnessing(members, node).map(wordOf)
  // What an incomplete protoform lacks would be taken for gaps.
  const protoform = members.find(
    ({ form, status }) =>
      form.language === node.proto && status === 'accepted' && !isIncomplete(form.text ?? ''),
  )
  return {
    set,
    daughters: daughters.sort((left, right) => left.language - right.language),
    protoform: protoform ? wordOf(protoform) : null,
  }
}

/** The daughters of a set in columns. A column that was kept for the protoform alone is empty. */
export interface Daughters {
  rows: readonly AlignedRow[]
  /** The kept row that sets the columns, and which of its columns each of these is. Null if none is kept. */
  frame: { row: KeptRow; columns: readonly (number | null)[] } | null
}

/** The language under which protoforms are scored, whichever language is the target. */
export const ancestor = 0

const singly = (segments: Word): Word[] => segments.map((segment) => [segment])

const along = <Item>(path: Path, items: readonly Item[], missing: Item): Item[] =>
  path.map(([column]) => (column === null ? missing : items[column]!))

/** The kept rows of the commonest width. Any other was made for other columns. */
function agreeing(daughters: readonly MemberWord[]): MemberWord[] {
  const widths = Map.groupBy(
    daughters.filter(({ kept }) => kept),
    ({ kept }) => kept!.cells.length,
  )
  const rows = [...widths.values()].reduce((most, group) => (group.length > most.length ? group : most), [])
  // Rows that all differ in width, and have no gap, group or bracket, are only the segments of their forms.
  const isBare = ({ kept }: MemberWord): boolean =>
    kept!.cells.every(({ length }) => length === 1) && !kept!.aside.includes(true)
  return rows.length === 1 && widths.size > 1 && isBare(rows[0]!) ? [] : rows
}

/** The members that are fitted into a kept alignment, for want of a row of their own in it. */
export function fittedMembers({ daughters, protoform }: UnalignedSet): number[] {
  const width = agreeing(daughters)[0]?.kept?.cells.length
  if (width === undefined) return []
  const all = protoform ? [...daughters, protoform] : daughters
  return all.filter(({ kept }) => kept?.cells.length !== width).map(({ member }) => member)
}

/** Kept rows stay as they are to each other, and the other forms are fitted in. Without any, all are aligned. */
export function alignDaughters(scores: Scores, daughters: readonly MemberWord[]): Daughters {
  const kept = new Set(agreeing(daughters))
  const fixed: ProfileRow[] = []
  const free: ProfileRow[] = []
  daughters.forEach((word, index) => {
    if (kept.has(word)) fixed.push(rowOf(scores, index, word.language, word.kept!.cells))
    else free.push(rowOf(scores, index, word.language, singly(word.segments)))
  })
  let profile: Profile = fixed.length > 0 ? fixed : alignWords(scores, free)
  let frame: Daughters['frame'] = null
  if (fixed.length > 0) {
    const rows = [...kept].map((word) => word.kept!)
    const row = rows.find(({ aside }) => aside.includes(true)) ?? rows[0]!
    let columns: (number | null)[] = row.cells.map((_, column) => column)
    for (const word of free) {
      const { path } = bestPath(scores, profile, [word])
      profile = joined(profile, [word], path)
      columns = along(path, columns, null)
    }
    frame = { row, columns }
  }
  const rows = profile
    .toSorted((first, second) => first.index - second.index)
    .map(({ index, cells }) => {
      const { member, language, regular } = daughters[index]!
      return { member, language, regular, cells: cells.map(({ segments }) => segments) }
    })
  return { rows, frame }
}

function placeProtoform(
  scores: Scores,
  { rows, frame }: Daughters,
  word: MemberWord,
): [Path, readonly Word[]] {
  if (frame && word.kept?.cells.length === frame.row.cells.length) {
    return [frame.columns.map((kept, column) => [column, kept]), word.kept.cells]
  }
  const cells = rows.length === 0 && word.kept ? word.kept.cells : singly(word.segments)
  if (rows.length === 0) return [cells.map((_, column) => [null, column]), cells]
  const witnesses = rows.some(({ regular }) => regular) ? rows.filter(({ regular }) => regular) : rows
  const profile = witnesses.map((row, index) => rowOf(scores, index, row.language, row.cells))
  return [bestPath(scores, profile, [rowOf(scores, 0, ancestor, cells)]).path, cells]
}

/** Fits the protoform to the daughters, which stay as they are to each other. No column of the result is empty. */
export function completeSet(
  scores: Scores,
  { set, protoform }: UnalignedSet,
  daughters: Daughters,
): AlignedSet {
  const { rows, frame } = daughters
  const [steps, cells] = protoform
    ? placeProtoform(scores, daughters, protoform)
    : [(rows[0]?.cells ?? []).map((_, column): Path[number] => [column, null]), []]
  const path = steps.filter(
    ([column, own]) =>
      (own !== null && cells[own]!.length > 0) ||
      (column !== null && rows.some((row) => row.cells[column]!.length > 0)),
  )
  const alone = rows.length === 0 ? protoform?.kept : null
  const marks = path.map(([column, own]) =>
    alone ? alone.aside[own!] : frame?.row.aside[frame.columns[column ?? -1] ?? -1],
  )
  // A new column in the midst of those set aside goes with them.
  const isMarked = (mark?: boolean): boolean => mark !== undefined
  const aside = marks.map(
    (mark, at) => mark ?? Boolean(marks.slice(0, at).findLast(isMarked) && marks.slice(at).find(isMarked)),
  )
  const unchanged = path.length === rows[0]?.cells.length && path.every(([column]) => column !== null)
  return {
    set,
    rows: unchanged ? rows : rows.map((row) => ({ ...row, cells: along(path, row.cells, []) })),
    protoform: protoform && {
      member: protoform.member,
      language: protoform.language,
      regular: protoform.regular,
      cells: path.map(([, own]) => (own === null ? [] : cells[own]!)),
    },
    aside,
    kept: frame !== null || Boolean(alone),
  }
}
