// LingPy has a code for a form or for a morpheme. A cognate part that is neither is shown under the codes of the
// morphemes that it touches, and carried exactly in a column of its own.
import { z } from 'zod'
import {
  type DatasetMember,
  type DatasetSet,
  type Dataset,
  judgementOrigins,
  protoformStatuses,
} from '../../../core/lexicon/dataset.ts'
import {
  anchored,
  anchorOf,
  formatSlice,
  parseSlice,
  restated,
  spansOf,
} from '../../../core/lexicon/extent.ts'
import { withoutBlanks } from '../table/values.ts'

export const spansHeader = 'COGNATE_SPANS'

const carriedSpans = z.array(
  z.object({
    set: z.number(),
    slice: z.string(),
    /** The segments that the slice counts. The row's own may be edited. */
    of: z.string(),
    /** The places of the row's cognate cell that stand for it, from 0. */
    places: z.array(z.number()),
    alignment: z.string().optional(),
    // One without a place has its own marks. The others have the row's.
    doubtful: z.boolean().optional(),
    exception: z.string().optional(),
    status: z.enum(protoformStatuses).optional(),
    source: z.string().optional(),
    preform: z.string().optional(),
    origin: z.enum(judgementOrigins).optional(),
  }),
)

/** The cell for a row's members that have spans. `set` is the number of a member's set. */
export function formatSpans(
  members: readonly { set: number; member: DatasetMember; places: number[] }[],
): string {
  const carried = members.map(({ set, member, places }): z.infer<typeof carriedSpans>[number] => {
    const { doubtful, exception, status, source, origin, preform } = member
    const segments = anchorOf(member.spans!)
    return {
      ...{ set, slice: formatSlice(spansOf(segments, member)!), of: segments.join(' '), places },
      alignment: member.alignment?.join(' '),
      ...(places.length === 0 && { doubtful, exception, status, source, origin, preform }),
    }
  })
  return carried.length > 0 ? JSON.stringify(carried) : ''
}

function parsed(cell: string): z.infer<typeof carriedSpans> | undefined {
  try {
    return carriedSpans.parse(JSON.parse(cell))
  } catch {
    return undefined
  }
}

/**
 * Gives members their spans again, unless their codes have been changed. `sets` are by their numbers in the file.
 * A cell that cannot be read stays a kept one.
 */
export function restoreSpans({ forms }: Dataset, sets: ReadonlyMap<string, DatasetSet>): void {
  for (const [index, form] of forms.entries()) {
    const { [spansHeader]: cell, ...extra } = form.extra ?? {}
    const carried = cell && parsed(cell)
    if (!carried) continue
    if (Object.keys(extra).length > 0) form.extra = extra
    else delete form.extra
    for (const { set: number, slice, of, places, alignment, ...marks } of carried) {
      const [set, segments] = [sets.get(String(number)), of.split(' ')]
      const spans = parseSlice(slice, segments.length)
      if (!set || !spans) continue
      const shown = set.members.filter(
        (member) => member.form === index && !member.spans && places.includes(member.morpheme ?? 0),
      )
      if (places.length > 0 && shown.length === 0) continue
      const member = withoutBlanks<DatasetMember>({
        ...(shown[0] ?? marks),
        form: index,
        morpheme: undefined,
        ...restated(form.segments, { spans: anchored(segments, spans) }),
        alignment: alignment?.split(' '),
      })
      const at = shown[0] ? set.members.indexOf(shown[0]) : set.members.length
      set.members = set.members.toSpliced(at, 0, member).filter((other) => !shown.includes(other))
    }
  }
}
