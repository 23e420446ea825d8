<script setup lang="ts">
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { fold } from '../../core/lexicon/folding.ts'
import { sum } from '../../core/math/numbers.ts'
import { sourceName } from '../../core/sources/names.ts'
import type { SourceView } from '../../shared/sources/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import VirtualRows from '../components/VirtualRows.vue'
import { useWantedProfile } from '../profiles/state.ts'
import SourceSplits from './SourceSplits.vue'

const emit = defineEmits<{ close: []; show: [source: string, language: number | undefined] }>()
const workspace = useWorkspace()
const profiles = useWantedProfile()
const sources = useAnswer(() => ask('sources.list'))
const search = ref('')

/** A source in one language, or in several. `own` is the view of a line that has just one. */
interface Line {
  source: string
  views: SourceView[]
  own?: SourceView
  isNested: boolean
}

const lines = computed(() => {
  const found = (sources.value ?? []).filter(({ source, language }) =>
    [sourceName(source), workspace.nameOf(language)].some((name) =>
      fold(name).includes(fold(search.value.trim())),
    ),
  )
  return [...Map.groupBy(found, ({ source }) => source)].flatMap(([source, views]): Line[] => {
    const each = views.map((own) => ({ source, views: [own], own, isNested: views.length > 1 }))
    return views.length > 1 ? [{ source, views, isNested: false }, ...each] : each
  })
})

const protos = computed(
  () =>
    new Set(
      workspace.family.languages.flatMap(({ id, reconstructed }) =>
        reconstructed || id === workspace.target?.id ? id : [],
      ),
    ),
)
const attested = ({ views }: Line): SourceView[] =>
  views.filter(({ language }) => !protos.value.has(language))
const whose = ({ own, views }: Line): string =>
  own ? workspace.nameOf(own.language) : counted(views.length, 'language')
const named = (line: Line): string => `${sourceName(line.source)} in ${whose(line)}`
const isIncluded = (line: Line): boolean => attested(line).every(({ excluded }) => !excluded)

function toggle(line: Line): Promise<unknown> {
  const languages = attested(line).map(({ language }) => language)
  return workspace.edit({ kind: 'excludeSource', source: line.source, languages, excluded: isIncluded(line) })
}
</script>

<template>
  <AppDialog title="Sources" width="860px" @close="emit('close')">
    <div class="flex-row">
      <input
        v-model="search"
        type="search"
        aria-label="Find a source or a language"
        placeholder="Source or language"
      />
      <p class="soft grow">The works that forms cite under Source, without their pages.</p>
    </div>
    <SourceSplits />
    <div class="framed list" data-scrolls>
      <table>
        <thead>
          <tr>
            <th scope="col">Source</th>
            <th scope="col" class="language">Language</th>
            <th scope="col" class="narrow">Forms</th>
            <th scope="col" class="narrow">Analysed</th>
            <th scope="col" class="narrow">Own profile</th>
          </tr>
        </thead>
        <tbody>
          <VirtualRows v-slot="{ item: line }" :items="lines" tag="tr">
            <th scope="row" class="truncate" :title="line.source">
              <span :class="{ 'visually-hidden': line.isNested }">{{ sourceName(line.source) }}</span>
            </th>
            <td class="truncate" :class="{ soft: !line.own }">{{ whose(line) }}</td>
            <td>
              <button
                class="link"
                title="Show their sets"
                :aria-label="`Show the sets of ${named(line)}`"
                @click="emit('show', line.source, line.own?.language)"
              >
                {{ sum(line.views.map(({ forms }) => forms)).toLocaleString('en') }}
              </button>
            </td>
            <td>
              <input
                v-if="attested(line).length > 0"
                type="checkbox"
                :checked="isIncluded(line)"
                :indeterminate="!isIncluded(line) && attested(line).some(({ excluded }) => !excluded)"
                :aria-label="`Analyse ${named(line)}`"
                @change="toggle(line)"
              />
            </td>
            <td>
              <button
                v-if="line.own"
                class="link"
                :aria-label="`Profile of ${named(line)}`"
                @click="profiles.open({ language: line.own.language, source: line.source })"
              >
                {{ line.own.rules > 0 ? counted(line.own.rules, 'rule') : 'Add…' }}
              </button>
            </td>
          </VirtualRows>
        </tbody>
      </table>
    </div>
    <template #actions>
      <p class="soft grow">A source that is left out stays in the lexicon, the exports and the dictionary.</p>
      <button class="primary" @click="emit('close')">Done</button>
    </template>
  </AppDialog>
</template>

<style scoped>
.list {
  height: 46vh;
  overflow: auto;
}

table {
  width: 100%;
  border-spacing: 0;
  table-layout: fixed;
}

:is(th, td) {
  height: 26px;
  padding: 0 8px;
  text-align: start;
}

tbody th {
  position: relative;
  font-weight: 400;
}

thead th {
  position: sticky;
  z-index: 1;
  top: 0;
  background: var(--panel);
}

.language {
  width: 200px;
}

.narrow {
  width: 116px;
}
</style>
