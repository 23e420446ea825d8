import { useLocalStorage } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, type WritableComputedRef } from 'vue'
import { useWorkspace } from './workspace.ts'

/** With more languages than these, a column or a row for each no longer fits a small window. */
const mostColumns = 12
const mostRows = 8

/** How the Lexicon and Review show the open project. That suits a screen, so this computer keeps it, not the project. */
export const useViews = defineStore('views', () => {
  const workspace = useWorkspace()
  const byProject = useLocalStorage<Record<string, Record<string, unknown>>>('views', {})

  function choice<Value>(name: string, usual: () => Value): WritableComputedRef<Value> {
    const path = (): string => workspace.project?.path ?? ''
    return computed({
      get: () => (byProject.value[path()]?.[name] as Value | undefined) ?? usual(),
      set: (value) => (byProject.value[path()] = { ...byProject.value[path()], [name]: value }),
    })
  }
  const none: readonly never[] = []

  return {
    /** Whether the Lexicon lists each set's forms, in place of a column for each language. */
    isCompact: choice('isCompact', () => (workspace.project?.languages.length ?? 0) > mostColumns),
    hasFullNames: choice('hasFullNames', () => false),
    hasOnlyWitnesses: choice('hasOnlyWitnesses', () => false),
    /** The nodes whose descendants the Lexicon leaves out. */
    foldedInLexicon: choice<readonly number[]>('foldedInLexicon', () => none),
    /** Whether Review sums up the chosen candidate, in place of a row for each reflex. */
    isSummary: choice('isSummary', () => workspace.daughters.length > mostRows),
    /** The nodes whose rows Review's table leaves out. */
    foldedInReview: choice<readonly number[]>('foldedInReview', () => none),
    /** The subgroups whose own forms Review shows under the protoform that stands for them. */
    unfoldedInReview: choice<readonly number[]>('unfoldedInReview', () => none),
    /** The parts of the summary that are folded. */
    foldedParts: choice<readonly string[]>('foldedParts', () => ['missing']),
  }
})

/** A list without an item that it has, or with one that it lacks. */
export function toggled<Item>(list: readonly Item[], item: Item): Item[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item]
}
