<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import { spell } from '../../core/phonology/segments.ts'
import type { RevisionPreview } from '../../shared/revisions/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { writeProtoform } from '../profiles/writing.ts'

type List = 'forms' | 'undecided' | 'laws' | 'gained' | 'lost'

/** What a revision or a hypothesis changes, and what that gains and loses. `stale`: a newer one is on its way. */
const { preview, first = 'forms' } = defineProps<{ preview: RevisionPreview; stale: boolean; first?: List }>()
const workspace = useWorkspace()

const lists = computed(() => ({
  forms: preview.forms,
  undecided: preview.forms.filter(({ undecided }) => undecided),
  laws: preview.laws.flatMap(({ language, lines }) => lines.map((line, at) => ({ ...line, language, at }))),
  gained: preview.gained,
  lost: preview.lost,
}))
const labels: Record<List, string> = {
  forms: 'Protoforms',
  undecided: 'Undecided',
  laws: 'Laws',
  gained: 'Gained',
  lost: 'Lost',
}
const offered = computed(() =>
  (Object.keys(labels) as List[]).filter((list) =>
    list === 'gained' || list === 'lost' ? preview.derived : list === first || lists.value[list].length > 0,
  ),
)
const chosen = ref(first)
const list = computed(() => (offered.value.includes(chosen.value) ? chosen.value : offered.value[0]!))
const pageSize = 100
const limit = ref(pageSize)
watch(list, () => (limit.value = pageSize))

const summary = computed(() => {
  const { forms, patterns, derived, gained, lost } = preview
  const published = forms.filter((form) => form.published).length
  const changes = [
    forms.length > 0 && counted(forms.length, 'protoform'),
    patterns > 0 && counted(patterns, 'pattern'),
  ]
  const figure = (count: number): string => count.toLocaleString('en')
  return [
    changes.some(Boolean) && `This changes ${changes.filter(Boolean).join(' and ')}.`,
    derived
      ? `The laws would derive ${figure(derived.after)} of ${figure(derived.total)} reflexes: ${figure(gained.length)} gained, ${figure(lost.length)} lost.`
      : 'There are no sound laws yet to judge it by.',
    published > 0 && `It supersedes ${counted(published, 'published form')}.`,
  ]
    .filter(Boolean)
    .join(' ')
})
</script>

<template>
  <section class="preview flex-column" aria-label="Preview" :aria-busy="stale">
    <p role="status">{{ summary }}</p>
    <div class="flex-row lists">
      <button
        v-for="name in offered"
        :key="name"
        class="quiet"
        type="button"
        :aria-pressed="name === list"
        @click="chosen = name"
      >
        {{ labels[name] }} <span class="soft">{{ lists[name].length.toLocaleString('en') }}</span>
      </button>
      <span v-if="list === 'undecided'" class="soft"
        >Nothing decides these, so each gets a cover symbol.</span
      >
    </div>
    <div class="rows framed" tabindex="0" role="group" :aria-label="labels[list]">
      <p v-if="lists[list].length === 0" class="soft more">None.</p>
      <table v-else-if="list === 'forms' || list === 'undecided'" class="matrix">
        <thead>
          <tr>
            <th>Set</th>
            <th>Before</th>
            <th>After</th>
            <th v-if="lists.undecided.length > 0">Note</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(form, at) in lists[list].slice(0, limit)" :key="at">
            <td class="name truncate">{{ form.name }}</td>
            <td class="ipa">*{{ writeProtoform(form.before) }}</td>
            <td class="ipa">*{{ writeProtoform(form.after) }}</td>
            <td v-if="lists.undecided.length > 0" class="soft">{{ form.undecided ? 'undecided' : '' }}</td>
          </tr>
        </tbody>
      </table>
      <table v-else-if="list === 'laws'" class="matrix">
        <thead>
          <tr>
            <th>Laws of</th>
            <th>Before</th>
            <th>After</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(line, at) in lists.laws.slice(0, limit)" :key="at">
            <td class="name truncate">{{ line.at === 0 ? workspace.nameOf(line.language) : '' }}</td>
            <td :class="line.before === null ? 'soft' : 'ipa law'">{{ line.before ?? 'new' }}</td>
            <td :class="line.after === null ? 'soft' : 'ipa law'">{{ line.after ?? 'removed' }}</td>
          </tr>
        </tbody>
      </table>
      <table v-else class="matrix">
        <thead>
          <tr>
            <th>Set</th>
            <th>Language</th>
            <th>Attested</th>
            <th>Before</th>
            <th>After</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(reflex, at) in lists[list].slice(0, limit)" :key="at">
            <td class="name truncate">{{ reflex.name }}</td>
            <td class="name truncate">{{ workspace.nameOf(reflex.language) }}</td>
            <td class="ipa">{{ spell(reflex.reflex) }}</td>
            <td
              v-for="({ protoform, result }, side) in [reflex.before, reflex.after]"
              :key="side"
              class="ipa"
            >
              *{{ spell(protoform) }} > {{ spell(result) }}
            </td>
          </tr>
        </tbody>
      </table>
      <button v-if="lists[list].length > limit" class="link more" type="button" @click="limit *= 4">
        {{ (lists[list].length - limit).toLocaleString('en') }} more
      </button>
    </div>
  </section>
</template>

<style scoped>
.preview {
  flex: 1;
  gap: 6px;
  min-width: 0;
  min-height: 0;
}

.preview[aria-busy='true'] {
  cursor: progress;
}

.preview[aria-busy='true'] .rows {
  border-style: dashed;
}

.lists {
  gap: 4px;
}

.lists [aria-pressed='true'] {
  background: var(--accent-wash);
  font-weight: 600;
}

.rows {
  flex: 1;
  min-height: 80px;
  overflow: auto;
}

.matrix {
  width: 100%;
}

.matrix :is(th, td) {
  text-align: left;
}

.name {
  max-width: 170px;
}

.law {
  white-space: normal;
}

.more {
  margin: 6px;
}
</style>
