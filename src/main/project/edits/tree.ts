import { UserError } from '../../../core/errors.ts'
import { isProtoName } from '../../../core/family/names.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import { familyOf } from '../queries/summary.ts'
import type { Sql } from '../sql.ts'
import { addTypedLanguage, languageName, moveLanguage, setParent, setTarget } from './languages.ts'

/**
 * Gives languages their parents, or for null takes them out of the tree. Languages that so far only hung from the
 * project's proto-language, for want of a tree, are placed there first, unless the new tree `standsAlone`.
 */
export function placeLanguages(
  sql: Sql,
  parents: ReadonlyMap<number, number | null>,
  standsAlone = false,
): void {
  const family = familyOf(sql)
  const wanted = new Map([
    ...family.languages.map(({ id, parent }) => [id, standsAlone ? parent : family.parentOf(id)] as const),
    ...parents,
  ])
  for (const [id, parent] of wanted) {
    const name = languageName(sql, id)
    for (
      let above = parent, steps = 0;
      above !== null && steps <= wanted.size;
      above = wanted.get(above) ?? null, steps++
    ) {
      if (above !== id) continue
      const cause = parent === id ? 'itself' : `${languageName(sql, parent!)}, which descends from it`
      throw new UserError(`${name} cannot descend from ${cause}.`)
    }
  }
  for (const parent of parents.values()) if (parent !== null) languageName(sql, parent)
  // A project from before trees does not say that its proto-language is reconstructed.
  const isUnmarked = !family.hasTree && !family.languages.some(({ reconstructed }) => reconstructed)
  if (isUnmarked && family.target !== null && isProtoName(languageName(sql, family.target)))
    changeLanguages(sql, { kind: 'changeLanguages', languages: [family.target], reconstructed: true })
  for (const [id, parent] of wanted)
    setParent(sql, id, family.parentOf(id) ?? (family.hasTree ? null : family.target), parent)
}

/** Puts languages under a new proto-language, which hangs from their lowest common ancestor. Answers with its id. */
export function groupLanguages(
  sql: Sql,
  { languages, name }: { languages: readonly number[]; name: string },
): number {
  const family = familyOf(sql)
  // What is below a chosen language goes with it.
  const tops = family.topmost(languages)
  const above = tops.filter((id) => family.isPlaced(id)).map((id) => family.parentOf(id))
  const parent = above.includes(null)
    ? null
    : above.length > 0
      ? family.commonAncestor(above as number[])
      : family.target
  // The tree is fixed before the new language is there, so that it does not change what hangs from the proto-language.
  placeLanguages(sql, new Map())
  const node = addTypedLanguage(sql, name, true)
  placeLanguages(sql, new Map([[node, parent], ...tops.map((id) => [id, node] as const)]), true)
  moveLanguage(
    sql,
    node,
    family.languages.findIndex(({ id }) => tops.includes(id)),
  )
  if (family.target === null) setTarget(sql, node)
  return node
}

export function changeLanguages(
  sql: Sql,
  { languages, reconstructed, excluded }: EditOf<'changeLanguages'>,
): void {
  for (const id of languages) {
    if (reconstructed !== undefined)
      sql.run('UPDATE languages SET reconstructed = ? WHERE id = ?', Number(reconstructed), id)
    if (excluded !== undefined)
      sql.run('UPDATE languages SET excluded = ? WHERE id = ?', Number(excluded), id)
  }
}
