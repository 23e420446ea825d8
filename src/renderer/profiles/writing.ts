import { defineStore } from 'pinia'
import type { Word } from '../../core/lexicon/cognates.ts'
import { write } from '../../core/profiles/orthography.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'

const useOrthographies = defineStore('orthographies', () => {
  const workspace = useWorkspace()
  const isShown = (): boolean => workspace.screen === 'review'
  const witnesses = useAnswer(() => ask('profile.orthographies'), { isShown, debounce: 2000 })
  return { of: (language: number) => witnesses.value?.get(language) }
})

/** A protoform of the node in view as the linguist writes it, without its asterisk. */
export const writeProtoform = (word: Word): string => write(word, useWorkspace().project?.orthography)

/** The same for a word of one of its witnesses. */
export const writeReflex = (word: Word, language: number): string =>
  write(word, useOrthographies().of(language))
