<script setup lang="ts">
import { ArrowDown, ArrowUp, Trash2 } from '@lucide/vue'
import { computed, nextTick, ref } from 'vue'
import { counted } from '../../../core/counted.ts'
import type { Edit } from '../../../shared/lexicon/edits.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useAttempt } from '../../app/attempt.ts'
import { useWorkspace } from '../../app/workspace.ts'
import AppDialog from '../../components/AppDialog.vue'
import CommitField from '../../typing/CommitField.vue'
import { useUnappliedText } from '../../typing/unapplied.ts'

const emit = defineEmits<{ close: [] }>()
const workspace = useWorkspace()
const { problem, attempt } = useAttempt()
const edit = (change: Edit): Promise<unknown> => attempt(() => ask('lexicon.edit', change))
const languages = computed(() => workspace.project?.languages ?? [])
const family = computed(() => workspace.family)
const sizes = useAnswer(() => ask('lexicon.formCounts'))
const name = useUnappliedText('language')
const removing = ref<number | null>(null)
const toRemove = computed(() => languages.value.find(({ id }) => id === removing.value))

async function add(): Promise<void> {
  const typed = name.value
  name.value = ''
  if (!(await edit({ kind: 'addLanguage', name: typed }))) name.value ||= typed
}

/** A row that moves in the page loses the keyboard, so it is given back. */
async function move(language: number, position: number, { currentTarget }: Event): Promise<void> {
  if (position < 0 || position >= languages.value.length) return
  await edit({ kind: 'moveLanguage', language, position })
  await nextTick()
  ;(currentTarget as HTMLElement).focus()
}

async function remove(language: number, confirmed: boolean): Promise<void> {
  removing.value = confirmed || sizes.value?.[language] === undefined ? null : language
  if (removing.value === null) await edit({ kind: 'removeLanguage', language })
}

function hideAll(hidden: boolean): Edit {
  return {
    kind: 'hideLanguages',
    languages: [...workspace.daughters, ...workspace.others].map(({ id }) => id),
    hidden,
  }
}
</script>

<template>
  <AppDialog title="Languages" width="600px" @close="emit('close')">
    <form @submit.prevent="add">
      <input v-model="name" class="grow" aria-label="New language" placeholder="Name of a new language" />
      <button :disabled="name.trim() === ''">Add language</button>
    </form>
    <p v-if="languages.length === 0" class="soft">
      Add each language that you compare, and the proto-language that you reconstruct.
    </p>
    <div v-else class="table">
      <table>
        <thead>
          <tr>
            <th class="name">Name</th>
            <th class="figure">Forms</th>
            <th>{{ family.hasTree ? 'Default node' : 'Proto-language' }}</th>
            <th>Shown</th>
            <th><span class="visually-hidden">Order and removal</span></th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="({ id, name: label, hidden }, index) in languages" :key="id">
            <td class="name">
              <CommitField
                :value="label"
                :aria-label="`Name of ${label}`"
                :store="(name) => edit({ kind: 'renameLanguage', language: id, name })"
              />
            </td>
            <td class="soft figure">{{ (sizes?.[id] ?? 0).toLocaleString('en') }}</td>
            <td>
              <input
                v-if="!family.hasTree || family.nodes.some((node) => node.id === id)"
                :type="family.hasTree ? 'radio' : 'checkbox'"
                name="target"
                :checked="id === family.target"
                :aria-label="family.hasTree ? `Make ${label} the default node` : `Reconstruct ${label}`"
                @change="edit({ kind: 'setTarget', language: id === family.target ? null : id })"
              />
            </td>
            <td>
              <input
                type="checkbox"
                :checked="!hidden || id === workspace.target?.id"
                :disabled="id === workspace.target?.id"
                :aria-label="`Show ${label}`"
                @change="edit({ kind: 'hideLanguages', languages: [id], hidden: !hidden })"
              />
            </td>
            <td class="buttons">
              <button class="quiet" :aria-label="`Move ${label} up`" @click="move(id, index - 1, $event)">
                <ArrowUp />
              </button>
              <button class="quiet" :aria-label="`Move ${label} down`" @click="move(id, index + 1, $event)">
                <ArrowDown />
              </button>
              <button class="quiet" :aria-label="`Remove ${label}`" @click="remove(id, false)">
                <Trash2 />
              </button>
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <p v-if="family.hasTree" class="soft">
      The command line works at the default node. This window works at the one chosen under Node.
    </p>
    <p v-if="toRemove" class="notice warn" role="alert">
      <span class="grow"
        >Remove {{ toRemove.name }} with its {{ counted(sizes?.[toRemove.id] ?? 0, 'form') }}?</span
      >
      <button @click="remove(toRemove.id, true)">Remove</button>
      <button @click="removing = null">Keep</button>
    </p>
    <p v-if="problem" class="notice bad" role="alert">{{ problem }}</p>
    <template #actions>
      <template v-if="workspace.daughters.length > 0">
        <button @click="edit(hideAll(false))">Show all</button>
        <button @click="edit(hideAll(true))">Hide all</button>
      </template>
      <span class="soft grow">Models also learn from hidden languages.</span>
      <button class="primary" @click="emit('close')">Done</button>
    </template>
  </AppDialog>
</template>

<style scoped>
form {
  display: flex;
  gap: 8px;
}

.table {
  position: relative;
  overflow: auto;
}

table {
  width: 100%;
  border-collapse: collapse;
}

th {
  position: sticky;
  top: 0;
  padding: 2px 8px;
  background: var(--paper);
  color: var(--ink-soft);
  font-size: 12px;
  white-space: nowrap;
}

td {
  padding: 2px 8px;
  border-top: 1px solid var(--line);
  text-align: center;
}

.name {
  width: 100%;
  text-align: left;
}

td.name {
  padding-inline: 3px;
}

td.name input {
  width: 100%;
  padding-inline: 4px;
}

td.name input:not(:hover, :focus) {
  border-color: transparent;
}

.figure {
  font-variant-numeric: tabular-nums;
  text-align: right;
}

.buttons {
  padding-inline: 3px;
  line-height: 0;
  white-space: nowrap;
}
</style>
