import type { BookSettings } from '../../../core/book/settings.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { writtenTable } from '../../formats/dictionary/notation.ts'
import type { SoundHistory } from '../../formats/dictionary/sound-history.ts'
import type { Project } from '../../project/project.ts'
import { orthographiesOf } from '../../project/queries/orthographies.ts'
import { familyOf } from '../../project/queries/summary.ts'
import { outsideOf } from '../family/innovations.ts'
import { askAnalysis } from '../workspace/analysis.ts'

/** What the book says of the family's sounds. Only what its sections need is worked out. */
export async function soundHistoryOf(
  project: Project,
  node: ProtoNode,
  { sections, derivations }: Pick<BookSettings, 'sections' | 'derivations'>,
): Promise<SoundHistory> {
  const family = await project.read(familyOf)
  const names = new Map(family.languages.map(({ id, name }) => [id, name]))
  const orthographies = await project.read(orthographiesOf, [...names.keys()])
  const found = sections.correspondences ? await askAnalysis(project, node, 'printedCorrespondences') : null
  return {
    table: found && {
      ...writtenTable(found.table, node.proto, orthographies),
      names: found.table.languages.map((id) => names.get(id)!),
    },
    protoSounds: found?.protoSounds ?? [],
    laws:
      sections.laws || derivations
        ? await askAnalysis(project, node, 'printedLaws', {
            names,
            orthographies,
            withDerivations: derivations,
          })
        : [],
    innovations:
      sections.innovations && node.proto !== null
        ? await askAnalysis(project, node, 'printedInnovations', {
            names,
            outside: outsideOf(family, node),
            orthography: orthographies.get(node.proto),
          })
        : [],
    orthographies: new Map([...orthographies].map(([id, orthography]) => [names.get(id)!, orthography])),
  }
}
