<script setup lang="ts">
import { computedAsync } from '@vueuse/core'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import type { Effect, PatternChange } from '../../shared/correspondences/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import AppDialog from '../components/AppDialog.vue'
import { useCorrespondences } from './state.ts'
import { describeCoverage, protoform } from './wording.ts'

/** Every protoform that a change touches, before it is made. */
const { change } = defineProps<{ change: PatternChange }>()
const emit = defineEmits<{ close: [] }>()
const messages = useMessages()
const screen = useCorrespondences()

const least = ref(change.kind === 'suggest' ? change.least : 1)
const regularity = ref(change.kind === 'accept' ? change.regularity : 1)
const offered = ref(false)
const adjusted = computed((): PatternChange => {
  if (change.kind === 'suggest') return { ...change, least: Math.max(1, Math.ceil(Number(least.value) || 1)) }
  return change.kind === 'accept' ? { ...change, regularity: regularity.value } : change
})

const pageSize = 200
const limit = ref(pageSize)
const busy = ref(false)
const preview = computedAsync(
  async () => {
    const asked = { change: adjusted.value, limit: limit.value }
    const found = await messages.attempt(() => ask('correspondences.preview', asked))
    if (!found) emit('close')
    return found
  },
  undefined,
  busy,
)
const total = computed(() =>
  Object.values(preview.value?.counts ?? {}).reduce((sum, count) => sum + count, 0),
)

const button = useTemplateRef('button')
watch(preview, () => change.kind !== 'suggest' && change.kind !== 'accept' && button.value?.focus(), {
  flush: 'post',
  once: true,
})

function fate(effect: Effect, before: unknown, after: unknown): string {
  if (effect === 'draft') return !before ? 'new draft' : after ? 'draft changes' : 'draft is removed'
  if (effect === 'offer') return offered.value ? 'accepted form changes' : 'accepted form stays'
  return effect === 'kept' ? 'your protoform stays' : 'is accepted'
}

async function apply(): Promise<void> {
  if (busy.value || !preview.value) return
  busy.value = true
  await screen.commit(adjusted.value, preview.value, offered.value)
  emit('close')
}
</script>

<template>
  <AppDialog :title="preview?.label ?? 'Preview'" width="600px" @close="emit('close')">
    <label v-if="change.kind === 'suggest'">
      For every open pattern with at least
      <input v-model="least" type="number" min="1" aria-label="Fewest sets" /> sets
    </label>
    <label v-if="change.kind === 'accept'">
      In sets where
      <select v-model="regularity" aria-label="Least regularity">
        <option :value="1">all</option>
        <option v-for="share in [95, 90, 80]" :key="share" :value="share / 100">at least {{ share }}%</option>
      </select>
      of the sounds are regular
    </label>
    <p v-if="!preview" class="soft" role="status">Working out the protoforms…</p>
    <template v-else>
      <p v-if="change.kind === 'accept'" role="status">
        {{ counted(preview.counts.accept, 'draft') }} will be accepted. Deferred sets are skipped.
      </p>
      <p v-else role="status">
        This touches {{ counted(preview.counts.draft, 'draft') }}. Afterwards, with
        {{ counted(preview.progress.assigned, 'pattern') }} assigned:
        {{ describeCoverage(preview.progress) }}.
      </p>
      <label v-if="preview.counts.offer > 0" class="notice warn">
        <input v-model="offered" type="checkbox" />
        Also change {{ counted(preview.counts.offer, 'accepted protoform') }} that came from the patterns
      </label>
      <div v-if="total > 0" class="sets framed" tabindex="0" role="group" aria-label="The protoforms touched">
        <table class="matrix">
          <thead>
            <tr>
              <th>Set</th>
              <th>Now</th>
              <th>By the patterns</th>
              <th>What happens</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="{ set, name, effect, before, after } in preview.sets" :key="set">
              <td class="name truncate">{{ name }}</td>
              <td class="ipa">{{ protoform(before) }}</td>
              <td class="ipa">{{ protoform(after) }}</td>
              <td class="soft">{{ fate(effect, before, after) }}</td>
            </tr>
          </tbody>
        </table>
        <button v-if="total > preview.sets.length" class="link more" @click="limit += pageSize">
          {{ (total - preview.sets.length).toLocaleString('en') }} more
        </button>
      </div>
    </template>
    <template #actions>
      <span class="soft grow">One step, which Undo takes back.</span>
      <button @click="emit('close')">Cancel</button>
      <button
        ref="button"
        class="primary"
        :disabled="!preview || (change.kind === 'accept' && total === 0)"
        :aria-busy="busy"
        @click="apply"
      >
        {{ change.kind === 'accept' ? 'Accept' : 'Apply' }}
      </button>
    </template>
  </AppDialog>
</template>

<style scoped>
input[type='number'] {
  width: 64px;
  margin-inline: 4px;
}

.sets {
  max-height: 340px;
  overflow: auto;
}

.matrix {
  width: 100%;
}

.matrix :is(th, td) {
  text-align: left;
}

.name {
  max-width: 160px;
}

.more {
  margin: 6px;
}
</style>
