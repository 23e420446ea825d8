import { UserError } from '../../../core/errors.ts'
import type { Extra } from '../../../core/lexicon/dataset.ts'
import { aliasesIn, isProtoName, type Named, nameMatcher } from '../../../core/family/names.ts'
import { type GivenTree, type Placement, planPlacement } from '../../../core/family/placement.ts'
import { Family, type Taxon } from '../../../core/family/tree.ts'
import { familyOf } from '../queries/summary.ts'
import type { Sql } from '../sql.ts'
import { addLanguage, removeLanguage, setTarget } from './languages.ts'
import { changeLanguages, placeLanguages } from './tree.ts'

/** A tree, with the name of the node that is to be the project's proto-language. */
export type TreeChoice = GivenTree & { proto?: string }

function extraOf(sql: Sql, language: number): Extra {
  return JSON.parse(sql.value<string>('SELECT extra FROM languages WHERE id = ?', language) ?? '{}') as Extra
}

/** The family, with the other names of its languages. */
function namedFamily(sql: Sql): Family<Taxon & Named> {
  const { languages, target } = familyOf(sql)
  return new Family(
    languages.map((language) => ({ ...language, aliases: aliasesIn(extraOf(sql, language.id)) })),
    target,
  )
}

export interface TreePlan extends Placement {
  after: Family<Taxon & Named>
  /** The nodes that are left with nothing, and so are removed. */
  emptied: (Taxon & Named)[]
  /** The languages that were left out for want of a place, and get one. */
  included: (Taxon & Named)[]
  /** The proto-languages that a project from before trees has as attested. */
  marked: (Taxon & Named)[]
}

/** What `adoptTree` would do. */
export function planTree(sql: Sql, tree: GivenTree): TreePlan {
  const stored = namedFamily(sql)
  const isUnmarked = !stored.hasTree && !stored.languages.some(({ reconstructed }) => reconstructed)
  const marked = stored.languages.filter(
    ({ id, name }) => isUnmarked && (isProtoName(name) || /^true$/i.test(extraOf(sql, id).Is_Proto ?? '')),
  )
  const before = new Family(
    stored.languages.map((language) =>
      marked.includes(language) ? { ...language, reconstructed: true } : language,
    ),
    stored.target,
  )
  const placement = planPlacement(before, tree)
  const { added, parents, root } = placement
  let languages = [
    ...before.languages,
    ...added.map((node) => ({ ...node, parent: null, reconstructed: true, excluded: false })),
  ].map((language) =>
    parents.has(language.id) ? { ...language, parent: parents.get(language.id)! } : language,
  )
  const emptied = before.nodes.toReversed().filter(({ id, reconstructed }) => {
    const isEmpty =
      reconstructed &&
      id !== before.target &&
      !parents.has(id) &&
      languages.every(({ parent }) => parent !== id) &&
      !sql.value(
        `SELECT 1 FROM forms WHERE language_id = @id UNION SELECT 1 FROM laws WHERE language_id = @id
         UNION SELECT 1 FROM patterns WHERE target_id = @id UNION SELECT 1 FROM alignments WHERE node_id = @id`,
        { id },
      )
    if (isEmpty) languages = languages.filter((language) => language.id !== id)
    return isEmpty
  })
  const included = before.hasTree
    ? before.unplaced.filter(({ id, excluded }) => excluded && parents.has(id))
    : []
  return { ...placement, emptied, included, marked, after: new Family(languages, before.target ?? root) }
}

/** Replaces the places of the languages that a tree names, and adds the nodes that the project lacks. */
export async function adoptTree(sql: Sql, tree: TreeChoice): Promise<void> {
  if (tree.proto !== undefined) {
    const [known] = nameMatcher(namedFamily(sql).languages)(tree.proto)
    if (known) setTarget(sql, known.id)
  }
  const { added, parents, root, emptied, included, marked } = planTree(sql, tree)
  changeLanguages(sql, {
    kind: 'changeLanguages',
    languages: marked.map(({ id }) => id),
    reconstructed: true,
  })
  const ids = new Map(added.map(({ id, name }) => [id, addLanguage(sql, { name, reconstructed: true })]))
  const stored = (id: number): number => ids.get(id) ?? id
  placeLanguages(
    sql,
    new Map([...parents].map(([id, parent]) => [stored(id), parent && stored(parent)])),
    true,
  )
  changeLanguages(sql, { kind: 'changeLanguages', languages: included.map(({ id }) => id), excluded: false })
  for (const { id } of emptied) await removeLanguage(sql, id)
  const family = namedFamily(sql)
  if (tree.proto === undefined) return family.target === null ? setTarget(sql, stored(root)) : undefined
  const [proto] = nameMatcher(family.languages)(tree.proto)
  const nodes = `The nodes are: ${family.nodes.flatMap(({ id, name }) => (family.childrenOf(id).length > 0 ? name : [])).join(', ')}.`
  if (!proto) throw new UserError(`${tree.source} has no node named “${tree.proto}”. ${nodes}`)
  if (family.childrenOf(proto.id).length === 0)
    throw new UserError(
      `${proto.name} has no witnesses: no language descends from it in ${tree.source}. ${nodes}`,
    )
  setTarget(sql, proto.id)
}
