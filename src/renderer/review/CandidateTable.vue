<script setup lang="ts">
import { storeToRefs } from 'pinia'
import { computed, useTemplateRef, watch } from 'vue'
import type { ReviewView } from '../../shared/review/contract.ts'
import { useViews } from '../app/views.ts'
import { useWorkspace } from '../app/workspace.ts'
import CandidateHead from './CandidateHead.vue'
import { useKeys } from './keys.ts'
import { rowGroups } from './reflexes.ts'
import ReflexRows from './ReflexRows.vue'
import ReflexSummary from './ReflexSummary.vue'
import { useReview } from './state.ts'

const { view } = defineProps<{ view: ReviewView }>()
const { column, spot } = storeToRefs(useReview())
const workspace = useWorkspace()
const views = useViews()

const groups = computed(() => rowGroups(view.set, workspace.family, workspace.project!.node))
const rows = computed(() => groups.value.flatMap((group) => group.rows))

const exactMatches = computed(() => Boolean(view.model?.exactMatches) && view.exposure !== 'audited')
const reranked = computed(
  () => exactMatches.value || view.candidates.some(({ rank, beamRank }) => rank !== beamRank),
)
const missing = computed(() =>
  workspace.daughters.filter(
    ({ id }) => view.candidates[0]?.predicted[id] && !rows.value.some(({ language }) => language.id === id),
  ),
)

function toggleSpokenFor(): void {
  const subgroups = rows.value.flatMap(({ language, spokenFor }) => (spokenFor.length > 0 ? language.id : []))
  const unfolded = views.unfoldedInReview
  views.unfoldedInReview = subgroups.every((id) => unfolded.includes(id))
    ? []
    : [...new Set([...unfolded, ...subgroups])]
}
const toggleSummary = (): unknown => (views.isSummary = !views.isSummary)
useKeys({ u: toggleSpokenFor, v: toggleSummary })

const frame = useTemplateRef('frame')
function keepInView(): void {
  const pointed = frame.value?.querySelector('.pointed')
  const row = pointed?.closest('tr') ?? frame.value?.querySelector('thead')
  for (const element of [row?.querySelector('.chosen'), pointed?.closest('li')])
    element?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
}
watch([column, spot, () => view, () => views.isSummary], keepInView, { flush: 'post' })
</script>

<template>
  <div
    ref="frame"
    class="frame flex-column"
    :class="{ 'long-names': workspace.family.hasTree, summed: views.isSummary }"
    role="group"
    aria-label="Candidates"
  >
    <div class="sheet" tabindex="0">
      <table aria-label="Candidates and the reflexes that they predict">
        <thead>
          <tr>
            <th scope="col" class="lead soft">
              <div class="corner">
                <span :class="{ 'visually-hidden': views.isSummary }">{{
                  rows.some(({ language }) => workspace.starred.has(language.id))
                    ? 'Witnesses'
                    : 'Attested reflexes'
                }}</span>
                <button
                  data-command="review.summary"
                  :title="
                    views.isSummary
                      ? 'Show a row for each reflex, with all candidates side by side'
                      : 'Sum up what the chosen candidate derives'
                  "
                  @click="toggleSummary"
                >
                  {{ views.isSummary ? 'Table' : 'Summary' }} <kbd>V</kbd>
                </button>
              </div>
            </th>
            <th
              v-for="(candidate, index) in view.candidates"
              :key="index"
              scope="col"
              :class="{ chosen: index === column }"
              :aria-current="index === column"
              @click="column = index"
            >
              <CandidateHead :candidate :rows :reranked :exact-matches />
            </th>
            <td class="rest" />
          </tr>
        </thead>
        <ReflexRows v-if="!views.isSummary" :view :groups :missing />
      </table>
    </div>
    <ReflexSummary v-if="views.isSummary" :key="view.set.id" :rows :missing />
  </div>
</template>

<style scoped src="./candidate-table.css" />
<style scoped>
.frame {
  --names: 92px;
  --lead: calc(var(--names) + 178px);
  --spacing: 2px;

  /* It gives way before the evidence below it, but never wholly. */
  flex: 0 1000 auto;
  min-height: 120px;
  border-top: 1px solid var(--line);
}

.long-names {
  --names: 132px;
}

.sheet {
  overflow: auto;
  outline-offset: -2px;
  scroll-padding: 96px 0 0 var(--lead);
}

.summed {
  --lead: 100px;

  min-height: calc-size(max-content, min(size, 230px));
}

.summed .sheet {
  flex: none;
}

.corner {
  display: flex;
  align-items: end;
  justify-content: space-between;
}

.corner button {
  min-height: 24px;
  padding: 0 6px;
  color: var(--ink);
  font-size: 12px;
}

table {
  width: 100%;
  border-spacing: 0;
}

thead > tr > * {
  position: sticky;
  z-index: 1;
  top: 0;
  padding-block: 8px;
  border-bottom-color: var(--line-strong);
}

thead th:not(.lead) {
  min-width: 196px;
  cursor: pointer;
}

thead > tr > .lead {
  z-index: 2;
  vertical-align: bottom;
}

thead .chosen {
  box-shadow: inset 0 3px var(--accent);
}

.frame :deep(.segment) {
  border-radius: 3px;
  cursor: pointer;
}

.frame :deep(.segment:hover) {
  background: var(--hover);
}

.frame :deep(.pointed) {
  outline: 2px solid var(--accent);
}
</style>
