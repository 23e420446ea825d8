<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue'
import { storeToRefs } from 'pinia'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { isBoundary } from '../../core/phonology/segments.ts'
import type { ReviewView } from '../../shared/review/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { writeReflex } from '../profiles/writing.ts'
import { counted } from '../workspace/wording.ts'
import AlignedReflex from './AlignedReflex.vue'
import CandidateHead from './CandidateHead.vue'
import { useKeys } from './keys.ts'
import LawLine from './LawLine.vue'
import { rowGroups } from './reflexes.ts'
import { useReview } from './state.ts'
import VoteLine from './VoteLine.vue'
import { standsApart } from '../../core/lexicon/evidence.ts'
import { describePreform } from '../../core/preforms/preform.ts'

const { view } = defineProps<{ view: ReviewView }>()
const review = useReview()
const { column, spot, derivations } = storeToRefs(review)

const workspace = useWorkspace()
const isReconstructed = ({ id }: { id: number }): boolean => workspace.starred.has(id)
const groups = computed(() => rowGroups(view.set, workspace.family, workspace.project!.node))
const rows = computed(() => groups.value.flatMap((group) => group.rows))
const { unfolded } = review
const toggle = (language: number): unknown => unfolded.delete(language) || unfolded.add(language)
const sections = computed(() =>
  groups.value.map(({ parent, rows }) => ({
    parent,
    lines: rows.flatMap((row) => [
      { ...row, speaks: true },
      ...(unfolded.has(row.language.id) ? row.spokenFor : []).map((own) => ({
        ...own,
        spokenFor: [],
        speaks: false,
      })),
    ]),
  })),
)

function toggleAll(): void {
  const subgroups = rows.value.flatMap(({ language, spokenFor }) => (spokenFor.length > 0 ? language.id : []))
  if (subgroups.every((id) => unfolded.has(id))) unfolded.clear()
  else for (const id of subgroups) unfolded.add(id)
}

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

/** More predictions than this would bury the evidence, and are listed only when asked for. */
const fewMissing = 4
const listsMissing = ref(false)

