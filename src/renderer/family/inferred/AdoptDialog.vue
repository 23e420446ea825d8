<script setup lang="ts">
import { CircleAlert, TriangleAlert } from '@lucide/vue'
import { computed, onWatcherCleanup, ref, shallowRef, watch } from 'vue'
import { counted } from '../../../core/counted.ts'
import { messageOf } from '../../../core/errors.ts'
import { layOut, markRadius, nameOffset, rowHeight } from '../../../core/family/layout.ts'
import type { GivenTree } from '../../../core/family/placement.ts'
import { Family } from '../../../core/family/tree.ts'
import type { TreePreview } from '../../../shared/family/tree-files.ts'
import { ask } from '../../app/api.ts'
import { useAttempt } from '../../app/attempt.ts'
import { useMessages } from '../../app/messages.ts'
import AppDialog from '../../components/AppDialog.vue'
import { useFamilyScreen } from '../state.ts'
import LanguageMark from '../tree/LanguageMark.vue'

/** Shows the family as it would be with a tree, and adopts that. The slot holds the choices that shape the tree. */
const { tree, remarks = [] } = defineProps<{ title: string; tree: GivenTree; remarks?: string[] }>()
const emit = defineEmits<{ close: [] }>()
const messages = useMessages()
const screen = useFamilyScreen()
const { problem, attempt } = useAttempt()
const preview = shallowRef<TreePreview | null>(null)
const isBusy = ref(true)

watch(
  () => tree,
  async () => {
    let isCurrent = true
    onWatcherCleanup(() => (isCurrent = false))
    isBusy.value = true
    const outcome = await ask('family.previewTree', tree).catch(messageOf)
    if (!isCurrent) return
    problem.value = typeof outcome === 'string' ? outcome : ''
    preview.value = typeof outcome === 'string' ? null : outcome
    isBusy.value = false
  },
  { immediate: true },
)

const layout = computed(
  () => preview.value && layOut(new Family(preview.value.languages, preview.value.target)),
)
const summary = computed(() => {
  const added = preview.value?.languages.filter(({ change }) => change === 'new').length ?? 0
  return (
    layout.value &&
    `${counted(layout.value.vertices.length, 'language')} in the tree${added > 0 ? `, ${added} of them new` : ''}`
  )
})

async function adopt(): Promise<void> {
  isBusy.value = true
  const isDone = await attempt(() => ask('family.adoptTree', tree).then(() => true))
  isBusy.value = false
  if (!isDone) return
  messages.say(`Adopted ${tree.source}.`)
  screen.tab = 'tree'
  emit('close')
}
</script>

<template>
  <AppDialog :title width="760px" @close="emit('close')">
    <slot />
    <p v-if="problem" class="notice bad" role="alert"><CircleAlert />{{ problem }}</p>
    <template v-if="preview && layout">
      <div class="framed scroller" tabindex="0" role="group" aria-label="The tree as it will be">
        <div class="drawing" :style="{ height: `${layout.height}px` }">
          <svg aria-hidden="true"><path :d="layout.vertices.map(({ branch }) => branch).join('')" /></svg>
          <ul>
            <li
              v-for="{ language, depth, x, y } in layout.vertices"
              :key="language.id"
              class="flex-row"
              :aria-level="depth + 1"
              :style="{
                top: `${y - rowHeight / 2}px`,
                left: `${x - markRadius - 0.5}px`,
                height: `${rowHeight}px`,
                gap: `${nameOffset - markRadius}px`,
              }"
            >
              <LanguageMark :reconstructed="language.reconstructed" />
              <span class="ipa">{{ language.name }}</span>
              <span v-if="language.change" class="tag" :class="{ good: language.change === 'new' }">{{
                language.change
              }}</span>
            </li>
          </ul>
        </div>
      </div>
      <p v-for="remark in [...remarks, ...preview.remarks]" :key="remark" class="notice warn">
        <TriangleAlert />{{ remark }}
      </p>
      <p class="soft">
        The languages that it names leave their present places. You can rename the new nodes afterwards, and
        Undo takes it all back.
      </p>
    </template>
    <template #actions>
      <p class="grow" role="status">{{ summary }}</p>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" :disabled="isBusy || !preview" @click="adopt">Adopt</button>
    </template>
  </AppDialog>
</template>

<style scoped>
.scroller {
  min-height: 120px;
  padding: 8px;
  overflow: auto;
}

.drawing {
  position: relative;
}

.drawing svg {
  position: absolute;
  width: 1px;
  height: 1px;
  overflow: visible;
}

.drawing path {
  fill: none;
  stroke: var(--ink-soft);
  shape-rendering: crispedges;
}

li {
  position: absolute;
  white-space: nowrap;
}

.ipa {
  font-size: 15px;
}

.notice {
  overflow-wrap: anywhere;
}
</style>
