<script setup lang="ts">
import { Check } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { formatBytes, type PretrainedName } from '../../shared/pretrained/weights.ts'
import type { PretrainedView, Transfer } from '../../shared/pretrained/contract.ts'
import CacheDialog from './CacheDialog.vue'
import { useWeights } from './state.ts'
import UnwritableCharacters from './UnwritableCharacters.vue'

/** Whether a pretrained model is on this computer, how to get it, and how well it fits the project. */
const { name } = defineProps<{ name: PretrainedName }>()
const weights = useWeights()
const panel = useTemplateRef('panel')
const managing = ref(false)

const named = (wanted?: PretrainedName): PretrainedView | undefined =>
  weights.view?.models.find((each) => each.name === wanted)
const model = computed(() => named(name))
const total = computed(() => named(weights.transfer?.name)?.bytes ?? 0)

watch(() => name, weights.refresh, { immediate: true })
// The command line may have changed the cache meanwhile.
useEventListener('focus', weights.refresh)

// A button gives way to others once it is pressed, so the keyboard waits on the panel.
function obtain(from: Transfer['from']): void {
  panel.value?.focus()
  void weights.obtain(name, from)
}

function cancel(): void {
  panel.value?.focus()
  void weights.cancel()
}
</script>

<template>
  <section v-if="model" ref="panel" class="stack tight framed" aria-label="Pretrained weights" tabindex="-1">
    <header class="flex-row tight">
      <h3>{{ name }}</h3>
      <span v-if="model.present" class="tag good"><Check /> On this computer</span>
      <span v-else class="tag">Not on this computer</span>
    </header>

    <template v-if="weights.transfer">
      <progress :value="weights.transfer.bytes" :max="total" aria-label="Progress" />
      <div class="row flex-row tight">
        <span class="grow soft">
          {{ weights.transfer.from === 'hub' ? 'Downloading' : 'Copying' }}
          {{ weights.transfer.name === name ? '' : weights.transfer.name }}
          {{ formatBytes(weights.transfer.bytes) }} of {{ formatBytes(total) }}
        </span>
        <button type="button" @click="cancel">Cancel</button>
      </div>
    </template>
    <template v-else-if="!model.present">
      <p class="soft">
        Training needs its pretrained weights. They come once from
        {{ model.address.replace(/^https?:\/\//, '') }}, and none of your data is sent. It cannot write most
        IPA letters.
      </p>
      <div class="row flex-row tight">
        <button type="button" :disabled="weights.busy" @click="obtain('hub')">
          Download {{ formatBytes(model.bytes) }}
        </button>
        <button type="button" :disabled="weights.busy" @click="obtain('folder')">From a folder…</button>
      </div>
    </template>

    <UnwritableCharacters v-if="model.present" :name />
    <button v-if="weights.view?.items.length" type="button" class="link" @click="managing = true">
      Stored weights…
    </button>
    <!-- Inside the surrounding form, the dialog's buttons would submit it. -->
    <Teleport to="body"><CacheDialog v-if="managing" @close="managing = false" /></Teleport>
  </section>
</template>

<style scoped>
section {
  grid-template-columns: minmax(0, 1fr);
  margin-block: 2px 4px;
  padding: 8px 10px;
  font-size: 12px;
  overflow-wrap: anywhere;
}

header,
.row {
  flex-wrap: wrap;
  font-variant-numeric: tabular-nums;
}

header {
  justify-content: space-between;
}

progress {
  width: 100%;
}

.link {
  justify-self: start;
}
</style>
