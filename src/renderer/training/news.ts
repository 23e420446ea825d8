import { defineStore } from 'pinia'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'

/** What has changed since the current model was trained. */
export const useNews = defineStore('news', () => {
  const workspace = useWorkspace()
  const isShown = (): boolean => workspace.screen === 'models' || workspace.screen === 'review'
  return { news: useAnswer(() => ask('models.news'), { isShown }) }
})
