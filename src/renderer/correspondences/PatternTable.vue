<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import type { PatternList } from '../../shared/correspondences/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useCorrespondences } from './state.ts'
import { shown, starred } from './wording.ts'

const { list, chosen } = defineProps<{ list: PatternList; chosen: string | null }>()
const emit = defineEmits<{ choose: [key: string]; move: [step: number]; open: []; more: [] }>()
const screen = useCorrespondences()

const workspace = useWorkspace()

/** A subgroup's proto-language has no column until it has a sound to show. */
const columns = computed(() =>
  list.languages
    .map((id, at) => ({ id, at }))
    .filter(
      ({ id, at }) =>
        workspace.family.childrenOf(id).length === 0 ||
        list.patterns.some(({ variants }) => variants.some((sounds) => sounds[at])),
    ),
)

const position = computed(() => list.patterns.findIndex(({ key }) => key === chosen))
const scroller = useTemplateRef('scroller')
watch(
  [position, () => chosen],
  () => scroller.value?.querySelector('[aria-selected="true"] .lead')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <div ref="scroller" class="scroller">
    <table
      id="patterns"
      class="matrix"
      role="grid"
      aria-label="Patterns"
      tabindex="0"
      :aria-activedescendant="position < 0 ? undefined : `pattern-${position}`"
      @keydown.down.prevent="emit('move', 1)"
      @keydown.up.prevent="emit('move', -1)"
      @keydown.enter.prevent="emit('open')"
    >
      <thead>
        <tr>
          <th class="lead">Proto-sound</th>
          <th class="number">Sets</th>
          <th class="upright"><span>deviating</span></th>
          <th class="upright last" title="The sets that lack only this pattern"><span>completes</span></th>
          <th v-for="{ id } in columns" :key="id" class="upright language" :title="screen.nameOf(id)">
            <span>{{ screen.nameOf(id) }}</span>
          </th>
          <th class="environments">Environments</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="(pattern, index) in list.patterns"
          :id="index === position ? `pattern-${index}` : undefined"
          :key="pattern.key"
          v-memo="[JSON.stringify([pattern, columns]), index === position && index]"
          :aria-selected="index === position"
          @click="emit('choose', pattern.key)"
        >
          <th class="lead" scope="row">
            <strong v-if="pattern.proto !== null" class="ipa">{{ starred(pattern.proto) }}</strong>
            <span v-else class="ipa soft" title="A suggestion"
              >{{ starred(pattern.suggestion.proto) }} ?</span
            >
            <span v-if="pattern.condition" class="tag condition">{{ pattern.condition }}</span>
          </th>
          <td class="number">{{ pattern.sets.toLocaleString('en') }}</td>
          <td class="number soft">{{ pattern.irregular || '' }}</td>
          <td class="number soft last">{{ pattern.completes ? `+${pattern.completes}` : '' }}</td>
          <td v-for="{ id, at } in columns" :key="id" class="ipa reflex">
            <div v-for="(sounds, variant) in pattern.variants" :key="variant" :class="{ soft: !sounds[at] }">
              {{ shown(sounds[at]) || '\u00A0' }}
            </div>
          </td>
          <td class="environments soft">
            {{ pattern.environments.slice(0, 3).join(', ')
            }}{{ pattern.environments.length > 3 ? ', …' : '' }}
            <span v-if="pattern.complementary" class="tag good">complementary</span>
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="list.total === 0" class="soft end">
      No pattern matches. Clear the search, or show all patterns.
    </p>
    <p v-else-if="list.total > list.patterns.length" class="end">
      <button @click="emit('more')">Show more patterns</button>
    </p>
  </div>
</template>

<style scoped>
.scroller {
  flex: 1;
  overflow: auto;
  scroll-padding-top: 112px;
}

table {
  min-width: 100%;
  outline-offset: -2px;
}

.matrix :is(.reflex, .upright) {
  min-width: 27px;
  padding-inline: 3px;
}

.matrix .language {
  color: var(--ink);
}

.matrix .last {
  border-right: 1px solid var(--line);
}

.matrix .environments {
  width: 100%;
  padding-left: 12px;
  font-size: 12px;
  text-align: left;
}

.condition {
  margin-left: 6px;
  font: 13px/18px var(--font-ipa);
}

tbody tr {
  cursor: default;
}

.matrix tbody tr:hover > * {
  background: var(--hover);
}

.matrix tbody tr[aria-selected='true'] > * {
  background: var(--accent-wash);
}

[aria-selected='true'] > .lead {
  box-shadow: inset 3px 0 var(--accent);
}

.end {
  position: sticky;
  left: 0;
  padding: 12px;
}
</style>
