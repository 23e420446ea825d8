import type { ProtoNode } from '../family/node.ts'
import { isStanding } from '../lexicon/dataset.ts'
import { isInherited, standsApart, type Member, witnessing } from '../lexicon/evidence.ts'
import { cognateSpans } from '../lexicon/extent.ts'
import { isIncomplete } from '../phonology/signs.ts'
import { rootIn } from './leftovers.ts'
import type { Cognate } from './morphology.ts'
import { range, soundRowOf } from './words.ts'

/**
 * A set's accepted protoforms and its witnesses' forms. The protoforms stay as the linguist has them, and so does any
 * part that has been chosen. A draft says nothing, since it was spelled out from the words as they stand.
 */
export function cognatesOf(
  { id: set, members }: { id: number; members: readonly (Member & { id: number })[] },
  node: ProtoNode,
): Cognate[] {
  const protoforms = members.filter(
    ({ form, status }) => form.language === node.proto && status === 'accepted',
  )
  return [...protoforms, ...witnessing(members, node).filter(isStanding)].map((member) => {
    const { text = '', segments, language } = member.form
    const row = soundRowOf({ text, segments })
    const spans = cognateSpans(segments, member)
    const isProtoform = language === node.proto
    const speaks = isInherited(member) && !standsApart(member) && !member.doubtful && !isIncomplete(text)
    return {
      ...row,
      member: member.id,
      set,
      language,
      settled: spans ? rootIn(row, spans) : isProtoform ? range(0, row.sounds.length) : null,
      voice: !speaks ? 'none' : isProtoform || node.reconstructed.includes(language) ? 'protoform' : 'reflex',
    }
  })
}
