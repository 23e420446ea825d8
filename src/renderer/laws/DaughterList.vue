<script setup lang="ts">
import { ListboxContent, ListboxItem, ListboxRoot } from 'reka-ui'
import type { Daughter } from './daughters.ts'

defineProps<{ daughters: Daughter[] }>()
const language = defineModel<number>({ required: true })
</script>

<template>
  <ListboxRoot v-model="language" selection-behavior="replace" class="daughters">
    <ListboxContent aria-label="Daughters">
      <ListboxItem v-for="daughter in daughters" :key="daughter.language" :value="daughter.language" as-child>
        <div class="daughter" :style="{ paddingLeft: `${14 + 8 * Math.min(daughter.between.length, 5)}px` }">
          <span class="name truncate" :title="daughter.name">{{ daughter.name }}</span>
          <span v-if="daughter.typed !== daughter.text" class="tag warn">not applied</span>
          <span class="soft count">
            {{ daughter.text === '' ? 'no laws yet' : `derives ${daughter.derived} of ${daughter.total}` }}
          </span>
        </div>
      </ListboxItem>
    </ListboxContent>
  </ListboxRoot>
</template>

<style scoped>
.daughters {
  flex: 1;
  overflow: auto;
}

.daughter {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  padding: 5px 10px;
  outline-offset: -2px;
  cursor: pointer;
}

.daughter:hover {
  background: var(--hover);
}

.daughter[aria-selected='true'] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

.name {
  font-weight: 500;
}

.count {
  grid-column: 1 / -1;
  font-size: 12px;
}
</style>
