<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import { counted } from '../../../core/counted.ts'
import { type Clade, cladesOf, withSupport } from '../../../core/family/clade.ts'
import { bootstrapSamples } from '../../../core/family/inference/infer.ts'
import { rootName } from '../../../core/family/placement.ts'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useWorkspace } from '../../app/workspace.ts'
import EmptyState from '../../components/EmptyState.vue'
import { someNames } from '../wording.ts'
import AdoptDialog from './AdoptDialog.vue'
import HeatMap from './HeatMap.vue'

const thresholds = [0.95, 0.9, 0.8, 0.7, 0.5]

const workspace = useWorkspace()
const outgroup = ref<string>()
const least = ref(0.7)
const isAdopting = ref(false)
const newName = ref('')
const answer = useAnswer((argument) => ask('family.infer', argument), {
  argument: () => ({ outgroup: outgroup.value }),
})
const inferred = computed(() => (answer.value && 'root' in answer.value ? answer.value : null))

// Adopting can bring the project its first node, which takes the dialog away before it has closed.
watch(inferred, (tree) => tree || (isAdopting.value = false))

const kept = computed(
  () =>
    inferred.value && {
      root: {
        ...withSupport(inferred.value.root, least.value),
        name: workspace.target?.name ?? (newName.value || undefined),
      },
      source: 'the tree from the cognate sets',
    },
)
const groups = computed(() =>
  kept.value ? cladesOf<Clade>(kept.value.root).filter(({ children }) => children.length > 0).length - 1 : 0,
)
const rooting = computed(() =>
  inferred.value?.outgroup
    ? `It is rooted beside ${inferred.value.outgroup}, as you chose.`
    : 'The cognates do not show the root. It is put halfway between the two most distant languages, which is right only if all changed about equally fast.',
)
</script>

<template>
  <div v-if="inferred && kept" class="inferred">
    <HeatMap :tree="inferred" :least />
    <aside class="stack" aria-label="About the inferred tree">
      <h2>A first tree{{ workspace.target ? ` below ${workspace.target.name}` : '' }}</h2>
      <p class="notice warn">
        <TriangleAlert />Resemblance is no proof of a subgroup. Languages also share what they have kept or
        borrowed; only shared innovations prove one.
      </p>
      <p class="soft">
        Neighbour joining of {{ counted(inferred.languages.length, 'attested language') }}, without loans and
        doubtful cognates. Support is how often a group recurs in {{ bootstrapSamples }} random samples of the
        {{ counted(inferred.units, inferred.unit) }}.
      </p>
      <p v-if="inferred.unit === 'set'" class="notice warn">
        <TriangleAlert />
        Few of the sets share a concept, so a cell gives the share of the smaller language’s sets that the
        other has too. Uneven sources distort such a tree.
      </p>
      <p v-if="inferred.sparse.length > 0" class="soft" :title="inferred.sparse.join(', ')">
        Too few words to be placed: {{ someNames(inferred.sparse) }}.
      </p>
      <label class="stack tight">
        <b>Root</b>
        <select
          :value="inferred.outgroup ?? ''"
          @change="outgroup = ($event.target as HTMLSelectElement).value || undefined"
        >
          <option value="">At the midpoint</option>
          <option v-for="name in inferred.languages.toSorted()" :key="name" :value="name">
            Beside {{ name }}
          </option>
        </select>
      </label>
      <p class="soft">{{ rooting }}</p>
      <label class="stack tight">
        <b>Groups to adopt</b>
        <select v-model="least">
          <option v-for="share in thresholds" :key="share" :value="share">
            With support of {{ Math.round(100 * share) }}% or more
          </option>
          <option :value="0">All</option>
        </select>
      </label>
      <p v-if="groups > 0" class="soft">
        {{ counted(groups, 'group') }}. Dashed branches lead to the others.
      </p>
      <p v-else class="soft">No group has that much support. You can draw those that you know under Tree.</p>
      <button data-command="tree.adopt" class="primary" @click="isAdopting = true">Adopt this tree…</button>
    </aside>
    <AdoptDialog
      v-if="isAdopting"
      title="Adopt the tree from the cognate sets"
      :tree="kept"
      @close="isAdopting = false"
    >
      <p>{{ rooting }}</p>
      <label v-if="!workspace.target && !workspace.family.hasTree" class="flex-row">
        Name of the proto-language
        <input v-model.trim="newName" class="grow" :placeholder="rootName" autofocus />
      </label>
    </AdoptDialog>
  </div>
  <EmptyState v-else-if="answer && 'problem' in answer" title="No tree can be inferred here">
    {{ answer.problem }} Add cognate sets in the Lexicon, or choose a higher node.
  </EmptyState>
  <p v-else class="waiting soft" role="status">Comparing the languages…</p>
</template>

<style scoped>
.inferred {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) 300px;
}

aside {
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 10px;
  padding: 12px 14px;
  overflow: auto;
  border-left: 1px solid var(--line);
  background: var(--panel);
}

.waiting {
  margin: auto;
}
</style>
