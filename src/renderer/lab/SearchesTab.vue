<script setup lang="ts">
import type { LabView } from '../../shared/lab/contract.ts'
import EmptyState from '../components/EmptyState.vue'
import SearchReport from './SearchReport.vue'

defineProps<{ view: LabView }>()
</script>

<template>
  <EmptyState v-if="view.searches.length === 0" title="No searches yet">
    A search tries many settings of one system, to find those that do best on your dev sets. Choose a system
    such as gru, and press Search settings.
  </EmptyState>
  <SearchReport v-for="search in view.searches.toReversed()" :key="search.id" :search />
</template>
