<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed, watch } from 'vue'
import { counted } from '../../../core/counted.ts'
import type { LooseForm } from '../../../shared/lexicon/contract.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useWorkspace } from '../../app/workspace.ts'
import EmptyState from '../../components/EmptyState.vue'
import VirtualRows from '../../components/VirtualRows.vue'
import { showLanguage } from '../../entries/open.ts'
import { useFinding } from '../../finds/state.ts'
import { setName } from '../cells.ts'
import LanguageSelect from '../LanguageSelect.vue'
import { useLexicon } from '../state.ts'
import { transcriptMarks } from '../../transcriptions/wording.ts'

const workspace = useWorkspace()
const finding = useFinding()
const { current, goTo, languageName, looseQuery: query, looseTicks: ticked } = useLexicon()
const found = useAnswer((query) => ask('lexicon.looseForms', query), { argument: () => query })
const dictionaries = useAnswer(() => ask('entries.dictionaries'))

const forms = computed(() => [...ticked.keys()])

function toggle(form: LooseForm): void {
  if (!ticked.delete(form.id)) ticked.set(form.id, form)
}

// A ticked form may meanwhile be deleted, or put into a set, by another edit or by Undo.
const stillLoose = useAnswer(async () =>
  ticked.size > 0 ? { asked: forms.value, loose: await ask('lexicon.looseForms', {}) } : null,
)
watch(stillLoose, (answer) => {
  const loose = new Set(answer?.loose.map(({ id }) => id))
  for (const id of answer?.asked ?? []) if (!loose.has(id)) ticked.delete(id)
})

async function addTo(set: number | null): Promise<void> {
  const result = await workspace.edit({ kind: 'addMembers', forms: forms.value, set })
  if (result) ticked.clear()
  if (result?.created) await goTo(result.created, undefined, { focus: false })
}
</script>

<template>
  <div class="controls">
    <input
      v-model="query.search"
      type="search"
      class="grow"
      aria-label="Search forms without a set"
      placeholder="Form or gloss"
    />
    <LanguageSelect v-model="query.language" any="All languages" aria-label="Language of the forms" />
  </div>
  <ul
    v-if="found?.length"
    :key="JSON.stringify(query)"
    class="list"
    data-scrolls
    aria-label="Forms in no set"
  >
    <VirtualRows v-slot="{ item: form, index }" :items="found" tag="li" :height="32">
      <h3 v-if="form.meaning !== found[index - 1]?.meaning" class="group">
        {{ form.meaning === '' ? 'No gloss' : `‘${form.meaning}’` }}
      </h3>
      <label :key="form.id" class="item" :title="form.note">
        <input type="checkbox" :checked="ticked.has(form.id)" @change="toggle(form)" />
        <span class="ipa grow">{{ form.text }}</span>
        <span v-if="form.gloss && form.gloss !== form.meaning" class="soft truncate">‘{{ form.gloss }}’</span>
        <span v-if="form.transcript !== 'own'" class="tag">{{ transcriptMarks[form.transcript]?.mark }}</span>
        <span class="soft">{{ languageName(form.language) }}</span>
      </label>
    </VirtualRows>
  </ul>
  <EmptyState v-else-if="found && (query.search || query.language)" title="No such form">
    Try fewer letters, or all languages.
  </EmptyState>
  <EmptyState
    v-else-if="found"
    :title="dictionaries?.length ? 'No form is waiting' : 'Every form is in a set'"
  >
    Forms wait here when you take them out of a set, or import a wordlist without cognate judgements.
  </EmptyState>
  <footer v-if="dictionaries?.length">
    <p class="soft">
      The entries of a dictionary are under
      <button class="link" @click="showLanguage(query.language)">Dictionaries</button>.
    </p>
  </footer>
  <footer v-if="found?.length || ticked.size > 0">
    <p class="soft">
      {{ counted(found?.length ?? 0, 'form') }} {{ query.search || query.language ? 'found' : 'in no set' }}.
      {{ ticked.size > 0 ? `${counted(ticked.size, 'form')} ticked:` : 'Tick those that are cognate.' }}
    </p>
    <div v-if="ticked.size > 0" class="ticked" role="group" aria-label="Ticked forms">
      <button
        v-for="form in ticked.values()"
        :key="form.id"
        :title="`${languageName(form.language)} ‘${form.gloss}’`"
        :aria-label="`Untick ${form.text}`"
        @click="toggle(form)"
      >
        <span class="ipa">{{ form.text }}</span><X />
      </button>
    </div>
    <button data-command="lexicon.makeSet" :disabled="forms.length === 0" @click="addTo(null)">
      Make a set
    </button>
    <button
      v-if="current"
      data-command="lexicon.addToSet"
      :disabled="forms.length === 0"
      :title="setName(current)"
      @click="addTo(current.id)"
    >
      Add to set {{ current.code }}
    </button>
    <button
      v-if="forms.length === 1"
      data-command="lexicon.findSet"
      @click="finding.search({ form: forms[0]! })"
    >
      Find its set
    </button>
    <button
      data-command="lexicon.deleteForms"
      :disabled="forms.length === 0"
      @click="workspace.edit({ kind: 'removeForms', forms })"
    >
      Delete
    </button>
  </footer>
</template>

<style scoped src="./panel.css" />
<style scoped>
.ticked {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
  width: 100%;
  max-height: 96px;
  overflow: auto;
}

.ticked button {
  gap: 3px;
  padding: 0 4px 0 8px;
  border-color: transparent;
  background: var(--accent-wash);
}
</style>
