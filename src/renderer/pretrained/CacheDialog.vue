<script setup lang="ts">
import { ref } from 'vue'
import { type CacheItem, formatBytes } from '../../shared/pretrained/weights.ts'
import AppDialog from '../components/AppDialog.vue'
import { useWeights } from './state.ts'

const emit = defineEmits<{ close: [] }>()
const weights = useWeights()
/** The item whose removal waits for a second click. */
const toRemove = ref<CacheItem | null>(null)
weights.refusal = ''
void weights.refresh()

const losses: Record<CacheItem['kind'], string> = {
  pretrained:
    'Until you get it again, it cannot be trained, and models tuned from it can propose nothing new.',
  tuned: 'The model that these belong to keeps its stored proposals, but must be trained again to make more.',
  unfinished: 'These are left by a download or a training that was cut off, unless one is still running.',
}
const labelOf = ({ id, kind }: CacheItem): string =>
  ({ pretrained: id, tuned: `Tuned weights ${id.slice(0, 8)}`, unfinished: 'Unfinished files' })[kind]
const dateOf = ({ stored }: CacheItem): string =>
  new Date(stored).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })

async function remove({ id }: CacheItem): Promise<void> {
  toRemove.value = null
  await weights.free(id)
}
</script>

<template>
  <AppDialog title="Stored weights" width="560px" @close="emit('close')">
    <p class="soft">These are kept outside your projects, in {{ weights.view?.folder }}.</p>
    <table v-if="weights.view?.items.length">
      <tbody>
        <tr v-for="item in weights.view.items" :key="item.id">
          <th scope="row">{{ labelOf(item) }}</th>
          <td class="soft">{{ dateOf(item) }}</td>
          <td class="end">{{ formatBytes(item.bytes) }}</td>
          <td class="end">
            <button :aria-label="`Remove ${labelOf(item)}…`" @click="toRemove = item">Remove…</button>
          </td>
        </tr>
      </tbody>
    </table>
    <p v-else>Nothing is stored. You can get the weights again whenever you need them.</p>
    <p v-if="toRemove" class="notice warn" role="alert">
      Remove {{ labelOf(toRemove) }}? {{ losses[toRemove.kind] }}
    </p>
    <p v-else-if="weights.refusal" class="notice bad" role="alert">{{ weights.refusal }}</p>
    <template #actions>
      <button v-if="toRemove" @click="remove(toRemove)">
        Remove, and free {{ formatBytes(toRemove.bytes) }}
      </button>
      <button class="primary" @click="toRemove ? (toRemove = null) : emit('close')">
        {{ toRemove ? 'Keep' : 'Done' }}
      </button>
    </template>
  </AppDialog>
</template>

<style scoped>
p {
  overflow-wrap: anywhere;
}

table {
  border-collapse: collapse;
  font-variant-numeric: tabular-nums;
}

th,
td {
  padding: 4px 0;
  border-top: 1px solid var(--line);
  font-weight: inherit;
  text-align: start;
}

.end {
  text-align: end;
}
</style>
