<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Miss } from '../../../core/lab/misses.ts'
import { labLimits } from '../../../shared/lab/contract.ts'
import { ask } from '../../app/api.ts'
import { useMessages } from '../../app/messages.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { writeProtoform } from '../../profiles/writing.ts'
import CommitField from '../../typing/CommitField.vue'

const { miss } = defineProps<{ miss: Miss }>()
const workspace = useWorkspace()
const messages = useMessages()

const place = ref(0)
const proposal = computed(() => miss.proposals[place.value])

function acceptError(category: string): Promise<unknown> {
  const forms = { protoform: miss.gold.join(''), proposal: proposal.value?.segments.join('') ?? '' }
  return messages.attempt(() =>
    ask('lexicon.edit', { kind: 'acceptError', set: miss.id, ...forms, category }).then(() => true),
  )
}
</script>

<template>
  <tr>
    <th scope="row">
      <button class="link" @click="workspace.show('review', miss.id)">{{ miss.code }}</button>
      <span v-if="miss.gloss && miss.gloss !== miss.code" class="soft"> ‘{{ miss.gloss }}’</span>
    </th>
    <td class="words ipa">*{{ writeProtoform(miss.gold) }}</td>
    <td class="words">
      <select v-if="proposal" v-model="place" class="ipa" :aria-label="`Proposal for ${miss.code}`">
        <option v-for="({ segments, rank, excuse }, index) in miss.proposals" :key="index" :value="index">
          {{ rank }}. *{{ writeProtoform(segments) }}{{ excuse ? ' ✓' : '' }}
        </option>
      </select>
      <span v-else class="soft">none</span>
    </td>
    <td class="words">
      <template v-if="proposal?.excuse?.by === 'equivalence'">
        {{ proposal.excuse.category }} <small>(equivalence)</small>
      </template>
      <CommitField
        v-else-if="proposal"
        :key="place"
        :value="proposal.excuse?.category ?? ''"
        list="miss-categories"
        placeholder="An error"
        :maxlength="labLimits.name"
        :aria-label="`Why the proposal for ${miss.code} is acceptable`"
        :store="acceptError"
      />
    </td>
  </tr>
</template>

<style scoped>
tr > :is(th, td) {
  padding-block: 2px;
}

select {
  width: 210px;
}

input {
  width: 260px;
}
</style>
