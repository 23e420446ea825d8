<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Span } from '../../core/cognates/wordlist.ts'
import { anchored, spellPart } from '../../core/lexicon/extent.ts'
import type { IrregularForm } from '../../shared/correspondences/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import SpanPicker from '../lexicon/SpanPicker.vue'
import { useMorphology } from './state.ts'

/** Keeps the root of an irregular form as evidence, and leaves out the rest. */
const { form, name } = defineProps<{ form: IrregularForm; name: string }>()
const workspace = useWorkspace()
const morphology = useMorphology()
const part = computed(() => {
  const found = morphology.byMember.get(form.member)
  return found && !found.leftWhole && !form.spans ? found : undefined
})
const root = computed(() => {
  const spans = part.value && morphology.spansOf(part.value)
  return spans && spellPart(form.segments, { spans: anchored(form.segments, spans) })
})
const choice = ref<{ spans: readonly Span[] | null } | null>(null)

async function store(): Promise<void> {
  const spans = choice.value!.spans?.map(([start, end]) => [start, end] as const) ?? null
  choice.value = null
  await workspace.edit({ kind: 'changeMember', member: form.member, spans })
}
</script>

<template>
  <span class="flex-row">
    <button
      class="link"
      :aria-label="`Choose the cognate part of ${name}`"
      @click="choice = { spans: part?.spans ?? form.spans }"
    >
      Choose…
    </button>
    <button v-if="part && root" class="link" @click="morphology.accept([part])">
      Keep only <b class="ipa">{{ root }}</b>
    </button>
    <AppDialog v-if="choice" title="The cognate part" @close="choice = null">
      <p>{{ name }}</p>
      <p class="soft">
        Only what is in bold is compared. Click a sound, or press Space, to take it in or out.
      </p>
      <SpanPicker :segments="form.segments" :spans="choice.spans" @change="choice = { spans: $event }" />
      <template #actions>
        <button @click="choice = null">Cancel</button>
        <button class="primary" @click="store">Keep this part</button>
      </template>
    </AppDialog>
  </span>
</template>

<style scoped>
dialog {
  white-space: normal;
}
</style>
