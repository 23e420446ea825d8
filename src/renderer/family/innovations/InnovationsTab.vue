<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { counted } from '../../../core/counted.ts'
import { type Innovation, sharersOf, weights } from '../../../core/family/innovations/innovation.ts'
import type { SubgroupView } from '../../../shared/family/innovations.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useWorkspace } from '../../app/workspace.ts'
import EmptyState from '../../components/EmptyState.vue'
import { someNames } from '../wording.ts'
import AcceptDialog from './AcceptDialog.vue'
import GroupList from './GroupList.vue'
import InnovationPane from './InnovationPane.vue'
import InnovationTable from './InnovationTable.vue'
import { kinds, type Section } from './wording.ts'

const workspace = useWorkspace()
const found = useAnswer(() => ask('innovations.find'))

/** The members of the chosen group, which outlast a new ranking. Empty for all innovations, and null for the first group. */
const members = ref<number[] | null>(null)
const group = computed(() => {
  const groups = found.value?.subgroups ?? []
  const wanted = new Set(members.value)
  if (members.value?.length === 0) return null
  return (
    groups.find(({ languages }) => wanted.symmetricDifference(new Set(languages)).size === 0) ??
    groups[0] ??
    null
  )
})

const kind = ref<Innovation['kind'] | 'all'>('all')
const sections = computed((): Section[] => {
  const innovations = found.value?.innovations ?? []
  const shown = (rows: Section['rows']): Section['rows'] =>
    rows.filter(({ innovation }) => kind.value === 'all' || innovations[innovation]!.kind === kind.value)
  if (group.value)
    return [
      { title: 'For the group', rows: shown(group.value.evidence) },
      { title: 'Against: shared across its boundary', rows: shown(group.value.against) },
    ]
  const sorted = [...innovations.entries()].sort(
    ([, left], [, right]) =>
      weights[right.frequency] - weights[left.frequency] || sharersOf(right).length - sharersOf(left).length,
  )
  return Object.entries(kinds)
    .map(([name, title]) => ({
      title,
      rows: shown(sorted.flatMap(([innovation, each]) => (each.kind === name ? { innovation } : []))),
    }))
    .filter(({ rows }) => rows.length > 0)
})

const picked = ref<number>()
watch([group, found], () => (picked.value = undefined))
const chosen = computed(() => {
  const rows = sections.value.flatMap((section) => section.rows.map(({ innovation }) => innovation))
  return rows.find((innovation) => innovation === picked.value) ?? rows[0]
})

const showsSparse = ref(false)
const accepting = ref<SubgroupView | null>(null)
const namesOf = (languages: number[]): string[] => languages.map(workspace.nameOf)
</script>

<template>
  <p v-if="!found" class="soft waiting" role="status">Comparing the languages with the protoforms…</p>
  <EmptyState v-else-if="found.protoforms === 0" title="No protoforms yet">
    An innovation is a departure from {{ workspace.target?.name ?? 'the proto-language' }}. Accept some of its
    protoforms first, or choose another node.
  </EmptyState>
  <EmptyState v-else-if="found.innovations.length === 0" title="No shared innovations">
    No two attested languages have changed alike in the {{ counted(found.protoforms, 'set') }} with a
    protoform. What they have kept is no evidence of a subgroup.
  </EmptyState>
  <div v-else class="innovations">
    <GroupList :found :chosen="group" @choose="members = $event?.languages ?? []" />
    <section class="flex-column" aria-label="Innovations">
      <header class="toolbar">
        <div class="grow">
          <template v-if="group">
            <h2>{{ namesOf(group.languages).join(', ') }}</h2>
            <p v-if="group.possible.length > 0" class="soft">
              Perhaps also {{ namesOf(group.possible).join(', ') }}, on little data.
            </p>
          </template>
          <h2 v-else>
            Innovations from {{ workspace.target?.name }}, in {{ counted(found.protoforms, 'protoform') }}
          </h2>
        </div>
        <button
          v-if="group?.placement.kind === 'new'"
          data-command="tree.acceptGroup"
          class="primary"
          @click="accepting = group"
        >
          Accept the group…
        </button>
        <p v-else-if="group" class="standing soft">
          {{
            group.placement.kind === 'present' ? 'In the tree as' : 'The tree contradicts it: it cuts across'
          }}
          {{ workspace.nameOf(group.placement.node) }}
        </p>
      </header>
      <div class="toolbar options">
        <select v-model="kind" aria-label="Kind of innovation">
          <option value="all">All kinds</option>
          <option v-for="(label, name) in kinds" :key="name" :value="name">{{ label }}</option>
        </select>
        <label
          v-if="found.sparse.length > 0"
          class="flex-row tight"
          :title="someNames(namesOf(found.sparse))"
        >
          <input v-model="showsSparse" type="checkbox" />
          Show {{ counted(found.sparse.length, 'language') }} with too little data
        </label>
      </div>
      <InnovationTable
        :found
        :sections
        :chosen
        :members="group?.languages ?? []"
        :columns="found.languages.length - (showsSparse ? 0 : found.sparse.length)"
        @choose="picked = $event"
      />
    </section>
    <InnovationPane
      v-if="chosen !== undefined"
      :key="chosen"
      :found
      :innovation="found.innovations[chosen]!"
    />
    <AcceptDialog
      v-if="accepting?.placement.kind === 'new'"
      :placement="accepting.placement"
      :possible="accepting.possible"
      @close="accepting = null"
    />
  </div>
</template>

<style scoped>
.waiting {
  margin: auto;
}

.innovations {
  display: grid;
  grid-template: minmax(0, 1fr) / clamp(170px, 19%, 280px) minmax(0, 1fr) clamp(190px, 21%, 320px);
}

h2 {
  max-height: 4.5em;
  overflow: auto;
  font-size: 14px;
}

header button {
  flex: none;
}

.standing {
  max-width: 40%;
  text-align: right;
}

.options {
  flex-wrap: wrap;
  gap: 4px 16px;
  padding-block: 4px;
}
</style>
