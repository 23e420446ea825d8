import { cached } from '../../../core/cache.ts'
import { placementOf } from '../../../core/family/innovations/placement.ts'
import { subgroupsOf, weightOf } from '../../../core/family/innovations/subgroups.ts'
import { innovationsOf, type Material, wellAttested } from '../../../core/family/innovations/table.ts'
import { pathTo } from '../../../core/family/node.ts'
import { isInherited } from '../../../core/lexicon/evidence.ts'
import { spell, starred } from '../../../core/phonology/segments.ts'
import type { SharedInnovations } from '../../../shared/family/innovations.ts'
import { daughterOf } from '../laws/daughters.ts'
import type { Replica } from '../replica.ts'

/** The node as if it had no tree: the attested witnesses speak for themselves, and no lower protoform does. */
export function materialOf(replica: Replica, outside: readonly number[]): Material {
  const { node } = replica.settings
  const languages = node.witnesses.filter((id) => !node.reconstructed.includes(id))
  const flat = {
    ...node,
    witnesses: languages,
    parents: Object.fromEntries(languages.map((id) => [id, node.proto])),
  }
  const sets = replica.sets.map(({ id: set, gloss, members }) => {
    const forms = replica.unalignedAt(flat, set)
    const form = members.find(({ id }) => id === forms.protoform?.member)?.form
    // The text has the author's own notation, unless it is only the segments with spaces between.
    const written = form && (form.text.includes(' ') ? spell(form.segments) : form.text)
    const isOlder = members.some((member) => outside.includes(member.form.language) && isInherited(member))
    return { set, gloss, forms, isOlder, protoform: written === undefined ? null : starred(written) }
  })
  const paths = languages.map((language) =>
    pathTo(node, language)
      .map((id) => daughterOf(replica, id).applied)
      .filter(({ rules }) => rules.length > 0),
  )
  return { languages, sets, paths }
}

/** `outside` are the node's ancestors and outgroups. */
export const sharedInnovations = cached(
  (replica: Replica, outside: readonly number[]): SharedInnovations => {
    const material = materialOf(replica, outside)
    const innovations = innovationsOf(material)
    const { subgroups, order } = subgroupsOf(
      innovations,
      wellAttested(innovations, material.languages.length),
    )
    const sparse = [...material.languages.keys()].filter((index) => !order.includes(index))
    const ids = (indices: readonly number[]): number[] => indices.map((index) => material.languages[index]!)
    const columns = [...order, ...sparse]
    return {
      languages: ids(columns),
      sparse: ids(sparse),
      protoforms: material.sets.filter(({ protoform }) => protoform).length,
      innovations: innovations.map((each) => ({
        ...each,
        observations: columns.map((index) => each.observations[index]!),
      })),
      subgroups: subgroups.map((group) => {
        const weightIn = (language: number, state: string): number =>
          weightOf(
            group.evidence.filter(
              ({ innovation }) => innovations[innovation]!.observations[language]!.state === state,
            ),
          )
        return {
          ...group,
          languages: ids(group.languages),
          possible: ids(
            sparse.filter((language) => weightIn(language, 'shared') > weightIn(language, 'absent')),
          ),
          placement: placementOf(replica.settings.node, ids(group.languages), ids(order)),
        }
      }),
      setNames: Object.fromEntries(replica.sets.map(({ id, gloss, code }) => [id, gloss || code])),
    }
  },
  ({ revision, settings }, outside) => [revision, settings, outside.join()],
)
