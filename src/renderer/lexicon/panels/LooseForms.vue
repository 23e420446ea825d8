<script setup lang="ts">
import { computed, ref } from 'vue'
import { ask } from '../../app/api.ts'
import { useWorkspace } from '../../app/workspace.ts'
import EmptyState from '../../components/EmptyState.vue'
import { counted } from '../../shell/wording.ts'
import { useAnswer } from '../answers.ts'
import { setName } from '../cells.ts'
import LanguageSelect from '../LanguageSelect.vue'
import { useLexicon } from '../state.ts'
import { transcriptMarks } from '../transcriptions/wording.ts'

const workspace = useWorkspace()
const { current, goTo, languageName, looseQuery: query } = useLexicon()
const found = useAnswer(
  () => query,
  (query) => ask('lexicon.looseForms', query),
)

const ticked = ref<number[]>([])
/** Only forms that can be seen are acted on. */
const forms = computed(() => ticked.value.filter((id) => found.value?.forms.some((form) => form.id === id)))

async function addTo(set: number | null): Promise<void> {
  const result = await workspace.edit({ kind: 'addMembers', forms: forms.value, set })
  if (result) ticked.value = []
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
  <template v-if="found && found.total > 0">
    <ul class="list">
      <li v-for="(form, index) in found.forms" :key="form.id">
        <h3 v-if="form.gloss !== found.forms[index - 1]?.gloss" class="group">
          {{ form.gloss === '' ? 'No gloss' : `‘${form.gloss}’` }}
        </h3>
        <label class="item" :title="form.note">
          <input v-model="ticked" type="checkbox" :value="form.id" />
          <span class="ipa grow">{{ form.text }}</span>
          <span v-if="form.transcript !== 'own'" class="tag">{{
            transcriptMarks[form.transcript]?.mark
          }}</span>
          <span class="soft">{{ languageName(form.language) }}</span>
        </label>
      </li>
    </ul>
    <footer>
      <p class="soft">
        {{ counted(found.total, 'form') }} in no set<template v-if="found.total > found.forms.length"
          >; the first {{ found.forms.length }} are shown</template
        >. Tick those that are cognate.
      </p>
      <button :disabled="forms.length === 0" @click="addTo(null)">Make a set</button>
      <button
        v-if="current"
        :disabled="forms.length === 0"
        :title="setName(current)"
        @click="addTo(current.id)"
      >
        Add to set {{ current.code }}
      </button>
      <button :disabled="forms.length === 0" @click="workspace.edit({ kind: 'removeForms', forms })">
        Delete
      </button>
    </footer>
  </template>
  <EmptyState v-else-if="found && (query.search || query.language)" title="No such form">
    Try fewer letters, or all languages.
  </EmptyState>
  <EmptyState v-else-if="found" title="Every form is in a set">
    Forms wait here when you take them out of a set, or import a wordlist without cognate judgements.
  </EmptyState>
</template>

<style scoped src="./panel.css" />
