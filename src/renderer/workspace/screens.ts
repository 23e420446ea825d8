import type { Component } from 'vue'
import type { Screen } from '../../shared/workspace/contract.ts'
import CognatesScreen from '../cognates/CognatesScreen.vue'
import CorrespondencesScreen from '../correspondences/CorrespondencesScreen.vue'
import FamilyScreen from '../family/FamilyScreen.vue'
import LexiconScreen from '../lexicon/LexiconScreen.vue'
import ModelsScreen from '../training/ModelsScreen.vue'
import ReviewScreen from '../review/ReviewScreen.vue'

export const screens: Record<Screen, Component> = {
  lexicon: LexiconScreen,
  cognates: CognatesScreen,
  family: FamilyScreen,
  correspondences: CorrespondencesScreen,
  review: ReviewScreen,
  models: ModelsScreen,
}
