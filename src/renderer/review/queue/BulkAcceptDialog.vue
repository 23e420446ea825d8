<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { computedAsync, useVirtualList } from '@vueuse/core'
import { computed, reactive, ref } from 'vue'
import { counted } from '../../../core/counted.ts'
import { confidenceBands } from '../../../shared/review/contract.ts'
import { ask } from '../../app/api.ts'
import { useMessages } from '../../app/messages.ts'
import { useWorkspace } from '../../app/workspace.ts'
import AppDialog from '../../components/AppDialog.vue'
import { writeProtoform } from '../../profiles/writing.ts'
import { useNews } from '../../training/news.ts'
import { percent } from '../../workspace/wording.ts'
import { useReview } from '../state.ts'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const messages = useMessages()
const current = useNews()

// The preview is taken once, so that what is accepted is what was shown.
const sets = useReview().queue ?? []
const model = ref<number>()
const least = ref(0)
const choices = computedAsync(
  async () => {
    const found = await ask('review.bulk', sets)
    model.value = workspace.project?.model ?? undefined
    if (found.some(({ confidence, draft }) => confidence !== null && !draft))
      least.value = confidenceBands.high
    return found
  },
  null,
  { onError: messages.fail },
)

const unticked = reactive(new Set<number>())
const listed = computed(
  () => choices.value?.filter(({ confidence }) => (confidence ?? 0) >= least.value) ?? [],
)
const chosen = computed(() => listed.value.filter(({ set }) => !unticked.has(set)))
const unknown = computed(() => chosen.value.filter(({ confidence }) => confidence === null).length)
const expectedWrong = computed(() =>
  Math.round(chosen.value.reduce((total, { confidence }) => total + 1 - (confidence ?? 1), 0)),
)
const { list, containerProps, wrapperProps } = useVirtualList(listed, { itemHeight: 28 })

async function accept(): Promise<void> {
  const accepted = chosen.value.map(({ set, segments }) => ({ set, segments }))
  emit('close')
  if (await workspace.edit({ kind: 'acceptMany', choices: accepted, model: model.value })) {
    messages.say(`Accepted ${counted(accepted.length, 'protoform')}. One Undo takes them all back.`)
  }
}
</script>

<template>
  <AppDialog title="Accept many" width="560px" @close="emit('close')">
    <p v-if="current.news?.outOfDate === 'revised'" class="notice warn">
      The model is out of date, so only drafts are listed. Update it to accept its proposals.
    </p>
    <p v-else>Each listed set that waits for a decision gets its draft, or else the best proposal.</p>
    <label>
      Only where the confidence is
      <select v-model="least">
        <option v-for="share in [0.95, 0.9, 0.8, 0.7, 0.5]" :key="share" :value="share">
          {{ percent(share) }} or more
        </option>
        <option :value="0">anything, or unknown</option>
      </select>
    </label>
    <div
      v-show="listed.length > 0"
      v-bind="containerProps"
      class="choices framed"
      role="group"
      aria-label="Protoforms to accept"
    >
      <div v-bind="wrapperProps">
        <label v-for="{ data } in list" :key="data.set">
          <input
            type="checkbox"
            :checked="!unticked.has(data.set)"
            @change="unticked.delete(data.set) || unticked.add(data.set)"
          />
          <span class="name truncate">{{ data.name }}</span>
          <span class="ipa grow truncate">*{{ writeProtoform(data.segments) }}</span>
          <span v-if="data.draft" class="tag">draft</span>
          <span class="soft">{{ data.confidence === null ? 'unknown' : percent(data.confidence) }}</span>
        </label>
      </div>
    </div>
    <p v-if="choices === null" class="soft">Gathering the proposals…</p>
    <p v-else-if="choices.length === 0 && !model" class="notice">
      No listed set has a draft, and there are no proposals yet. Come back when Review shows some.
    </p>
    <p v-else-if="listed.length === 0" class="notice">No listed set has such a draft or proposal.</p>
    <p v-else-if="unknown > 0" class="notice bad" role="alert">
      <TriangleAlert />
      <span>
        <b>Nothing vouches for {{ unknown.toLocaleString('en') }} of these, and most of them may be wrong.</b>
        Once accepted, they teach every later model and go into the dictionary as your decisions.
        <template v-if="expectedWrong">Of the others, expect about {{ expectedWrong }} to be wrong.</template>
      </span>
    </p>
    <p v-else-if="expectedWrong" class="notice warn">
      By their confidence, expect about {{ expectedWrong }} of these to be wrong.
    </p>
    <template #actions>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" :disabled="chosen.length === 0" @click="accept">
        Accept {{ counted(chosen.length, 'protoform') }}
      </button>
    </template>
  </AppDialog>
</template>

<style scoped>
select {
  margin-left: 4px;
}

.choices {
  height: 300px;
}

.choices label {
  display: flex;
  align-items: center;
  gap: 8px;
  height: 28px;
  padding: 0 10px;
  white-space: nowrap;
}

.name {
  flex: none;
  width: 170px;
}
</style>
