<script setup lang="ts">
import { computedAsync, useVirtualList } from '@vueuse/core'
import { computed, reactive, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { spell } from '../../core/phonology/segments.ts'
import { bulkEdit, type Share, sharesOf, tallyOf } from '../../shared/cognates/bulk.ts'
import { placesOf } from '../../shared/cognates/draft.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { percent } from '../workspace/wording.ts'
import { useCognates } from './state.ts'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const messages = useMessages()
const { hasMoves } = useCognates()

// They are taken once, so that what is accepted is what was shown.
const undecided = computedAsync(() => ask('cognates.undecided'), null, { onError: messages.fail })
const least = ref(0.9)
const unticked = reactive(new Set<string>())
const listed = computed(() => sharesOf(undecided.value?.filter((view) => !hasMoves(view)) ?? [], least.value))
const chosen = computed(() => listed.value.filter(({ view }) => !unticked.has(view.concept)))
const tally = computed(() => tallyOf(chosen.value))
const { list, containerProps, wrapperProps } = useVirtualList(listed, { itemHeight: 28 })

function sketchOf({ view: { forms }, groups }: Share): string {
  const spelled = groups.map(({ members }) =>
    members.map(({ form, spans }) => {
      const { segments } = forms.find(({ id }) => id === form)!
      return spell(placesOf({ segments, spans }).map((at) => segments[at]!))
    }),
  )
  return spelled.map((words) => [...new Set(words)].join(', ')).join('  |  ')
}

async function accept(): Promise<void> {
  const [edit, { forms }] = [bulkEdit(chosen.value), tally.value]
  emit('close')
  if (await workspace.edit(edit))
    messages.say(`Put ${counted(forms, 'form')} into sets. One Undo takes them all back.`)
}
</script>

<template>
  <AppDialog title="Accept many" width="820px" @close="emit('close')">
    <label>
      Put each form into its suggested set where the confidence is
      <select v-model="least">
        <option v-for="share in [0.95, 0.9, 0.8, 0.7, 0.5, 0]" :key="share" :value="share">
          {{ share ? `${percent(share)} or more` : 'anything' }}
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
        <label v-for="{ data } in list" :key="data.view.concept" class="flex-row" :title="sketchOf(data)">
          <input
            type="checkbox"
            :checked="!unticked.has(data.view.concept)"
            @change="unticked.delete(data.view.concept) || unticked.add(data.view.concept)"
          />
          <span class="name truncate">{{ data.view.concept }}</span>
          <span class="ipa grow truncate">{{ sketchOf(data) }}</span>
          <span class="soft">{{ data.confidences.size }} of {{ data.view.forms.length }}</span>
        </label>
      </div>
    </div>
    <p v-if="undecided === null" class="soft">Gathering the suggestions…</p>
    <p v-else-if="listed.length === 0" class="notice">
      No suggestion is that certain. Choose a lower confidence, or decide a few concepts first.
    </p>
    <p v-else class="notice" :class="{ warn: tally.wrong > 0 }">
      By their confidence, expect {{ tally.wrong > 0 ? `about ${tally.wrong}` : 'fewer than one' }} of these
      forms to be misplaced. The other forms stay in the queue.
    </p>
    <p v-if="undecided?.some(hasMoves)" class="soft">
      Concepts in which you have moved forms are left to you.
    </p>
    <template #actions>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" :disabled="chosen.length === 0" @click="accept">
        Accept {{ counted(tally.forms, 'form') }}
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

.choices .soft {
  flex: none;
}

.ipa {
  white-space: pre;
}
</style>
