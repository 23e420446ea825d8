<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import { counted } from '../../../core/counted.ts'
import type { SharedInnovations, SubgroupView } from '../../../shared/family/innovations.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { figure } from './wording.ts'

/** Null stands for all innovations, whatever the group. */
const { found, chosen } = defineProps<{ found: SharedInnovations; chosen: SubgroupView | null }>()
const emit = defineEmits<{ choose: [SubgroupView | null] }>()
const workspace = useWorkspace()

const options = computed(() => [null, ...found.subgroups])
function move(step: number): void {
  const next = options.value[options.value.indexOf(chosen) + step]
  if (next !== undefined) emit('choose', next)
}

const list = useTemplateRef('list')
watch(
  () => chosen,
  () => list.value?.querySelector('#chosen-subgroup')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <ul
    ref="list"
    role="listbox"
    aria-label="Subgroups, the best supported first"
    tabindex="0"
    aria-activedescendant="chosen-subgroup"
    @keydown.down.prevent="move(1)"
    @keydown.up.prevent="move(-1)"
  >
    <li
      v-for="(group, rank) in options"
      :id="group === chosen ? 'chosen-subgroup' : undefined"
      :key="rank"
      role="option"
      :aria-selected="group === chosen"
      @click="emit('choose', group)"
    >
      <template v-if="group">
        <div class="flex-row">
          <strong>{{ rank }}.</strong>
          <span class="grow truncate">{{ counted(group.languages.length, 'language') }}</span>
          <span class="bar" :style="{ width: `${(30 * group.score) / found.subgroups[0]!.score}px` }" />
          <span title="Its support, less what its strongest rival takes">{{ figure(group.score) }}</span>
        </div>
        <p class="members">{{ group.languages.map(workspace.nameOf).join(', ') }}</p>
        <small class="soft">
          {{ group.evidence.length }} for, {{ group.against.length }} against
          <template v-if="group.placement.kind !== 'new'">
            · {{ group.placement.kind === 'present' ? 'is' : 'cuts across' }}
            {{ workspace.nameOf(group.placement.node) }}
          </template>
        </small>
      </template>
      <template v-else>
        <strong>All innovations</strong> <span class="soft">{{ found.innovations.length }}</span>
        <p v-if="found.subgroups.length === 0" class="soft">None of them sets a group apart.</p>
      </template>
    </li>
  </ul>
</template>

<style scoped>
ul {
  margin: 0;
  padding: 0;
  overflow: auto;
  border-right: 1px solid var(--line);
  background: var(--panel);
  outline-offset: -2px;
  list-style: none;
}

li {
  padding: 7px 12px;
  border-bottom: 1px solid var(--line);
  cursor: default;
}

li:hover {
  background: var(--hover);
}

li[aria-selected='true'] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

.bar {
  height: 6px;
  border-radius: 3px;
  background: var(--accent);
}

.members {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 4;
}
</style>
