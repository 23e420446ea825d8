<script setup lang="ts">
import { computed } from 'vue'
import type { PatternDetails, SiteView } from '../../shared/correspondences/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useCorrespondences } from './state.ts'
import { protoform, shown } from './wording.ts'

/** A pattern's sets side by side, each in its columns, with one row for each language. */
const { details, languages } = defineProps<{ details: PatternDetails; languages: readonly number[] }>()
const emit = defineEmits<{ more: [] }>()
const workspace = useWorkspace()
const screen = useCorrespondences()

const rows = computed(() =>
  languages.flatMap((id, at) => (details.sites.some(({ forms }) => forms[at]) ? { id, at } : [])),
)
const keyOf = ({ set, column }: SiteView): string => `${set} ${column}`

function protoAt({ draft }: SiteView, column: number): string {
  const site = draft.find((other) => other.column === column)
  return site ? shown(site.proto) || '?' : ''
}

function marks(site: SiteView, column: number): Record<string, boolean> {
  return { first: column === 0, focus: column === site.column, aside: site.aside[column] ?? false }
}
</script>

<template>
  <div class="sites framed" tabindex="0" role="group" aria-label="The pattern's sets, aligned">
    <table>
      <thead>
        <tr>
          <td class="lead" />
          <th v-for="site in details.sites" :key="keyOf(site)" :colspan="site.aside.length" class="first">
            <button
              class="link name truncate"
              :title="`${site.name}: show in the Lexicon`"
              @click="workspace.show('lexicon', site.set)"
            >
              {{ site.name }}
            </button>
            <div v-if="site.accepted" class="ipa" title="Accepted">{{ protoform(site.accepted) }}</div>
          </th>
          <td v-if="details.totalSites > details.sites.length" class="first">
            <button class="link" @click="emit('more')">
              {{ details.totalSites - details.sites.length }} more
            </button>
          </td>
        </tr>
      </thead>
      <tbody>
        <tr class="draft">
          <th class="lead" scope="row">Draft</th>
          <template v-for="site in details.sites" :key="keyOf(site)">
            <td v-for="(_, column) in site.aside" :key="column" class="ipa" :class="marks(site, column)">
              {{ protoAt(site, column) }}
            </td>
          </template>
        </tr>
        <tr v-for="{ id, at } in rows" :key="id">
          <th class="lead" scope="row" :title="screen.nameOf(id)">{{ screen.nameOf(id) }}</th>
          <template v-for="site in details.sites" :key="keyOf(site)">
            <td v-for="(_, column) in site.aside" :key="column" class="ipa" :class="marks(site, column)">
              <span
                v-if="column === site.column && site.deviant.includes(at)"
                class="deviant"
                title="Deviates from this pattern"
              >
                {{ shown(site.forms[at]?.[column]) }}
              </span>
              <template v-else-if="site.forms[at]">{{
                site.forms[at][column]?.replaceAll(' ', '') || '-'
              }}</template>
            </td>
          </template>
        </tr>
      </tbody>
      <tfoot>
        <tr>
          <td class="lead" />
          <td v-for="site in details.sites" :key="keyOf(site)" :colspan="site.aside.length" class="first">
            <button class="link" :aria-label="`Align ${site.name}`" @click="screen.aligning = site">
              Align
            </button>
            <button
              v-if="site.deviant.length > 0 && workspace.target"
              class="link"
              title="Make this column a pattern of its own"
              :aria-label="`Detach ${site.name}`"
              @click="screen.propose({ kind: 'detach', set: site.set, column: site.column })"
            >
              Detach
            </button>
          </td>
        </tr>
      </tfoot>
    </table>
  </div>
</template>

<style scoped>
.sites {
  overflow-x: auto;
  background: var(--paper);
}

table {
  border-spacing: 0;
  white-space: nowrap;
}

th,
td {
  padding: 0 4px;
  font-size: 12px;
  font-weight: 400;
  text-align: center;
}

td.ipa,
th .ipa {
  font-size: 15px;
  line-height: 19px;
}

:is(thead, tfoot) :is(th, td) {
  padding-block: 3px;
  vertical-align: top;
}

tfoot button + button {
  margin-left: 6px;
}

.name {
  display: inline-block;
  max-width: 84px;
  vertical-align: bottom;
}

.lead {
  position: sticky;
  left: 0;
  max-width: 96px;
  padding-inline: 8px;
  overflow: hidden;
  background: var(--paper);
  color: var(--ink-soft);
  text-align: left;
  text-overflow: ellipsis;
}

.first {
  border-left: 1px solid var(--line-strong);
}

.focus {
  background: var(--accent-wash);
  font-weight: 700;
}

.aside {
  color: var(--ink-soft);
  font-style: italic;
}

.draft > * {
  border-block: 1px solid var(--line);
}
</style>
