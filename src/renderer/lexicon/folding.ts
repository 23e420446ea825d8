import type { LanguageView } from '../../shared/lexicon/contract.ts'
import { toggled, useViews } from '../app/views.ts'
import { useWorkspace } from '../app/workspace.ts'

/** The nodes that can be folded: those with a column, but for the node in view and its ancestors. */
export function subgroupsInView(): LanguageView[] {
  const { family, target, daughters } = useWorkspace()
  const { hasOnlyWitnesses } = useViews()
  return family.nodes.filter(
    (node) =>
      !node.hidden &&
      !(target && family.descends(target.id, node.id)) &&
      (!hasOnlyWitnesses || daughters.includes(node)),
  )
}

/** The folded subgroups that a language is in. */
export function foldedInto(language: number): number[] {
  const { foldedInLexicon } = useViews()
  return useWorkspace()
    .family.ancestorsOf(language)
    .filter((node) => foldedInLexicon.includes(node) && subgroupsInView().some(({ id }) => id === node))
}

export function toggleSubgroup(node: number): void {
  const views = useViews()
  views.foldedInLexicon = toggled(views.foldedInLexicon, node)
}

/** Folds the subgroups that have no other below them, so that the branches between stay in view. */
export function foldLowestSubgroups(): void {
  const { family } = useWorkspace()
  const subgroups = subgroupsInView().map(({ id }) => id)
  useViews().foldedInLexicon = subgroups.filter(
    (node) => !subgroups.some((other) => family.ancestorsOf(other).includes(node)),
  )
}

/** Undoes the choices of view that keep a language out of the grid. */
export function unfoldTo(language: number): void {
  const views = useViews()
  if (views.hasOnlyWitnesses && useWorkspace().others.some(({ id }) => id === language))
    views.hasOnlyWitnesses = false
  foldedInto(language).forEach(toggleSubgroup)
}
