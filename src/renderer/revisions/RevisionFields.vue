<script setup lang="ts">
import { nextTick, watch } from 'vue'
import type { Amendment } from '../../core/hypotheses/hypothesis.ts'
import type { SoundSystem } from '../../shared/revisions/contract.ts'
import IpaPalette from '../components/IpaPalette.vue'
import type { Fields } from './fields.ts'
import PatternChoice from './PatternChoice.vue'
import SoundSelect from './SoundSelect.vue'

const { sounds } = defineProps<{ sounds: SoundSystem['sounds']; under: readonly Amendment[] }>()
const fields = defineModel<Fields>({ required: true })

const kinds: Record<Fields['kind'], string> = {
  rename: 'Rename',
  merge: 'Merge',
  splitByPattern: 'Split by pattern',
  splitByEnvironment: 'Split by environment',
}

watch(
  () => fields.value.sound,
  (sound, old) => {
    fields.value.byPattern = fields.value.byPattern.map(({ to }) => ({
      to: to === old ? sound : to,
      patterns: [],
    }))
  },
)

/** Adds a part, and moves the keyboard from the link to its symbol. */
async function addPart({ currentTarget }: MouseEvent, add: () => unknown): Promise<void> {
  const row = (currentTarget as HTMLElement).closest('.parts')!
  add()
  await nextTick()
  Array.from(row.querySelectorAll<HTMLElement>('.symbol')).at(-1)!.focus()
}

/** The next sound in the list is the likeliest to be renamed too, as with tones. */
function renameAnother(): void {
  const { names, sound } = fields.value
  const last = names.length > 1 ? names.at(-1)!.from : sound
  const next = sounds[sounds.findIndex((each) => each.sound === last) + 1] ?? sounds[0]
  names.push({ from: next?.sound ?? '', to: '' })
}
</script>

<template>
  <div class="flex-row kinds">
    <SoundSelect v-model="fields.sound" :sounds aria-label="Proto-sound" />
    <div class="flex-row kinds" role="radiogroup" aria-label="Kind of revision">
      <label v-for="(label, kind) in kinds" :key="kind" class="choice">
        <input v-model="fields.kind" type="radio" name="revision-kind" :value="kind" />{{ label }}
      </label>
    </div>
    <span class="grow" />
    <IpaPalette />
  </div>

  <div v-if="fields.kind === 'rename'" class="flex-row parts">
    <span v-for="(name, at) in fields.names" :key="at" class="flex-row">
      <span v-if="at === 0" class="ipa">*{{ fields.sound }}</span>
      <SoundSelect v-else v-model="name.from" :sounds :aria-label="`Proto-sound ${at + 1}`" />
      becomes
      <input
        v-model="name.to"
        class="ipa symbol"
        :aria-label="`New symbol${at > 0 ? ` ${at + 1}` : ''}`"
        :autofocus="at === 0"
        maxlength="40"
        spellcheck="false"
      />
    </span>
    <button class="link" type="button" @click="addPart($event, renameAnother)">Rename another too</button>
  </div>

  <div v-else-if="fields.kind === 'merge'" class="flex-row parts">
    <label class="flex-row">
      <span class="ipa">{{ [fields.sound, ...fields.merged].map((sound) => `*${sound}`).join(', ') }}</span>
      is the same as
      <SoundSelect
        v-model="fields.into"
        :sounds="sounds.filter(({ sound }) => sound !== fields.sound)"
        aria-label="The sound that stays"
      />
    </label>
    <label class="flex-row">
      and arose from it in
      <input
        v-model="fields.condition"
        class="ipa environment"
        aria-label="Condition"
        placeholder="optional, as in _ {i, e}"
        maxlength="1000"
        spellcheck="false"
      />
    </label>
  </div>

  <div v-else-if="fields.kind === 'splitByEnvironment'" class="flex-row parts">
    <span v-for="(part, at) in fields.byEnvironment" :key="at" class="flex-row">
      <span class="ipa">*{{ fields.sound }}</span> is
      <input
        v-model="part.to"
        class="ipa symbol"
        :aria-label="`New symbol ${at + 1}`"
        maxlength="40"
        spellcheck="false"
      />
      in
      <input
        v-model="part.environment"
        class="ipa environment"
        :aria-label="`Environment ${at + 1}`"
        placeholder="as in _ {i, e}"
        maxlength="1000"
        spellcheck="false"
      />
    </span>
    <button
      class="link"
      type="button"
      @click="addPart($event, () => fields.byEnvironment.push({ to: '', environment: '' }))"
    >
      Add a part
    </button>
    <span class="soft">Elsewhere it stays.</span>
  </div>

  <template v-else>
    <div class="flex-row parts">
      <span class="flex-row">
        <span class="ipa">*{{ fields.sound }}</span> is
        <template v-for="(part, at) in fields.byPattern" :key="at">
          {{ at > 0 ? 'or' : '' }}
          <input
            v-model="part.to"
            class="ipa symbol"
            :aria-label="`Symbol ${at + 1}`"
            maxlength="40"
            spellcheck="false"
          />
        </template>
      </span>
      <button
        class="link"
        type="button"
        @click="addPart($event, () => fields.byPattern.push({ to: '', patterns: [] }))"
      >
        Add a part
      </button>
      <button v-if="fields.byPattern.length > 2" class="link" type="button" @click="fields.byPattern.pop()">
        Remove the last
      </button>
    </div>
    <PatternChoice v-model="fields.byPattern" :sound="fields.sound" :under />
  </template>
</template>

<style scoped>
.kinds {
  gap: 16px;
}

.choice {
  gap: 5px;
}

.parts {
  flex-wrap: wrap;
  gap: 6px 20px;
}

.symbol,
.environment {
  width: 64px;
  height: 30px;
}

.environment {
  width: 200px;
}
</style>
