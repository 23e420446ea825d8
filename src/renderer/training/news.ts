import { defineStore } from 'pinia'
import { ask } from '../app/api.ts'
import { useCurrent } from '../app/current.ts'

/** How the protoforms have changed since the current model learned them. */
export const useNews = defineStore('news', () => ({ news: useCurrent(() => ask('models.news')) }))
