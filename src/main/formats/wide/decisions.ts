import {
  type DatasetForm,
  type DatasetMember,
  type DatasetSet,
  isStanding,
} from '../../../core/lexicon/dataset.ts'
import { formatOrigin, keyword, originOf, statusOf } from '../table/values.ts'

/** Several protoforms each have their own status and origin, listed in their order. */
const separator = '; '

/** The status cell of a set with these protoforms. */
export function formatStatus(set: DatasetSet, protoforms: readonly DatasetMember[]): string {
  const words: string[] = protoforms.map((member) => member.status ?? 'accepted')
  if (set.deferred) words.push('deferred')
  else if (set.proposal && !protoforms.some(isStanding)) words.push('unreviewed')
  return words.join(separator)
}

export function formatOrigins(protoforms: readonly DatasetMember[], forms: readonly DatasetForm[]): string {
  return protoforms.map((member) => formatOrigin(forms[member.form]!)).join(separator)
}

/**
 * Gives a set's protoforms the statuses and origins in its cells. A cell that says something else, such as a
 * linguist's own "to check", is returned as `unread`, to be kept.
 */
export function applyDecisions(
  statusCell: string,
  originCell: string,
  protoforms: readonly DatasetMember[],
  forms: DatasetForm[],
): { deferred: boolean; unread: [string, string][] } {
  const unread: [string, string][] = []
  if (statusCell === '' && originCell === '') return { deferred: false, unread }

  const words = keyword(statusCell).split(/\s*;\s*/)
  const statuses = words.map(statusOf).filter((status) => status !== undefined)
  // Those from a column of their own are listed last. Their words must not pass to a protoform typed in since.
  const [standing, records] = [
    protoforms.filter(isStanding),
    protoforms.filter((member) => !isStanding(member)),
  ]
  const listed = statuses.filter((status) => !records.some((member) => member.status === status))
  for (const [index, member] of standing.entries()) {
    const status = listed[index] ?? listed.at(-1)
    if (status && status !== 'accepted') member.status = status
  }
  const understood = words.every((word) => statusOf(word) || word === 'deferred' || word === 'unreviewed')
  if (!understood || (statuses.length > 0 && protoforms.length === 0)) unread.push(['Status', statusCell])

  const origins = originCell.split(/; (?=(?:imported|typed|model|pattern)(?:[:;]|$))/).map(originOf)
  if (origins.includes(null) || protoforms.length === 0) unread.push(['Origin', originCell])
  else {
    const ofRecords = origins.splice(listed.length < statuses.length ? listed.length : standing.length)
    for (const [index, { form }] of standing.entries()) Object.assign(forms[form]!, origins[index])
    for (const [index, { form }] of records.entries()) Object.assign(forms[form]!, ofRecords[index])
  }

  return { deferred: words.includes('deferred'), unread }
}
