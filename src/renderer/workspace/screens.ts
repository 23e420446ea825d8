import type { Component } from 'vue'
import type { Screen } from '../../shared/workspace/screens.ts'
import PublishScreen from '../book/PublishScreen.vue'
import CognatesScreen from '../cognates/CognatesScreen.vue'
import CorrespondencesScreen from '../correspondences/CorrespondencesScreen.vue'
import FamilyScreen from '../family/FamilyScreen.vue'
import LexiconScreen from '../lexicon/LexiconScreen.vue'
import ModelsScreen from '../training/ModelsScreen.vue'
import OverviewScreen from '../overview/OverviewScreen.vue'
import ReviewScreen from '../review/ReviewScreen.vue'

export const screens: Record<Screen, Component> = {
  overview: OverviewScreen,
  lexicon: LexiconScreen,
  cognates: CognatesScreen,
  family: FamilyScreen,
  correspondences: CorrespondencesScreen,
  review: ReviewScreen,
  models: ModelsScreen,
  publish: PublishScreen,
}
