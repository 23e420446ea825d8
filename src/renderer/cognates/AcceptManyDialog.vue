<script setup lang="ts">
import { computedAsync, useVirtualList } from '@vueuse/core'
import { computed, reactive, ref } from 'vue'
import { spell } from '../../core/phonology/segments.ts'
import type { ConceptView } from '../../shared/cognates/contract.ts'
import { bulkEdit, expectedWrong, placesOf } from '../../shared/cognates/draft.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { counted, percent } from '../workspace/wording.ts'
import { useCognates } from './state.ts'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const messages = useMessages()
const { hasMoves } = useCognates()

// They are taken once, so that what is accepted is what was shown.
const undecided = computedAsync(() => ask('cognates.undecided'), null, { onError: messages.fail })
const least = ref(0.9)
const unticked = reactive(new Set<string>())
const reaching = (share: number): ConceptView[] =>
  undecided.value?.filter((view) => view.confidence >= share && !hasMoves(view)) ?? []
const listed = computed(() => reaching(least.value).sort((one, other) => one.confidence - other.confidence))
const chosen = computed(() => listed.value.filter(({ concept }) => !unticked.has(concept)))
const wrong = computed(() => expectedWrong(chosen.value))
const { list, containerProps, wrapperProps } = useVirtualList(listed, { itemHeight: 28 })

function sketchOf({ forms, groups }: ConceptView): string {
  const spelled = groups.map(({ members }) =>
    members.map(({ form, spans }) => {
      const { segments } = forms.find(({ id }) => id === form)!
      return spell(placesOf({ segments, spans }).map((at) => segments[at]!))
    }),
  )
  return spelled.map((words) => [...new Set(words)].join(', ')).join('  |  ')
}

async function accept(): Promise<void> {
  const views = chosen.value
  emit('close')
  if (await workspace.edit(bulkEdit(views)))
    messages.say(`Accepted the sets of ${counted(views.length, 'concept')}. One Undo takes them all back.`)
}
</script>

<template>
  <AppDialog title="Accept many" width="820px" @close="emit('close')">
    <label>
      Accept the suggested sets of each concept whose confidence is
      <select v-model="least">
        <option v-for="share in [0.95, 0.9, 0.8, 0.7, 0.5, 0]" :key="share" :value="share">
          {{ share ? `${percent(share)} or more` : 'anything' }} ({{ reaching(share).length }})
        </option>
      </select>
    </label>
    <div
      v-show="listed.length > 0"
      v-bind="containerProps"
      class="choices framed"
      role="group"
      aria-label="Concepts to accept"
    >
      <div v-bind="wrapperProps">
        <label v-for="{ data } in list" :key="data.concept" class="flex-row" :title="sketchOf(data)">
          <input
            type="checkbox"
            :checked="!unticked.has(data.concept)"
            @change="unticked.delete(data.concept) || unticked.add(data.concept)"
          />
          <span class="name truncate">{{ data.concept }}</span>
          <span class="ipa grow truncate">{{ sketchOf(data) }}</span>
          <span class="soft">{{ percent(Math.min(data.confidence, 0.99)) }}</span>
        </label>
      </div>
    </div>
    <p v-if="undecided === null" class="soft">Gathering the suggestions…</p>
    <p v-else-if="listed.length === 0" class="notice">
      No undecided concept is that certain. Choose a lower confidence, or decide a few first.
    </p>
    <p v-else class="notice" :class="{ warn: wrong > 0 }">
      By their confidence, expect a mistake in {{ wrong > 0 ? `about ${wrong}` : 'fewer than one' }} of these
      concepts.
    </p>
    <p v-if="undecided?.some(hasMoves)" class="soft">
      Concepts in which you have moved forms are left to you.
    </p>
    <template #actions>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" :disabled="chosen.length === 0" @click="accept">
        Accept {{ counted(chosen.length, 'concept') }}
      </button>
    </template>
  </AppDialog>
</template>

<style scoped>
select {
  margin-left: 4px;
}

.choices {
  height: 340px;
}

.choices label {
  height: 28px;
  padding: 0 10px;
}

.name {
  flex: none;
  width: 150px;
}

.ipa {
  white-space: pre;
}
</style>
