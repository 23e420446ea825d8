<script setup lang="ts">
import { ArrowLeft } from '@lucide/vue'
import { computedAsync } from '@vueuse/core'
import { computed, onMounted, useTemplateRef } from 'vue'
import { counted } from '../../core/counted.ts'
import type { RunView } from '../../shared/lab/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import { duration, percent } from '../workspace/wording.ts'
import RunAnalysis from './results/RunAnalysis.vue'
import RunMisses from './results/RunMisses.vue'
import RunState from './RunState.vue'
import { useLab } from './state.ts'
import { scoredOn } from './wording.ts'

const { run } = defineProps<{ run: RunView }>()
const lab = useLab()
const workspace = useWorkspace()
const messages = useMessages()

const back = useTemplateRef('back')
onMounted(() => back.value?.focus())

const finished = computed(() => (run.status === 'done' ? run.id : null))
const analysis = computedAsync(() => (finished.value ? ask('lab.analyse', finished.value) : null), null, {
  onError: messages.fail,
})

const facts = computed(() => {
  const { record, settings, label } = run
  const planned = { Settings: `${label}; seed ${settings.seed}`, 'Scored on': scoredOn(run) }
  if (!record) return planned
  const { sets, scores, started, seconds, device, version, dataHash, notes } = record
  const time = new Date(started).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
  return {
    ...planned,
    ...(scores && { Right: `${percent(scores.acc, 1)}; before reranking, ${percent(scores.beamAcc, 1)}` }),
    Sets: `${counted(sets.train, 'set')} to learn from, ${sets.tune} to tune on, ${sets.scored} to score`,
    Record: [time, duration(seconds), device && `device ${device}`, `Urform ${version}`, `data ${dataHash}`]
      .filter(Boolean)
      .join(' · '),
    ...(notes.length > 0 && { Notes: notes.join(' ') }),
  }
})

function repeat(): Promise<void> {
  return messages.attempt(async () => {
    await ask('lab.repeat', run.id)
    lab.show('runs')
  })
}
</script>

<template>
  <header class="flex-row">
    <button ref="back" class="quiet" aria-label="Back to the list" @click="lab.opened = null">
      <ArrowLeft />
    </button>
    <h2>Run {{ run.id }}</h2>
    <RunState :id="run.id" :status="run.status" />
    <span class="grow" />
    <button v-if="run.status !== 'waiting'" @click="repeat">Run again</button>
  </header>
  <p v-if="run.reason" class="notice" :class="{ bad: run.status === 'failed' }">{{ run.reason }}</p>
  <dl>
    <template v-for="(value, name) in facts" :key="name">
      <dt class="soft">{{ name }}</dt>
      <dd>{{ value }}</dd>
    </template>
  </dl>
  <RunAnalysis v-if="analysis" :analysis @pick="workspace.show('review', $event)" />
  <RunMisses v-if="finished" :run="finished" />
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 2px 16px;
  margin: 0 0 6px;
}
</style>
