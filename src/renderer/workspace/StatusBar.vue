<script setup lang="ts">
import { useTimeoutFn } from '@vueuse/core'
import { computed, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import type { ProjectSummary } from '../../shared/workspace/contract.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import CoauthorStatus from '../merging/CoauthorStatus.vue'
import BreakageNotice from '../revisions/BreakageNotice.vue'
import JobStatus from './JobStatus.vue'

const infoMilliseconds = 8000

const { project } = defineProps<{ project: ProjectSummary }>()
const workspace = useWorkspace()
const messages = useMessages()

const summary = computed(() => {
  const { sets, languages, forms, setsWithProtoform } = project.counts
  const protoforms = workspace.target
    ? `${(setsWithProtoform - project.drafted).toLocaleString('en')} with a protoform${workspace.family.nodes.length > 1 ? ` in ${workspace.target.name}` : ''}`
    : `no ${workspace.family.hasTree ? 'node' : 'proto-language'} chosen`
  const drafts = project.drafted > 0 ? `, ${project.drafted.toLocaleString('en')} with a draft` : ''
  return `${counted(sets, 'set')}, ${protoforms}${drafts} · ${counted(languages, 'language')} · ${counted(forms, 'form')}`
})

const info = computed(() => (messages.current?.kind === 'info' ? messages.current : null))
const expiry = useTimeoutFn(messages.dismiss, infoMilliseconds, { immediate: false })
watch(info, (message) => (message ? expiry.start() : expiry.stop()), { immediate: true })
</script>

<template>
  <footer>
    <p class="soft">{{ summary }}</p>
    <p class="grow truncate" role="status">
      <Transition name="fade">
        <span v-if="info">{{ info.text }}</span>
      </Transition>
    </p>
    <BreakageNotice :key="project.path" />
    <JobStatus />
    <CoauthorStatus />
  </footer>
</template>

<style scoped>
footer {
  display: flex;
  flex: none;
  align-items: center;
  gap: 20px;
  height: 27px;
  padding: 0 14px;
  border-top: 1px solid var(--line);
  background: var(--panel);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}

@media (prefers-reduced-motion: no-preference) {
  .fade-leave-active {
    opacity: 0;
    transition: opacity 0.6s;
  }
}
</style>
