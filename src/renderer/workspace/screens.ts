import type { Component } from 'vue'
import type { Screen } from '../../shared/workspace/contract.ts'
import CorrespondencesScreen from '../correspondences/CorrespondencesScreen.vue'
import LexiconScreen from '../lexicon/LexiconScreen.vue'
import ModelsScreen from '../training/ModelsScreen.vue'
import ReviewScreen from '../review/ReviewScreen.vue'

/** The screens of a project, in the order of their tabs and of their shortcuts. */
export const screens: Record<Screen, { label: string; component: Component }> = {
  lexicon: { label: 'Lexicon', component: LexiconScreen },
  correspondences: { label: 'Correspondences', component: CorrespondencesScreen },
  review: { label: 'Review', component: ReviewScreen },
  models: { label: 'Models', component: ModelsScreen },
}

export const screenOrder = Object.keys(screens) as Screen[]
