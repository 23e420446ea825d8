<script setup lang="ts">
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import SetLinks from '../correspondences/SetLinks.vue'
import { shown, starred } from '../correspondences/wording.ts'
import CommitField from '../typing/CommitField.vue'
import ToneBox from './ToneBox.vue'

const workspace = useWorkspace()
const table = useAnswer(() => ask('tones.table'))
const declared = computed(() => workspace.project?.tones ?? [])

const declare = (tones: string[]): Promise<unknown> => workspace.edit({ kind: 'declareTones', tones })
const store = (text: string): Promise<unknown> => declare(text.split(/[\s,]+/).filter(Boolean))

const chosen = ref<{ language: number; row: number; column: number } | null>(null)
const details = computed(() => {
  if (!chosen.value || !table.value) return null
  const { language, row, column } = chosen.value
  const { languages, rows, columns, setNames } = table.value
  const cell = languages.find((each) => each.language === language)?.cells[row]?.[column]
  if (!cell) return null
  const reflexes = cell.map(({ reflex, sets }) => ({
    reflex,
    count: sets.length,
    sets: sets.map((set) => ({ set, name: setNames[set]! })),
  }))
  return { language, ...rows[row]!, ...columns[column]!, reflexes }
})
</script>

<template>
  <div class="tones">
    <div class="toolbar">
      <label class="flex-row tight">
        Letters that are tones
        <CommitField class="ipa symbols" :value="declared.join(' ')" :store placeholder="A B C D" />
      </label>
      <button
        v-if="table?.likely.length"
        data-command="tones.declare"
        class="primary"
        @click="declare([...declared, ...table.likely])"
      >
        Declare {{ table.likely.join(' ') }}
      </button>
      <span v-if="table?.unused.length" role="status">
        No form has <span class="ipa">{{ table.unused.join(', ') }}</span> as a segment of its own. An
        orthography profile can cut it off.
      </span>
      <span v-else class="soft">Numbers and tone letters, such as ¹, ⁵⁵ and ˧˥, are tones already.</span>
    </div>
    <p v-if="!table" class="soft waiting" role="status">Counting the tones…</p>
    <EmptyState v-else-if="table.languages.length === 0" class="waiting" title="No proto-tones yet">
      Each daughter’s tones appear here, by proto-tone and class of initial, once a protoform or a pattern has
      a tone. If you write tones with letters, declare them above.
    </EmptyState>
    <template v-else>
      <section class="boxes" aria-label="Tones by class of initial">
        <ToneBox
          v-for="{ language, cells } in table.languages"
          :key="language"
          :table
          :cells
          :name="workspace.nameOf(language)"
          :chosen="chosen?.language === language ? chosen : null"
          @choose="(row, column) => (chosen = { language, row, column })"
        />
      </section>
      <aside class="stack" aria-label="The chosen cell">
        <template v-if="details">
          <h3>
            <span class="ipa">{{ starred(details.tone) }}</span>{{
              details.checked ? ' with a final stop' : ''
            }}
            in
            {{ workspace.nameOf(details.language) }}
          </h3>
          <p class="soft">
            <template v-if="details.initial === 'none'">Without an initial</template>
            <template v-else
              >After <span class="ipa">{{ details.sounds.map(starred).join(' ') }}</span></template
            >
          </p>
          <p v-for="found in details.reflexes" :key="`${JSON.stringify(chosen)} ${found.reflex}`">
            <strong class="ipa">{{ shown(found.reflex) }}</strong> in {{ counted(found.count, 'set') }}:
            <SetLinks :found :first="12" />
          </p>
          <p v-if="details.reflexes.length === 0" class="soft">No set has this.</p>
        </template>
        <p v-else class="soft">
          Choose a cell for its sets. 14/15: in 14 of the 15 sets with that tone and initial.
        </p>
      </aside>
    </template>
  </div>
</template>

<style scoped>
.tones {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 280px;
}

.toolbar,
.waiting {
  grid-column: 1 / -1;
}

.waiting {
  margin: auto;
}

label {
  white-space: nowrap;
}

.symbols {
  width: 160px;
}

.boxes {
  display: flex;
  flex-wrap: wrap;
  align-content: start;
  align-items: start;
  gap: 16px 24px;
  padding: 12px;
  overflow: auto;
}

aside {
  align-content: start;
  padding: 12px 14px;
  overflow-y: auto;
  border-left: 1px solid var(--line);
  background: var(--panel);
}
</style>
