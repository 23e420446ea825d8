<script setup lang="ts" generic="Tab extends string">
import { TabsList, TabsRoot, TabsTrigger } from 'reka-ui'
import { useId } from 'vue'

/** A screen with tabs of its own. The slot holds the content of the chosen one. */
const props = defineProps<{ label: string; tabs: Record<Tab, { label: string }> }>()
const chosen = defineModel<Tab>({ required: true })
const panel = useId()
const names = Object.keys(props.tabs) as Tab[]
</script>

<template>
  <div class="flex-column">
    <TabsRoot v-model="chosen" activation-mode="manual" class="toolbar">
      <TabsList class="tabs" :aria-label="label">
        <TabsTrigger v-for="name in names" :key="name" :value="name" class="quiet" :aria-controls="panel">
          {{ tabs[name].label }}
        </TabsTrigger>
      </TabsList>
      <span class="grow" />
      <slot name="actions" />
    </TabsRoot>
    <div :id="panel" class="content" role="tabpanel" :aria-label="tabs[chosen].label"><slot /></div>
    <slot name="dialogs" />
  </div>
</template>

<style scoped>
.toolbar {
  padding-block: 4px;
}

.tabs {
  display: flex;
  gap: 4px;
}

.tabs button {
  padding-inline: 11px;
  color: var(--ink-soft);
}

.tabs button[aria-selected='true'] {
  background: var(--accent-wash);
  color: var(--ink);
  font-weight: 600;
}

.content {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
}
</style>