/** Moves the spot among the attested segments. */
function point(down: number, right: number): void {
  const clamp = (index: number, length: number): number => Math.max(0, Math.min(length - 1, index))
  const lines = sections.value.flatMap((section) => section.lines)
  const at = lines.findIndex(({ member }) => member.id === spot.value?.member)
  const row = lines[at < 0 ? 0 : clamp(at + down, lines.length)]
  const position = spot.value ? clamp(spot.value.position + right, row?.attested.length ?? 0) : 0
  spot.value = row?.attested.length ? { member: row.member.id, of: 'attested', position } : null
}
useKeys({
  'Shift+ArrowUp': () => point(-1, 0),
  'Shift+ArrowDown': () => point(1, 0),
  'Shift+ArrowLeft': () => point(0, -1),
  'Shift+ArrowRight': () => point(0, 1),
  u: toggleAll,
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
  <div
    ref="frame"
    class="frame"
    :class="{ 'long-names': workspace.family.hasTree }"
    tabindex="0"
    role="group"
    aria-label="Candidates"
  >
    <table aria-label="Candidates and the reflexes that they predict">
      <thead>
        <tr>
          <th scope="col" class="lead soft">
            {{ rows.some(({ language }) => isReconstructed(language)) ? 'Witnesses' : 'Attested reflexes' }}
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
      <tbody v-for="{ parent, lines } in sections" :key="parent ?? 0">
        <tr v-if="parent !== workspace.project?.node.proto" class="subgroup">
          <th scope="rowgroup" class="lead">Under {{ workspace.nameOf(parent) }}</th>
          <td :colspan="view.candidates.length + 1" />
        </tr>
        <tr
          v-for="{ language, member, texts, attested, inherited, speaks, spokenFor } in lines"
          :key="member.id"
          :class="{ spoken: !speaks }"
        >
          <th scope="row" class="lead">
            <div class="reflex stack">
              <span class="soft truncate" :title="language.name">{{ language.name }}</span>
              <span class="ipa segments" :title="texts.join(', ')">
                <span v-if="isReconstructed(language)">*</span>
                <span
                  v-for="(segment, position) in attested"
                  :key="position"
                  class="segment"
                  :class="{
                    pointed:
                      spot?.member === member.id && spot.of === 'attested' && spot.position === position,
                  }"
                  @click="spot = { member: member.id, of: 'attested', position }"
                  >{{ isBoundary(segment) ? segment : writeReflex([segment], language.id) }}</span
                >
                <span v-if="texts.length > 1" class="tag">in {{ texts.length }} forms</span>
                <span v-if="member.form.loan" class="tag">loan</span>
                <span v-if="member.exception !== null" class="tag" :title="member.exception">exception</span>
                <span v-if="member.doubtful" class="tag">doubtful</span>
                <span v-if="member.status === 'draft'" class="tag">draft</span>
              </span>
            </div>
            <button
              v-if="spokenFor.length > 0"
              class="quiet fold"
              title="Show or hide them (U)"
              :aria-expanded="unfolded.has(language.id)"
              @click="toggle(language.id)"
            >
              <component :is="unfolded.has(language.id) ? ChevronDown : ChevronRight" />
              stands for {{ counted(spokenFor.length, 'form') }}
            </button>
          </th>
          <td v-if="member.preform && standsApart(member)" :colspan="view.candidates.length || 1">
            <span class="ipa">{{ describePreform(member.preform) }}</span>
            {{ ' ' }}<span class="tag">own pre-form</span>
            <LawLine
              v-if="review.ownDerivations.get(member.id)"
              :derivation="review.ownDerivations.get(member.id)!"
              :language="language.id"
              :attested
              @click="spot = { member: member.id, of: 'attested', position: 0 }"
            />
          </td>
          <td
            v-for="({ predicted, votes }, index) in standsApart(member) ? [] : view.candidates"
            :key="index"
            :class="{ chosen: index === column, aside: !inherited }"
            @click="column = index"
          >
            <AlignedReflex
              v-if="speaks && predicted[language.id]"
              :predicted="predicted[language.id] ?? []"
              :language="language.id"
              :attested
              :spot="index === column && spot?.member === member.id ? spot : null"
              @point="(of, position) => (spot = { member: member.id, of, position })"
            />
            <VoteLine v-if="votes && voters.get(language.id) === member.id" :votes :language />
            <LawLine
              v-if="derivations[index]?.[language.id]"
              :derivation="derivations[index][language.id]!"
              :language="language.id"
              :attested
              @click="spot = { member: member.id, of: 'attested', position: 0 }"
            />
          </td>
          <td class="rest" />
        </tr>
      </tbody>
      <tbody>
        <tr v-if="missing.length > fewMissing" class="subgroup">
          <th scope="rowgroup" class="lead">
            <button class="quiet fold" :aria-expanded="listsMissing" @click="listsMissing = !listsMissing">
              <component :is="listsMissing ? ChevronDown : ChevronRight" />
              Predictions for {{ missing.length }} other languages
            </button>
          </th>
          <td :colspan="view.candidates.length + 1" />
        </tr>
        <tr
          v-else-if="
            missing.length > 0 && sections.some(({ parent }) => parent !== workspace.project?.node.proto)
          "
          class="subgroup"
        >
          <th scope="rowgroup" class="lead">Without a reflex</th>
          <td :colspan="view.candidates.length + 1" />
        </tr>
        <tr
          v-for="language in missing.length <= fewMissing || listsMissing ? missing : []"
          :key="`missing ${language.id}`"
          class="missing"
        >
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
              >{{ writeReflex(predicted[language.id] ?? [], language.id) }}
              <small v-if="alternatives[language.id]?.length"
                >or
                {{
                  alternatives[language.id]?.map((word) => writeReflex(word, language.id)).join(', ')
                }}</small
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
  --names: 92px;
  --lead: calc(var(--names) + 178px);

  /* It gives way before the evidence below it, but never wholly. */
  flex: 0 1000 auto;
  min-height: 120px;
  overflow: auto;
  border-top: 1px solid var(--line);
  outline-offset: -2px;
  scroll-padding: 96px 0 0 var(--lead);
}

.long-names {
  --names: 132px;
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

.subgroup > * {
  padding-block: 2px;
  background: var(--panel);
  font-size: 12px;
  font-weight: 600;
}

.fold {
  gap: 2px;
  min-height: 0;
  margin-left: -4px;
  padding: 0 4px 0 0;
  color: var(--ink-soft);
  font-size: 12px;
}

.spoken > * {
  padding-block: 1px;
}

.spoken .reflex > :first-child {
  padding-left: 14px;
  font-size: 12px;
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
  grid-template-columns: var(--names) 1fr;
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
