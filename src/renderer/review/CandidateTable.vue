<script setup lang="ts">
import { storeToRefs } from 'pinia'
import { computed, useTemplateRef, watch } from 'vue'
import { spell } from '../../core/phonology/segments.ts'
import type { ReviewView } from '../../shared/review/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import AlignedReflex from './AlignedReflex.vue'
import CandidateHead from './CandidateHead.vue'
import { useKeys } from './keys.ts'
import LawLine from './LawLine.vue'
import { reflexRows } from './reflexes.ts'
import { useReview } from './state.ts'
import VoteLine from './VoteLine.vue'

const { view } = defineProps<{ view: ReviewView }>()
const review = useReview()
const { column, spot, derivations } = storeToRefs(review)

const workspace = useWorkspace()
const rows = computed(() => reflexRows(view.set, workspace.daughters))
/** A language has one vote, which stands beside its first inherited form. */
const voters = computed(
  () =>
    new Map(
      rows.value
        .filter((row) => row.inherited)
        .map(({ language, member }) => [language.id, member.id] as const)
        .reverse(),
    ),
)

const exactMatches = computed(() => Boolean(view.model?.exactMatches) && view.exposure !== 'audited')
const reranked = computed(
  () => exactMatches.value || view.candidates.some(({ rank, beamRank }) => rank !== beamRank),
)
const missing = computed(() =>
  workspace.daughters.filter(
    ({ id }) => view.candidates[0]?.predicted[id] && !rows.value.some(({ language }) => language.id === id),
  ),
)

/** Moves the spot among the attested segments. */
function point(down: number, right: number): void {
  const clamp = (index: number, length: number): number => Math.max(0, Math.min(length - 1, index))
  const at = rows.value.findIndex(({ member }) => member.id === spot.value?.member)
  const row = rows.value[at < 0 ? 0 : clamp(at + down, rows.value.length)]
  const position = spot.value ? clamp(spot.value.position + right, row?.attested.length ?? 0) : 0
  spot.value = row?.attested.length ? { member: row.member.id, of: 'attested', position } : null
}
useKeys({
  'Shift+ArrowUp': () => point(-1, 0),
  'Shift+ArrowDown': () => point(1, 0),
  'Shift+ArrowLeft': () => point(0, -1),
  'Shift+ArrowRight': () => point(0, 1),
  Escape: () => (spot.value = null),
})

const frame = useTemplateRef('frame')
function keepInView(): void {
  const row = frame.value?.querySelector('.pointed')?.closest('tr') ?? frame.value?.querySelector('thead')
  row?.querySelector('.chosen')?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
}
watch([column, spot, () => view], keepInView, { flush: 'post' })
</script>

<template>
  <div ref="frame" class="frame" tabindex="0" role="group" aria-label="Candidates">
    <table aria-label="Candidates and the reflexes that they predict">
      <thead>
        <tr>
          <th scope="col" class="lead soft">Attested reflexes</th>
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
      <tbody>
        <tr v-for="{ language, member, texts, attested, inherited } in rows" :key="member.id">
          <th scope="row" class="lead">
            <div class="reflex stack">
              <span class="soft truncate" :title="language.name">{{ language.name }}</span>
              <span class="ipa segments" :title="texts.join(', ')">
                <span
                  v-for="(segment, position) in attested"
                  :key="position"
                  class="segment"
                  :class="{
                    pointed:
                      spot?.member === member.id && spot.of === 'attested' && spot.position === position,
                  }"
                  @click="spot = { member: member.id, of: 'attested', position }"
                  >{{ segment }}</span
                >
                <span v-if="texts.length > 1" class="tag">in {{ texts.length }} forms</span>
                <span v-if="member.form.loan" class="tag">loan</span>
                <span v-if="member.exception !== null" class="tag" :title="member.exception">exception</span>
                <span v-if="member.doubtful" class="tag">doubtful</span>
              </span>
            </div>
          </th>
          <td
            v-for="({ predicted, votes }, index) in view.candidates"
            :key="index"
            :class="{ chosen: index === column, aside: !inherited }"
            @click="column = index"
          >
            <AlignedReflex
              v-if="predicted[language.id]"
              :predicted="predicted[language.id] ?? []"
              :attested
              :spot="index === column && spot?.member === member.id ? spot : null"
              @point="(of, position) => (spot = { member: member.id, of, position })"
            />
            <VoteLine v-if="votes && voters.get(language.id) === member.id" :votes :language />
            <LawLine
              v-if="derivations[index]?.[language.id]"
              :derivation="derivations[index][language.id]!"
              :attested
              @click="spot = { member: member.id, of: 'attested', position: 0 }"
            />
          </td>
          <td class="rest" />
        </tr>
        <tr v-for="language in missing" :key="`missing ${language.id}`" class="missing">
          <th scope="row" class="lead">
            <div class="reflex stack">
              <span class="soft truncate" :title="language.name">{{ language.name }}</span>
              <span class="soft">none; predicted:</span>
            </div>
          </th>
          <td
            v-for="({ predicted, alternatives }, index) in view.candidates"
            :key="index"
            :class="{ chosen: index === column }"
            @click="column = index"
          >
            <span class="ipa soft guess">
              <span class="sign" title="A prediction, not an attested form">?</span
              >{{ spell(predicted[language.id] ?? []) }}
              <small v-if="alternatives[language.id]?.length"
                >or {{ alternatives[language.id]?.map(spell).join(', ') }}</small
              >
            </span>
          </td>
          <td class="rest" />
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.frame {
  --lead: 270px;

  flex: 0 1 auto;
  min-height: 0;
  overflow: auto;
  border-top: 1px solid var(--line);
  outline-offset: -2px;
  scroll-padding: 96px 0 0 var(--lead);
}

table {
  width: 100%;
  border-spacing: 0;
}

th,
td {
  padding: 6px 14px;
  border-bottom: 1px solid var(--line);
  background: var(--paper);
  font-weight: 400;
  text-align: left;
  vertical-align: top;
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

.lead {
  position: sticky;
  left: 0;
  min-width: var(--lead);
  border-right: 1px solid var(--line);
  background: var(--panel);
}

thead > tr > .lead {
  z-index: 2;
  vertical-align: bottom;
}

.rest {
  width: 100%;
  padding: 0;
}

.chosen {
  background: var(--accent-wash);
}

thead .chosen {
  box-shadow: inset 0 3px var(--accent);
}

.guess {
  line-height: 24px;
}

.guess .sign {
  display: inline-block;
  width: 24px;
  padding-left: 4px;
}

.aside > * {
  opacity: 0.6;
}

.reflex {
  grid-template-columns: 92px 1fr;
  line-height: 24px;
}

.segments {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 2px;
}

.segments .segment {
  padding: 0 2px;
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
