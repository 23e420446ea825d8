<script setup lang="ts">
import { computed } from 'vue'
import type { PartView } from '../../shared/morphology/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import VirtualRows from '../components/VirtualRows.vue'
import SpanPicker from '../lexicon/SpanPicker.vue'
import { useMorphology } from './state.ts'

const { parts } = defineProps<{ parts: PartView[] }>()
const workspace = useWorkspace()
const morphology = useMorphology()
const areAllTicked = computed(() => !parts.some(morphology.isSkipped))

function tickAll(): void {
  const skips = areAllTicked.value
  for (const part of parts) morphology.skip(part, skips)
}
</script>

<template>
  <div class="row head soft">
    <input type="checkbox" :checked="areAllTicked" aria-label="All forms" @change="tickAll" />
    <span>Language</span><span>Form</span><span>Cognate part</span><span>Its cognates</span><span>Set</span>
  </div>
  <div class="grow" data-scrolls>
    <ul aria-label="Proposed cognate parts">
      <VirtualRows v-slot="{ item }" :items="parts" tag="li" :height="30">
        <div :key="item.member" class="row">
          <input
            type="checkbox"
            :checked="!morphology.isSkipped(item)"
            :aria-label="`${workspace.nameOf(item.language)} ${item.text}`"
            @change="morphology.skip(item, !morphology.isSkipped(item))"
          />
          <span class="truncate">{{ workspace.nameOf(item.language) }}</span>
          <span class="ipa truncate" :title="item.text">{{ item.text }}</span>
          <span class="flex-row">
            <SpanPicker
              :segments="item.segments"
              :spans="morphology.spansOf(item)"
              @change="morphology.correct(item, $event)"
            />
            <span v-if="!item.likely" class="tag">possible</span>
          </span>
          <span class="ipa truncate">{{ item.cognates.join(', ') }}</span>
          <button class="link truncate" :title="item.name" @click="workspace.show('lexicon', item.set)">
            {{ item.name }}
          </button>
        </div>
      </VirtualRows>
    </ul>
  </div>
</template>

<style scoped>
ul {
  list-style: none;
}

.row {
  display: grid;
  min-height: 30px;
  align-items: center;
  gap: 0 10px;
  padding-inline: 12px;
  border-bottom: 1px solid var(--line);
  grid-template-columns: 16px minmax(0, 2fr) minmax(0, 2fr) minmax(0, 4.5fr) minmax(0, 3fr) minmax(0, 2.5fr);
}

.head {
  border-color: var(--line-strong);
  font-size: 12px;
}

.row > .link {
  display: block;
  text-align: left;
}
</style>
