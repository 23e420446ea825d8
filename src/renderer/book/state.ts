import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import type { BookSettings } from '../../core/book/settings.ts'
import type { BookChange } from '../../shared/book/change.ts'
import type { BookPlace } from '../../shared/book/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'

/** The pages on which a setting shows. */
export type Showing = 'title' | 'introduction' | 'entries'

/** Milliseconds after the last key before the pages are printed again. */
const pause = 250

/** The book's settings, and the pages of it that the Publish screen shows. */
export const useBook = defineStore('book', () => {
  const workspace = useWorkspace()
  const isShown = (): boolean => workspace.screen === 'publish'
  const settings = useAnswer(() => ask('book.settings'), { isShown })
  /** What is typed and not yet stored. */
  const typing = shallowRef<Partial<BookSettings>>({})
  const place = ref<BookPlace>('title')
  watch(
    () => workspace.project?.path,
    () => ([typing.value, place.value] = [{}, 'title']),
  )

  const question = computed(() => ({ place: place.value, typing: typing.value }))
  const stamp = (): string => JSON.stringify([workspace.project?.revision, question.value])
  const answer = useAnswer(
    async () => ({ asked: stamp(), preview: await ask('book.preview', question.value) }),
    {
      argument: () => question.value,
      debounce: pause,
      isShown,
    },
  )
  const isCurrent = computed(() => answer.value?.asked === stamp())
  const preview = computed(() => (typeof answer.value?.preview === 'object' ? answer.value.preview : null))
  /** Why there is no book. */
  const obstacle = computed(() => (typeof answer.value?.preview === 'string' ? answer.value.preview : null))

  watch(preview, async (shown) => {
    if (shown?.isPartial && (await workspace.query(() => ask('book.analysed').then(isShown))))
      await answer.refresh()
  })

  function turnTo(part: string): void {
    place.value = { part, block: 0 }
  }

  function reveal(showing?: Showing): void {
    if (showing === 'introduction') turnTo(showing)
    else if (showing === 'title' || (showing && !preview.value?.hasEntries)) place.value = showing
  }

  function change(asked: BookChange, shownIn?: Showing): Promise<unknown> {
    reveal(shownIn)
    return workspace.edit({ kind: 'changeBook', change: asked })
  }

  /** Has the pages show a text before it is stored. Undefined takes it back. */
  function type<Name extends keyof BookSettings>(name: Name, value: BookSettings[Name] | undefined): void {
    typing.value = { ...typing.value, [name]: value }
  }

  return {
    settings: computed(() => settings.value),
    place,
    preview,
    obstacle,
    isCurrent,
    turnTo,
    reveal,
    change,
    type,
  }
})
