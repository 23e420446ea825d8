<script setup lang="ts">
import { computed, ref, useId } from 'vue'
import type { Amendment } from '../../core/hypotheses/hypothesis.ts'
import type { Correspondence } from '../../core/revisions/revision.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import { shown } from '../correspondences/wording.ts'
import type { Fields } from './fields.ts'

/** A proto-sound's patterns, each of which can be given to one part of a split. */
const { sound, under } = defineProps<{ sound: string; under: readonly Amendment[] }>()
const parts = defineModel<Fields['byPattern']>({ required: true })
const workspace = useWorkspace()
const group = useId()
const found = useAnswer((question) => ask('revisions.patterns', question), {
  argument: () => ({ sound, under }),
  isShown: () => true,
})

const keyOf = (pattern: Correspondence): string => JSON.stringify(pattern)
const given = { sound, patterns: parts.value.flatMap(({ patterns }) => patterns) }
const rows = computed(() => {
  const listed = found.value?.patterns ?? []
  const known = new Set(listed.map(({ reflexes }) => keyOf(reflexes)))
  const others = sound === given.sound ? given.patterns.filter((pattern) => !known.has(keyOf(pattern))) : []
  return [...others.map((reflexes) => ({ reflexes, sets: [] as string[] })), ...listed]
})
const limit = ref(40)

/** A reflex stands out where it is not that of the commonest pattern which has the language. */
const usual = computed(
  () =>
    Object.assign(
      {},
      ...(found.value?.patterns ?? []).map(({ reflexes }) => reflexes).toReversed(),
    ) as Correspondence,
)
const partOf = (pattern: Correspondence): number =>
  parts.value.findIndex(({ patterns }) => patterns.some((each) => keyOf(each) === keyOf(pattern)))

function give(pattern: Correspondence, part: number): void {
  parts.value = parts.value.map(({ to, patterns }, at) => ({
    to,
    patterns: [
      ...patterns.filter((each) => keyOf(each) !== keyOf(pattern)),
      ...(at === part ? [pattern] : []),
    ],
  }))
}
</script>

<template>
  <p v-if="!found" class="soft" role="status">Finding the patterns…</p>
  <p v-else-if="rows.length === 0" class="soft">
    No set compares two languages at this sound. Split it by environment.
  </p>
  <div v-else class="patterns framed" tabindex="0" role="group" :aria-label="`The patterns of *${sound}`">
    <table class="matrix">
      <thead>
        <tr>
          <th class="lead">Goes to</th>
          <th class="number">Sets</th>
          <th v-for="id in found.languages" :key="id" :class="{ upright: found.languages.length > 5 }">
            <span>{{ workspace.nameOf(id) }}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ reflexes, sets }, row) in rows.slice(0, limit)" :key="keyOf(reflexes)">
          <td class="lead">
            <div class="flex-row" role="radiogroup" :aria-label="`Pattern ${row + 1}`">
              <label v-for="({ to }, at) in parts" :key="at" class="choice ipa">
                <input
                  type="radio"
                  :name="`${group} ${row}`"
                  :checked="partOf(reflexes) === at"
                  @change="give(reflexes, at)"
                />
                *{{ to.replace(/^\*/, '') || '…' }}
              </label>
              <label class="choice soft" title="Each of its sets goes where its reflexes point">
                <input
                  type="radio"
                  :name="`${group} ${row}`"
                  :checked="partOf(reflexes) < 0"
                  @change="give(reflexes, -1)"
                />
                nearest
              </label>
            </div>
          </td>
          <td class="number soft" :title="sets.slice(0, 30).join(', ')">{{ sets.length || '' }}</td>
          <td v-for="id in found.languages" :key="id" class="ipa">
            <span :class="reflexes[id] === usual[id] ? 'soft' : 'other'">{{ shown(reflexes[id]) }}</span>
          </td>
        </tr>
      </tbody>
    </table>
    <button v-if="rows.length > limit" class="link more" type="button" @click="limit *= 4">
      {{ rows.length - limit }} rarer
    </button>
  </div>
</template>

<style scoped>
.patterns {
  flex: 0 1 auto;
  max-height: 230px;
  overflow: auto;
}

.matrix td {
  padding-block: 0;
}

.matrix .upright span {
  max-height: 64px;
}

.other {
  font-weight: 700;
}

.choice {
  gap: 3px;
}

.more {
  margin: 6px;
}
</style>
