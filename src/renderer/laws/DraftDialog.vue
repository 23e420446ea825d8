<script setup lang="ts">
import { computed, onMounted, onUnmounted, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import AppDialog from '../components/AppDialog.vue'
import type { Daughter } from './daughters.ts'

interface Draft {
  daughter: Daughter
  text: string
  rules: number
  derived: number
  chosen: boolean
}

/** Drafts laws and shows them beside the present text. A draft that would replace several texts starts unchosen. */
const { daughters } = defineProps<{ daughters: Daughter[] }>()
const emit = defineEmits<{ close: []; use: [drafts: { language: number; text: string }[]] }>()
const messages = useMessages()

const isSingle = daughters.length === 1
const drafts = ref<Draft[]>([])
const shown = ref<Draft | null>(null)
const busy = ref(true)
const chosen = computed(() => drafts.value.filter((draft) => draft.chosen))
let closed = false

async function draftAll(): Promise<void> {
  for (const daughter of daughters) {
    if (closed) return
    const { language } = daughter
    const text = await ask('laws.draft', language)
    const trial = await ask('laws.try', { language, text, list: 'rule', line: 0, limit: 1 })
    if ('message' in trial) throw new Error(`${daughter.name}: ${trial.message}`)
    const chosen = text !== '' && (isSingle || daughter.typed.trim() === '')
    drafts.value.push({ daughter, text, rules: trial.rules.length, derived: trial.counts.derived, chosen })
    if (text !== '') shown.value ??= drafts.value.at(-1)!
  }
  shown.value ??= drafts.value[0] ?? null
}

function use(): void {
  const texts = chosen.value.map(({ daughter, text }) => ({ language: daughter.language, text }))
  emit('use', texts)
}

onMounted(async () => {
  await messages.attempt(draftAll)
  busy.value = false
})
onUnmounted(() => (closed = true))
</script>

<template>
  <AppDialog
    :title="isSingle ? `Draft laws for ${daughters[0]!.name}` : 'Draft laws for all daughters'"
    :width="isSingle ? '860px' : '1080px'"
    @close="emit('close')"
  >
    <p class="soft">
      A draft sums up the changes that recur between your protoforms and their reflexes. It is a start for you
      to correct, not a history of the language, and it derives fewer reflexes in sets that it has not seen.
    </p>
    <div class="panes">
      <ul v-if="!isSingle" aria-label="Drafts">
        <li v-for="draft in drafts" :key="draft.daughter.language" :class="{ shown: draft === shown }">
          <input
            v-model="draft.chosen"
            type="checkbox"
            :disabled="draft.text === ''"
            :aria-label="`Use the draft for ${draft.daughter.name}`"
            @change="shown = draft"
          />
          <button class="quiet" :aria-pressed="draft === shown" @click="shown = draft">
            <span>{{ draft.daughter.name }}</span>
            <span class="soft">derives {{ draft.derived }} of {{ draft.daughter.total }}</span>
          </button>
          <span v-if="draft.daughter.typed.trim() !== ''" class="tag warn">has laws</span>
        </li>
      </ul>
      <section v-if="shown && shown.daughter.typed.trim() !== ''" class="flex-column">
        <h3>Your text, which the draft would replace</h3>
        <pre class="ipa framed" tabindex="0">{{ shown.daughter.typed }}</pre>
      </section>
      <section v-if="shown" class="flex-column">
        <h3>
          Draft: {{ counted(shown.rules, 'rule') }}, deriving {{ shown.derived }} of
          {{ shown.daughter.total }}
        </h3>
        <pre v-if="shown.text !== ''" class="ipa framed" tabindex="0">{{ shown.text }}</pre>
        <p v-else class="soft">
          No change recurs in two sets of this language, so there is nothing to draft.
        </p>
      </section>
    </div>
    <template #actions>
      <span class="grow soft" role="status">
        {{ busy ? `Drafting ${daughters[drafts.length]?.name ?? ''}…` : '' }}
      </span>
      <button @click="emit('close')">Cancel</button>
      <button class="primary" :disabled="busy || chosen.length === 0" @click="use">
        {{ isSingle ? 'Put the draft in the editor' : `Apply ${counted(chosen.length, 'draft')}` }}
      </button>
    </template>
  </AppDialog>
</template>

<style scoped>
.panes {
  display: flex;
  gap: 14px;
  height: 54vh;
}

ul {
  flex: 0 0 280px;
  overflow: auto;
}

li {
  display: flex;
  align-items: center;
  padding-inline: 4px;
  border-radius: var(--radius);
}

li.shown {
  background: var(--accent-wash);
}

li button {
  flex: 1;
  flex-direction: column;
  align-items: start;
  gap: 0;
  min-width: 0;
  overflow: hidden;
}

section {
  flex: 1;
  gap: 6px;
  min-width: 0;
}

pre {
  flex: 1;
  margin: 0;
  padding: 6px 10px;
  overflow: auto;
}
</style>
