<script setup lang="ts">
import type { Component } from 'vue'
import { tabNames } from '../../shared/workspace/screens.ts'
import AlignmentDialog from '../alignment/AlignmentDialog.vue'
import { useWorkspace } from '../app/workspace.ts'
import TabbedScreen from '../components/TabbedScreen.vue'
import HypothesesTab from '../hypotheses/HypothesesTab.vue'
import SoundLaws from '../laws/SoundLaws.vue'
import LoansTab from '../loans/LoansTab.vue'
import AffixesTab from '../morphology/AffixesTab.vue'
import OffersTab from '../offers/OffersTab.vue'
import TonesTab from '../tones/TonesTab.vue'
import RevisionDialog from '../revisions/RevisionDialog.vue'
import { useRevising } from '../revisions/state.ts'
import ChangeDialog from './ChangeDialog.vue'
import IrregularTab from './IrregularTab.vue'
import './matrix.css'
import PatternsTab from './PatternsTab.vue'
import ProtoSoundsTab from './ProtoSoundsTab.vue'
import { type Tab, useCorrespondences } from './state.ts'

const workspace = useWorkspace()
const screen = useCorrespondences()
const revising = useRevising()
const tabs: Record<Tab, Component> = {
  patterns: PatternsTab,
  sounds: ProtoSoundsTab,
  tones: TonesTab,
  irregular: IrregularTab,
  loans: LoansTab,
  affixes: AffixesTab,
  laws: SoundLaws,
  offers: OffersTab,
  hypotheses: HypothesesTab,
}
</script>

<template>
  <TabbedScreen v-model="screen.tab" label="Correspondences" :tabs="tabNames.correspondences">
    <KeepAlive :key="workspace.family.hasTree ? workspace.target?.id : undefined"
      ><component :is="tabs[screen.tab]"
    /></KeepAlive>
    <template #dialogs>
      <AlignmentDialog
        v-if="screen.aligning"
        :set="{ id: screen.aligning.set, code: '', gloss: screen.aligning.name }"
        @close="screen.aligning = null"
      />
      <RevisionDialog
        v-if="revising.opened"
        :initial="revising.opened"
        :hypothesis="revising.hypothesis"
        @close="revising.opened = null"
      />
      <ChangeDialog v-if="screen.pending" :change="screen.pending" @close="screen.pending = null" />
    </template>
  </TabbedScreen>
</template>
