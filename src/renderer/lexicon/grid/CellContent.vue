<script setup lang="ts">
import { computed } from 'vue'
import { starred } from '../../../core/phonology/segments.ts'
import type { SetView } from '../../../shared/lexicon/contract.ts'
import { writeProtoform } from '../../profiles/writing.ts'
import { membersIn } from '../cells.ts'
import FormText from '../FormText.vue'

const { set, language, protoform } = defineProps<{ set: SetView; language: number; protoform: boolean }>()
const members = computed(() => membersIn(set, language))
</script>

<template>
  <template v-for="(member, index) in members" :key="member.id">
    <span v-if="index > 0" class="soft">; </span>
    <span :class="{ preferred: protoform && index === 0 }"><FormText :member :protoform /></span>
  </template>
  <span v-if="protoform && members.length === 0 && set.proposal" class="proposal">
    <span class="truncate">{{ starred(writeProtoform(set.proposal.segments)) }}</span>
    <span
      v-if="set.proposal.stale"
      class="tag warn"
      title="The reflexes have changed since this was proposed"
    >
      stale proposal
    </span>
    <span v-else class="tag" title="A model’s proposal, not yet reviewed">proposal</span>
  </span>
</template>

<style scoped>
.preferred {
  font-weight: 700;
}

.proposal {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 4px;
  color: var(--ink-soft);
}
</style>
