<script setup lang="ts">
import { onUnmounted, ref } from 'vue'
import { messageOf } from '../../core/errors.ts'
import type { PackState } from '../../shared/training/devices.ts'
import { ask } from '../app/api.ts'

const emit = defineEmits<{ changed: [] }>()
const state = ref<PackState | null>(null)
const installing = ref(false)
const failure = ref('')

/** `action` answers false if it changed nothing. */
async function perform(action: () => Promise<boolean | void>): Promise<void> {
  failure.value = ''
  try {
    if ((await action()) !== false) emit('changed')
    state.value = await ask('gpu.state')
  } catch (error) {
    failure.value = messageOf(error)
  }
}

async function install(): Promise<void> {
  installing.value = true
  await perform(() => ask('gpu.install'))
  installing.value = false
}

void perform(async () => false)
onUnmounted(() => installing.value && ask('gpu.cancel'))
</script>

<template>
  <div v-if="state?.suits" class="pack">
    <template v-if="installing">
      <button type="button" @click="ask('gpu.cancel')">Cancel</button>
      <span class="soft" role="status">Unpacking and checking the GPU pack. This takes about a minute.</span>
    </template>
    <template v-else>
      <button type="button" @click="install">
        {{ state.installed ? 'Install the pack again…' : 'Use my NVIDIA card…' }}
      </button>
      <button v-if="state.installed" type="button" @click="perform(() => ask('gpu.remove'))">
        Remove the pack
      </button>
      <span v-else class="soft">Installs the GPU pack, {{ state.file }}, which takes 1.6 GB.</span>
    </template>
    <p v-if="failure" role="alert">{{ failure }}</p>
  </div>
</template>

<style scoped>
.pack {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 4px 8px;
  margin-top: 4px;
}

span {
  flex: 1;
  font-size: 12px;
}

p {
  width: 100%;
  color: var(--bad);
}
</style>
