<script setup lang="ts">
import { computed, ref, useId } from 'vue'
import { counted } from '../../../core/counted.ts'
import { canHoldGroup, type Placement } from '../../../core/family/innovations/placement.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useAttempt } from '../../app/attempt.ts'
import { useWorkspace } from '../../app/workspace.ts'
import AppDialog from '../../components/AppDialog.vue'

const { placement, possible } = defineProps<{
  placement: Extract<Placement, { kind: 'new' }>
  possible: number[]
}>()
const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const { problem, attempt } = useAttempt()
const [form, names] = [useId(), useId()]
const { family } = workspace
const childless = family.languages.filter(({ id }) => canHoldGroup(family, id, placement.parent))

const name = ref('')
const existing = computed(() =>
  childless.find((each) => each.name.toLowerCase() === name.value.trim().toLowerCase()),
)
const offered = possible.filter((id) => workspace.project?.node.parents[id] === placement.parent)
const added = ref<number[]>([])
const children = computed(() => [...placement.children, ...added.value])
const rules = useAnswer((languages: number[]) => attempt(() => ask('innovations.commonLaws', languages)), {
  argument: () => children.value,
})

const isBusy = ref(false)
async function accept(): Promise<void> {
  if (isBusy.value) return
  isBusy.value = true
  const result = await attempt(() =>
    ask('innovations.accept', { children: children.value, name: name.value }),
  )
  isBusy.value = false
  if (result) emit('close')
}
</script>

<template>
  <AppDialog title="Accept the group" @close="emit('close')">
    <form :id="form" class="stack" @submit.prevent="accept">
      <p>
        {{ existing?.name ?? `A new node under ${workspace.nameOf(placement.parent)}` }} will hold
        {{ children.map(workspace.nameOf).join(', ') }}.
      </p>
      <label class="stack tight"
        >Name of its proto-language <input v-model="name" placeholder="Proto-…" :list="names" autofocus
      /></label>
      <datalist :id="names"><option v-for="each in childless" :key="each.id" :value="each.name" /></datalist>
      <p v-if="childless.length > 0" class="soft">
        It may be a proto-language that you already have, if none descends from it yet.
      </p>
      <fieldset v-if="offered.length > 0">
        <legend>These have little data, but seem to belong</legend>
        <label v-for="id in offered" :key="id" class="flex-row tight">
          <input v-model="added" type="checkbox" :value="id" /> {{ workspace.nameOf(id) }}
        </label>
      </fieldset>
    </form>
    <div role="status" class="stack tight">
      <p v-if="!rules" class="soft">{{ problem ? '' : 'Comparing their laws…' }}</p>
      <p v-else-if="rules.length === 0" class="soft">
        No sound law moves. One does only if all of them have it applied, and every derivation stays as it is.
      </p>
      <template v-else>
        <p>{{ counted(rules.length, 'sound law') }} will move up to it. Every derivation stays as it is.</p>
        <ol class="ipa">
          <li v-for="(rule, index) in rules" :key="index">{{ rule }}</li>
        </ol>
      </template>
    </div>
    <p v-if="problem" class="notice bad" role="alert">{{ problem }}</p>
    <template #actions>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" type="submit" :form :disabled="name.trim() === '' || isBusy">Accept</button>
    </template>
  </AppDialog>
</template>

<style scoped>
ol {
  margin: 0;
}
</style>
