<script setup lang="ts">
import { computed } from 'vue'
import { type BookSettings, type EntryStatus, type PaperSize, paperSizes } from '../../core/book/settings.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import CommitField from '../typing/CommitField.vue'
import AbbreviationList from './AbbreviationList.vue'
import BookField from './BookField.vue'
import { useBook } from './state.ts'
import SwitchList from './SwitchList.vue'
import { fieldLabels, sectionLabels, statusLabels } from './wording.ts'

const { settings } = defineProps<{ settings: BookSettings }>()
const workspace = useWorkspace()
const messages = useMessages()
const book = useBook()

const node = computed(
  () => workspace.family.nodes.find(({ name }) => name === settings.node)?.id ?? workspace.family.target,
)
const chosen = ({ target }: Event): string => (target as HTMLSelectElement).value

function chooseNode(id: number): Promise<unknown> {
  return book.change({ node: id === workspace.family.target ? null : id }, 'title')
}

/** A form with no cognate is a set of one language, so the two settings move together. */
function admit(status: EntryStatus, on: boolean): Promise<unknown> {
  const least = status === 'isolated' && on && { leastWitnesses: 1 }
  return book.change({ include: { [status]: on }, ...least }, 'entries')
}

async function storeWitnesses(text: string): Promise<unknown> {
  if (!/^[1-9]\d{0,2}$/.test(text.trim()))
    return messages.fail('The least number of languages must be a whole number from 1 to 999.')
  const leastWitnesses = Number(text)
  return book.change(
    { leastWitnesses, ...(leastWitnesses > 1 && { include: { isolated: false } }) },
    'entries',
  )
}
</script>

<template>
  <aside class="stack" aria-label="Settings of the book">
    <div class="field-grid">
      <BookField
        name="title"
        label="Title"
        shown-in="title"
        :value="settings.title"
        :placeholder="settings.title === '' ? book.preview?.title : ''"
        maxlength="500"
      />
      <BookField name="authors" label="Authors" shown-in="title" :value="settings.authors" maxlength="1000" />
      <template v-if="workspace.family.nodes.some(({ id }) => id !== node)">
        <label for="book-node">Book of</label>
        <select id="book-node" :value="node" @change="chooseNode(Number(chosen($event)))">
          <option v-for="{ id, name } in workspace.family.nodes" :key="id" :value="id">{{ name }}</option>
        </select>
      </template>
    </div>
    <p v-if="workspace.target && workspace.target.id !== node" class="soft">
      Another node is in view.
      <button class="link" @click="chooseNode(workspace.target.id)">Make the book of that one</button>
    </p>
    <div class="stack tight">
      <BookField
        name="introduction"
        label="Introduction"
        shown-in="introduction"
        multiline
        :value="settings.introduction"
        placeholder="Each line is a paragraph. To cite a work, type @ and its key, as in @Lee1999[12]."
        maxlength="200000"
        rows="4"
      />
    </div>
    <div class="field-grid">
      <BookField
        name="alphabet"
        label="Alphabet"
        shown-in="entries"
        class="ipa"
        :value="settings.alphabet"
        placeholder="Such as: a=ā b ch d e ŋ ʔ"
        title="The letters in their order, with spaces between them. = joins spellings that are filed together."
        maxlength="2000"
      />
      <label for="book-paper">Page</label>
      <div class="flex-row">
        <select
          id="book-paper"
          :value="settings.paper"
          @change="book.change({ paper: chosen($event) as PaperSize })"
        >
          <option v-for="size in paperSizes" :key="size">{{ size }}</option>
        </select>
        <select
          class="grow"
          aria-label="Columns"
          :value="settings.columns"
          @change="book.change({ columns: chosen($event) === '2' ? 2 : 1 }, 'entries')"
        >
          <option value="1">One column</option>
          <option value="2">Two columns</option>
        </select>
      </div>
    </div>

    <details open>
      <summary>Sections</summary>
      <div class="pair">
        <SwitchList
          :labels="sectionLabels"
          :is-on="(name) => settings.sections[name]"
          :store="(name, on) => book.change({ sections: { [name]: on } })"
        />
      </div>
    </details>
    <details>
      <summary>Which sets</summary>
      <div class="stack tight">
        <label class="flex-row">
          Least number of languages in a set
          <CommitField
            class="count"
            inputmode="numeric"
            :value="String(settings.leastWitnesses)"
            :store="storeWitnesses"
          />
        </label>
        <SwitchList
          :labels="statusLabels"
          :is-on="(name) => settings.include.includes(name)"
          :store="admit"
        />
      </div>
    </details>
    <details>
      <summary>In each entry</summary>
      <div class="pair">
        <SwitchList
          :labels="fieldLabels"
          :is-on="(name) => settings.fields[name]"
          :store="(name, on) => book.change({ fields: { [name]: on } }, 'entries')"
        />
        <SwitchList
          :labels="{ derivations: 'Derivations', notes: 'Working notes' }"
          :is-on="(name) => settings[name]"
          :store="(name, on) => book.change({ [name]: on }, 'entries')"
        />
      </div>
    </details>
    <details>
      <summary>Abbreviations of languages</summary>
      <div class="stack"><AbbreviationList :abbreviations="settings.abbreviations" /></div>
    </details>
  </aside>
</template>

<style scoped>
aside {
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  padding: 12px 14px;
  overflow: auto;
  border-right: 1px solid var(--line);
}

.field-grid {
  grid-template-columns: 56px minmax(0, 1fr);
}

aside :deep(textarea) {
  resize: vertical;
}

aside :deep(input.ipa) {
  padding-block: 0;
}

.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 5px 8px;
  white-space: nowrap;
}

.count {
  width: 48px;
}

details {
  padding-top: 8px;
  border-top: 1px solid var(--line);
}

summary {
  font-weight: 600;
}

details > div {
  margin-top: 6px;
}
</style>
