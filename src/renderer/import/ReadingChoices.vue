<script setup lang="ts">
import { computed } from 'vue'
import {
  type CodePlace,
  type Layout,
  layoutLabels,
  type ReadOptions,
  type TablePreview,
} from '../../shared/import/preview.ts'
import { useWorkspace } from '../app/workspace.ts'
import DictionaryChoices from './DictionaryChoices.vue'

/** The pickers for how a source is read. Those that it has no use for are left out. */
const { table, options } = defineProps<{
  table: TablePreview | null
  languages: string[]
  options: ReadOptions
  noProto: string
  /** Whether a question about the rows is open, so that neither answer is shown as given. */
  asksRows?: boolean
  locked: boolean
}>()
const emit = defineEmits<{ correct: [change: ReadOptions] }>()

const workspace = useWorkspace()

const encodings = {
  'windows-1252': 'Western European',
  macintosh: 'Western European, Mac',
  'windows-1250': 'Central European',
  'windows-1257': 'Baltic',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
  'utf-16le': 'Unicode, 16 bits',
}

const layout = computed(() => options.layout ?? table?.layout)
const isWide = computed(() => layout.value === 'wide' || layout.value === 'transposed')
const line = computed(() => (layout.value === 'transposed' ? 'column' : 'row'))
// The places are those of the table as it is shown, which for rows of languages is turned.
const codeLabels = computed<Record<CodePlace, string>>(() => ({
  none: 'None',
  beside: line.value === 'row' ? 'Beside each form' : 'Below each form',
  inside: 'In brackets after each form',
  below: line.value === 'row' ? 'Below each form' : 'Beside each form',
  column: `All in one ${line.value === 'row' ? 'column' : 'row'}`,
}))
const lacksLanguages = computed(
  () =>
    (layout.value === 'long' || layout.value === 'entries') &&
    !table?.declared &&
    !table?.columns.some(({ role }, column) => (options.roles?.[column] ?? role) === 'languageName'),
)
const offeredLayouts = computed<Partial<Record<Layout, string>>>(() =>
  table?.choices?.recordMarker
    ? { entries: layoutLabels.entries, wide: 'A marker for each language' }
    : layoutLabels,
)

const valueOf = (event: Event): string => (event.target as HTMLSelectElement).value
</script>

<template>
  <fieldset class="choices" :disabled="locked">
    <div v-if="!table || options.encoding">
      <label for="import-encoding">Encoding</label>
      <select
        id="import-encoding"
        :value="options.encoding ?? ''"
        @change="emit('correct', { encoding: valueOf($event) || undefined })"
      >
        <option value="">Unicode</option>
        <option v-for="(label, encoding) in encodings" :key="encoding" :value="encoding">
          {{ label }} ({{ encoding }})
        </option>
      </select>
    </div>
    <div v-if="table && layout !== 'entries'">
      <label for="import-proto">Proto-language</label>
      <select
        id="import-proto"
        :value="options.proto ?? ''"
        title="The language to reconstruct"
        @change="emit('correct', { proto: valueOf($event) || undefined })"
      >
        <option value="">{{ noProto }}</option>
        <option v-for="name in languages" :key="name" :value="name">{{ name }}</option>
      </select>
    </div>
    <div v-if="table?.sheets && table.sheets.length > 1">
      <label for="import-sheet">Sheet</label>
      <select
        id="import-sheet"
        :value="options.sheet ?? table.sheet"
        @change="emit('correct', { sheet: valueOf($event) })"
      >
        <option v-for="name in table.sheets" :key="name" :value="name">{{ name }}</option>
      </select>
    </div>
    <div v-if="table && !table.declared && !table.choices?.headword">
      <label for="import-layout">Layout</label>
      <select
        id="import-layout"
        :value="layout ?? ''"
        @change="emit('correct', { layout: valueOf($event) as Layout })"
      >
        <option value="" disabled>Choose…</option>
        <option v-for="(label, each) in offeredLayouts" :key="each" :value="each">{{ label }}</option>
      </select>
    </div>
    <div v-if="lacksLanguages">
      <label for="import-language">Language</label>
      <input
        id="import-language"
        list="import-languages"
        :value="options.language ?? table?.language"
        @change="emit('correct', { language: valueOf($event).trim() || undefined })"
      />
      <datalist id="import-languages">
        <option v-for="{ id, name } in workspace.project?.languages" :key="id" :value="name" />
      </datalist>
    </div>
    <DictionaryChoices v-if="table" :table @correct="emit('correct', $event)" />
    <div v-if="isWide">
      <label for="import-codes">Cognate codes</label>
      <select
        id="import-codes"
        :value="options.codes ?? table?.codes ?? 'none'"
        @change="emit('correct', { codes: valueOf($event) as CodePlace })"
      >
        <option v-for="(label, place) in codeLabels" :key="place" :value="place">{{ label }}</option>
      </select>
    </div>
    <div v-if="table?.rowsAre" role="radiogroup" aria-labelledby="import-rows">
      <strong id="import-rows">Each {{ line }} is</strong>
      <label class="check" title="Its forms are all related, and get one protoform">
        <input
          type="radio"
          name="import-rows"
          :checked="!asksRows && table.rowsAre === 'sets'"
          @change="emit('correct', { rowsAre: 'sets' })"
        />
        a cognate set
      </label>
      <label class="check" title="Its forms need not be related. They come in under that meaning, in no set.">
        <input
          type="radio"
          name="import-rows"
          :checked="table.rowsAre === 'meanings'"
          @change="emit('correct', { rowsAre: 'meanings' })"
        />
        a meaning
      </label>
    </div>
    <div v-if="table?.cognateColumns?.some(Boolean)">
      <label for="import-cognates">Cognate column</label>
      <select
        id="import-cognates"
        :value="options.cognates ?? table.cognates ?? ''"
        @change="emit('correct', { cognates: valueOf($event) })"
      >
        <option v-if="!table.cognates" value="" disabled>None</option>
        <option v-for="name in table.cognateColumns" :key="name" :value="name">{{ name }}</option>
      </select>
    </div>
    <label v-if="table?.cognatesPerConcept !== undefined && !table.declared" class="check">
      <input
        type="checkbox"
        :checked="table.cognatesPerConcept"
        @change="emit('correct', { cognatesPerConcept: !table.cognatesPerConcept })"
      />
      Numbered anew for each concept
    </label>
    <label v-if="table?.zeroIsCode !== undefined" class="check" title="Otherwise 0 means: in no set">
      <input
        type="checkbox"
        :checked="table.zeroIsCode"
        @change="emit('correct', { zeroIsCode: !table.zeroIsCode })"
      />
      0 is a set
    </label>
  </fieldset>
</template>

<style scoped>
.choices {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  gap: 6px 18px;
}

.choices > *,
.check {
  display: flex;
  align-items: center;
  gap: 6px;
}

strong,
label:not(.check) {
  font-weight: 600;
  white-space: nowrap;
}

select {
  max-width: 380px;
}
</style>
