import type { AlignedRow, AlignedSet } from '../../core/aligned.ts'
import type { Word } from '../../core/cognates.ts'
import { cognatePart, isInherited } from '../../core/evidence.ts'
import { alignPair } from '../../core/pairwise.ts'
import type { Project } from '../project/project.ts'
import { eachSet } from '../project/queries/sets.ts'
import { targetOf } from '../project/queries/summary.ts'

/** Every set in columns, in the order of their ids. A row's cells, joined, are its `cognatePart`. */
export function alignedSets(project: Project): Promise<AlignedSet[]> {
  return project.read(async (sql) => {
    const target = targetOf(sql)
    const sets: AlignedSet[] = []
    await eachSet(sql, ({ id, members }) => {
      const daughters = members.filter(({ form }) => form.language !== target)
      const proto = members.find(({ form, status }) => form.language === target && status === 'accepted')
      const rows: (AlignedRow & { cells: Word[] })[] = []
      const guide: string[] = []
      for (const member of proto ? [...daughters, proto] : daughters) {
        const pairs = alignPair(guide, cognatePart(member.form.segments, member.morpheme))
        pairs.forEach(([known, added], column) => {
          if (known !== null) return
          guide.splice(column, 0, added!)
          for (const row of rows) row.cells.splice(column, 0, [])
        })
        const cells = pairs.map(([, added]) => (added === null ? [] : [added]))
        const regular = isInherited(member) && !member.doubtful
        rows.push({ member: member.id, language: member.form.language, cells, regular })
      }
      const protoform = proto ? rows.pop()! : null
      sets.push({ set: id, rows, protoform, aside: guide.map(() => false), kept: false })
    })
    return sets
  })
}
