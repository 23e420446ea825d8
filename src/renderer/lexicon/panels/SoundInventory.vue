<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { counted } from '../../../core/counted.ts'
import { kindOf, type SoundKind } from '../../../core/phonology/ipa.ts'
import { written } from '../../../core/laws/tokens.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useWorkspace } from '../../app/workspace.ts'
import EmptyState from '../../components/EmptyState.vue'
import LanguageSelect from '../LanguageSelect.vue'
import { useLexicon } from '../state.ts'

const headings: Record<SoundKind, string> = {
  consonant: 'Consonants',
  glide: 'Glides',
  vowel: 'Vowels',
  tone: 'Tones and stress',
  other: 'Other signs',
}

const workspace = useWorkspace()
const { columns, cursor, query, goToForm } = useLexicon()

// The panel turns to the language that the cursor moves into.
const language = ref(workspace.project?.languages[0]?.id)
watch(
  () => columns.value[cursor.value.column]?.key,
  (key) => typeof key === 'number' && (language.value = key),
  { immediate: true },
)

const inventory = useAnswer(async (id) => (id ? ask('lexicon.inventory', id) : []), {
  argument: () => language.value,
  debounce: 150,
})
const groups = computed(() =>
  Object.entries(headings)
    .map(([kind, heading]) => ({
      heading,
      sounds: inventory.value?.filter(({ segment }) => kindOf(segment) === kind),
    }))
    .filter(({ sounds }) => sounds?.length),
)
const chosen = ref<string>()
const sound = computed(() => inventory.value?.find(({ segment }) => segment === chosen.value))

function showSets(segment: string): void {
  Object.assign(query, { search: written(segment), match: 'segments', language: language.value, show: 'all' })
}
</script>

<template>
  <div class="controls">
    <LanguageSelect v-model="language" aria-label="Language of the inventory" />
    <span v-if="inventory" class="soft">{{ counted(inventory.length, 'segment') }}</span>
  </div>
  <EmptyState v-if="inventory?.length === 0" title="No segments yet">
    Type forms into a language’s column, and its segments are counted here.
  </EmptyState>
  <template v-else>
    <div class="list">
      <section v-for="{ heading, sounds } in groups" :key="heading">
        <h3 class="group">{{ heading }} · {{ sounds?.length }}</h3>
        <div class="sounds" role="radiogroup" :aria-label="heading">
          <label v-for="{ segment, count } in sounds" :key="segment" class="framed">
            <input v-model="chosen" type="radio" class="visually-hidden" :name="heading" :value="segment" />
            <span class="ipa">{{ /^\p{M}/u.test(segment) ? '◌' : '' }}{{ segment }}</span>
            <span class="figure">{{ count.toLocaleString('en') }}</span>
          </label>
        </div>
      </section>
    </div>
    <footer v-if="sound">
      <button v-for="example in sound.examples" :key="example.text" class="item" @click="goToForm(example)">
        <span class="ipa">{{ example.text }}</span>
        <span v-if="example.gloss" class="soft truncate">‘{{ example.gloss }}’</span>
      </button>
      <button class="all" @click="showSets(sound.segment)">
        Show all sets with <span class="ipa">{{ sound.segment }}</span>
      </button>
    </footer>
    <footer v-else><p class="soft">Choose a segment to see examples.</p></footer>
  </template>
</template>

<style scoped src="./panel.css" />
<style scoped>
.sounds {
  display: flex;
  flex-wrap: wrap;
  gap: 3px;
  padding: 2px 12px;
}

label {
  position: relative;
  display: grid;
  justify-items: center;
  min-width: 41px;
  padding: 2px 4px;
  background: var(--paper);
  line-height: 1.3;
  cursor: pointer;
}

label .figure {
  font-size: 10px;
}

label:has(:checked) {
  border-color: var(--accent);
  background: var(--accent-wash);
  box-shadow: inset 0 0 0 1px var(--accent);
}

label:has(:focus-visible) {
  outline: 2px solid var(--accent);
  outline-offset: 1px;
}

footer {
  gap: 0;
}

footer .item {
  padding: 1px 0;
  white-space: nowrap;
}

.all {
  margin-top: 6px;
  padding-block: 0;
}
</style>
