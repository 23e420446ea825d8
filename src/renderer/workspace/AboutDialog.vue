<script setup lang="ts">
import { computedAsync } from '@vueuse/core'
import { ref } from 'vue'
import { citations, ownCitation } from '../../shared/workspace/citations.ts'
import { ask } from '../app/api.ts'
import AppDialog from '../components/AppDialog.vue'

const emit = defineEmits<{ close: [] }>()
const version = computedAsync(() => ask('help.version'), '')
const copied = ref(false)

async function copy(): Promise<void> {
  await ask('help.copyCitations')
  copied.value = true
}
</script>

<template>
  <AppDialog :title="`Urform ${version}`" width="620px" @close="emit('close')">
    <p>An offline workbench for comparative reconstruction.</p>
    <h3>How to cite</h3>
    <dl>
      <dt>For the program. Give the system, effort and seed too, as the Models screen shows them</dt>
      <dd>{{ ownCitation(version) }}</dd>
      <template v-for="{ when, work } in citations" :key="work">
        <dt>{{ when }}</dt>
        <dd>{{ work }}</dd>
      </template>
    </dl>
    <p class="soft">
      Urform is under the MIT licence. Its feature table is from PanPhon (MIT), and its font is Charis SIL
      (OFL). NOTICES.txt, in the resources folder of the installed app, has the licences of all its parts.
    </p>
    <template #actions>
      <p class="soft grow" role="status">{{ copied ? 'Copied.' : '' }}</p>
      <button @click="copy">Copy the citations</button>
      <button class="primary" autofocus @click="emit('close')">Done</button>
    </template>
  </AppDialog>
</template>

<style scoped>
dl {
  margin: -8px 0 0;
}

dt {
  color: var(--ink-soft);
}

dd {
  margin: 2px 0 10px 16px;
  font: 15px/1.4 var(--font-ipa);
}
</style>
