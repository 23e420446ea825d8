import { Project } from '../../src/main/project/project.ts'
import { change } from '../merging/support.ts'
import { toySets } from '../support/family.ts'
import { projectOf } from '../support/projects.ts'

export const [root, inner, north, south, west] = [1, 2, 3, 4, 5]

/**
 * 70 sets. Proto has the protoforms of the first 50, and Inner of the 30 from the 21st. The last set is in North alone,
 * and the one before it in North and West. `outside` rewrites the forms of Proto and West.
 */
export function toyRows(outside: (form: string, set: number) => string = (form) => form): string {
  const rows = toySets(70).map(({ gloss, proto, reflexes }, index) => {
    const [first, second, third] = reflexes.map((reflex) => reflex.join(''))
    return [
      gloss,
      index < 50 ? outside(proto.join(''), index) : '',
      index >= 20 && index < 50 ? proto.join('').replaceAll('u', 'y') : '',
      first,
      index < 68 ? second : '',
      index < 69 ? outside(third, index) : '',
    ]
  })
  return [['Gloss', 'Proto', 'Inner', 'North', 'South', 'West'], ...rows]
    .map((row) => row.join('\t'))
    .join('\n')
}

/** ((North, South)Inner, West)Proto */
export async function toyTree(table = toyRows(), project = Project.inMemory()): Promise<Project> {
  await projectOf(table, project)
  await change(project, { kind: 'placeLanguages', languages: [north, south], parent: inner })
  await change(project, { kind: 'changeLanguages', languages: [inner], reconstructed: true })
  return project
}
