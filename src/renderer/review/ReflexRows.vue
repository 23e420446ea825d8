<script setup lang="ts">
import { storeToRefs } from 'pinia'
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { standsApart } from '../../core/lexicon/evidence.ts'
import { describePreform } from '../../core/preforms/preform.ts'
import type { LanguageView } from '../../shared/lexicon/contract.ts'
import type { ReviewView } from '../../shared/review/contract.ts'
import { toggled, useViews } from '../app/views.ts'
import { useWorkspace } from '../app/workspace.ts'
import FoldButton from '../components/FoldButton.vue'
import { writeReflex } from '../profiles/writing.ts'
import AlignedReflex from './AlignedReflex.vue'
import AttestedReflex from './AttestedReflex.vue'
import LawLine from './LawLine.vue'
import { usePointing } from './pointing.ts'
import { derivedCount, type ReflexRow, type RowGroup } from './reflexes.ts'
import { useReview } from './state.ts'
import { verdictOn } from './summary.ts'
import VoteLine from './VoteLine.vue'

/** A row for each reflex, with what each candidate makes of it. `missing` are the languages that have none. */
const { view, groups } = defineProps<{ view: ReviewView; groups: RowGroup[]; missing: LanguageView[] }>()
const workspace = useWorkspace()
const views = useViews()
const review = useReview()
const { column, spot, derivations } = storeToRefs(review)

const sections = computed(() =>
  groups.map(({ parent, rows }) => {
    const isFolded = parent !== workspace.project?.node.proto && views.foldedInReview.includes(parent ?? 0)
    const lines = (isFolded ? [] : rows).flatMap((row) => [
      { ...row, speaks: true },
      ...(views.unfoldedInReview.includes(row.language.id) ? row.spokenFor : []).map((own) => ({
        ...own,
        spokenFor: [],
        speaks: false,
      })),
    ])
    return { parent, rows, isFolded, lines }
  }),
)
usePointing(() => sections.value.flatMap(({ lines }) => lines))

/** A language has one vote, which stands beside its first inherited form. */
const voters = computed(
  () =>
    new Map(
      groups
        .flatMap(({ rows }) => rows)
        .filter((row) => row.inherited)
        .map(({ language, member }) => [language.id, member.id] as const)
        .reverse(),
    ),
)

function disagreement({ language, attested }: ReflexRow, index: number): string | undefined {
  const model = view.candidates[index]?.predicted[language.id]
  const verdict = verdictOn(attested, { model, laws: derivations.value[index]?.[language.id]?.result })
  if (verdict === 'onlyModel') return 'Only the model derives it'
  return verdict === 'onlyLaws' ? 'Only your laws derive it' : undefined
}

/** More predictions than this would bury the evidence, and are listed only when asked for. */
const fewMissing = 4
const listsMissing = ref(false)
</script>

<template>
  <tbody v-for="{ parent, rows, isFolded, lines } in sections" :key="parent ?? 0">
    <tr v-if="parent !== workspace.project?.node.proto" class="subgroup">
      <th scope="rowgroup" class="lead">
        <FoldButton
          :open="!isFolded"
          @click="views.foldedInReview = toggled(views.foldedInReview, parent ?? 0)"
        >
          Under {{ workspace.nameOf(parent) }}
        </FoldButton>
      </th>
      <td v-for="(candidate, index) in view.candidates" :key="index">
        <template v-if="isFolded && candidate.scores">
          derives {{ derivedCount(rows, candidate).derived }} of {{ derivedCount(rows, candidate).of }}
        </template>
      </td>
      <td class="rest" />
    </tr>
    <tr
      v-for="({ language, member, attested, inherited, speaks, spokenFor }, at) in lines"
      :key="member.id"
      :class="{ spoken: !speaks }"
    >
      <th scope="row" class="lead">
        <div class="reflex stack">
          <span class="soft truncate" :title="language.name">{{ language.name }}</span>
          <AttestedReflex :row="lines[at]!" />
        </div>
        <FoldButton
          v-if="spokenFor.length > 0"
          class="spoken-for"
          title="Show or hide them (U)"
          :open="views.unfoldedInReview.includes(language.id)"
          @click="views.unfoldedInReview = toggled(views.unfoldedInReview, language.id)"
        >
          stands for {{ counted(spokenFor.length, 'form') }}
        </FoldButton>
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
        <p v-if="speaks && inherited && disagreement(lines[at]!, index)" class="disagreement">
          {{ disagreement(lines[at]!, index) }}
        </p>
      </td>
      <td class="rest" />
    </tr>
  </tbody>
  <tbody>
    <tr v-if="missing.length > fewMissing" class="subgroup">
      <th scope="rowgroup" class="lead">
        <FoldButton :open="listsMissing" @click="listsMissing = !listsMissing">
          Predictions for {{ missing.length }} other languages
        </FoldButton>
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
            {{ alternatives[language.id]?.map((word) => writeReflex(word, language.id)).join(', ') }}</small
          >
        </span>
      </td>
      <td class="rest" />
    </tr>
  </tbody>
</template>

<style scoped src="./candidate-table.css" />
<style scoped>
.subgroup > * {
  padding-block: 2px;
  background: var(--panel);
  font-size: 12px;
  font-weight: 600;
}

.spoken-for,
.disagreement {
  color: var(--ink-soft);
}

.disagreement {
  padding-left: 24px;
  font-size: 11px;
}

.subgroup > td {
  font-weight: 400;
}

.spoken > * {
  padding-block: 1px;
}

.spoken .reflex > :first-child {
  padding-left: 14px;
  font-size: 12px;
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
</style>
