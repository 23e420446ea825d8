<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import type { DisagreementView } from '../../shared/merging/contract.ts'
import VirtualRows from '../components/VirtualRows.vue'
import { capitalised } from './wording.ts'

const { disagreements } = defineProps<{ disagreements: readonly DisagreementView[] }>()
const position = defineModel<number>({ required: true })

const list = useTemplateRef('list')
const rows = useTemplateRef('rows')
const idOf = (index: number): string => `disagreement-${disagreements[index]?.id}`
const current = computed(() => idOf(position.value))
watch([current, rows], () => rows.value?.scrollTo(position.value), { flush: 'post' })

defineExpose({ focus: () => list.value?.focus() })
</script>

<template>
  <div
    ref="list"
    class="list framed"
    data-scrolls
    role="listbox"
    aria-label="Disagreements"
    tabindex="0"
    :aria-activedescendant="current"
  >
    <VirtualRows ref="rows" v-slot="{ item, index }" :items="disagreements" tag="div" :height="46">
      <div
        :id="idOf(index)"
        role="option"
        :aria-selected="index === position"
        :aria-posinset="index + 1"
        :aria-setsize="disagreements.length"
        @click="position = index"
      >
        <p class="truncate">{{ item.place }}</p>
        <p class="soft truncate">
          {{ capitalised(item.subject)
          }}{{ item.options[1].mergedInto ? ', merged' : item.kind === 'deletion' ? ', deleted' : '' }}
        </p>
      </div>
    </VirtualRows>
  </div>
</template>

<style scoped>
.list {
  outline-offset: -1px;
}

[role='option'] {
  height: 46px;
  padding: 4px 10px;
  cursor: default;
}

[role='option']:hover {
  background: var(--hover);
}

[role='option'][aria-selected='true'] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

.soft {
  font-size: 12px;
}
</style>
