<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import { standsApart } from '../../core/lexicon/evidence.ts'
import type { LanguageView } from '../../shared/lexicon/contract.ts'
import { toggled, useViews } from '../app/views.ts'
import { useWorkspace } from '../app/workspace.ts'
import FoldButton from '../components/FoldButton.vue'
import { writeReflex } from '../profiles/writing.ts'
import { usePointing } from './pointing.ts'
import type { ReflexRow, RowGroup } from './reflexes.ts'
import { useReview } from './state.ts'
import { joinAlike, type Outcomes, type SummaryEntry, summarise, type Verdict } from './summary.ts'
import SummaryLine from './SummaryLine.vue'

/** All reflexes of a set, by whether the chosen candidate derives them. `missing` are the languages that have none. */
const { rows, missing } = defineProps<{ rows: RowGroup['rows']; missing: LanguageView[] }>()
const review = useReview()
const views = useViews()
const workspace = useWorkspace()

const lawsFor = ({ language, member }: ReflexRow): Outcomes['laws'] =>
  (standsApart(member)
    ? review.ownDerivations.get(member.id)
    : review.derivations[review.column]?.[language.id]
  )?.result
const outcomesOf = (row: ReflexRow): Outcomes => ({
  model: standsApart(row.member) ? undefined : review.candidate?.predicted[row.language.id],
  laws: lawsFor(row),
})

function heading(verdict: Verdict, entries: SummaryEntry[]): string {
  const outcomes = entries.flatMap((entry) => entry.rows.map(outcomesOf))
  const [hasModel, hasLaws] = [outcomes.some(({ model }) => model), outcomes.some(({ laws }) => laws)]
  const isUniform = outcomes.every(
    ({ model, laws }) => Boolean(model) === hasModel && Boolean(laws) === hasLaws,
  )
  const by = (both: string): string =>
    !isUniform ? '' : hasModel && hasLaws ? both : hasModel ? ' by the model' : ' by your laws'
  return {
    neither: `Not derived${by(' by the model or by your laws')}`,
    onlyModel: 'The model derives these, your laws do not',
    onlyLaws: 'Your laws derive these, the model does not',
    derived: `Derived${by(' by the model and by your laws')}`,
    untested: entries.some(({ rows }) => workspace.starred.has(rows[0]!.language.id))
      ? 'Witnesses'
      : 'Attested reflexes',
    variant: 'Other forms, where one is derived',
    aside: 'Loans, exceptions and own pre-forms',
  }[verdict]
}

const parts = computed(() => [
  ...summarise(rows, outcomesOf).map(({ verdict, entries }) => ({
    key: verdict as string,
    title: heading(verdict, entries),
    count: counted(
      new Set(entries.flatMap((entry) => entry.rows.map(({ language }) => language.id))).size,
      'language',
    ),
    entries,
    explained:
      ['neither', 'onlyModel', 'onlyLaws'].includes(verdict) ||
      entries.some(({ rows, laws }) => laws && standsApart(rows[0]!.member)),
    isOpen: !views.foldedParts.includes(verdict),
    toggle: () => (views.foldedParts = toggled(views.foldedParts, verdict)),
  })),
  ...rows
    .filter(({ spokenFor }) => spokenFor.length > 0)
    .map(({ language, spokenFor }) => ({
      key: String(language.id),
      title: `${language.name} stands for ${counted(spokenFor.length, 'form')}`,
      count: '',
      entries: joinAlike(spokenFor, (row) => ({ laws: lawsFor(row) })),
      explained: spokenFor.some(lawsFor),
      isOpen: views.unfoldedInReview.includes(language.id),
      toggle: () => (views.unfoldedInReview = toggled(views.unfoldedInReview, language.id)),
    })),
])
usePointing(() =>
  parts.value.flatMap(({ isOpen, entries }) => (isOpen ? entries.flatMap((entry) => entry.rows) : [])),
)

const guesses = computed(() =>
  Map.groupBy(missing, ({ id }) =>
    [review.candidate?.predicted[id] ?? [], ...(review.candidate?.alternatives[id] ?? [])]
      .map((word) => writeReflex(word, id))
      .join(' or '),
  ),
)
</script>

<template>
  <div class="summary" tabindex="0" role="group" aria-label="Reflexes under the chosen candidate">
    <section
      v-for="{ key, title, count, entries, explained, isOpen, toggle } in parts"
      :key
      :aria-label="title"
    >
      <FoldButton :open="isOpen" @click="toggle"
        ><b>{{ title }}</b> <span class="soft count">{{ count }}</span></FoldButton
      >
      <ul v-if="isOpen" :class="{ explained }">
        <SummaryLine v-for="entry in entries" :key="entry.rows[0]!.member.id" :entry :explained />
      </ul>
    </section>
    <section v-if="missing.length > 0" aria-label="Without a reflex">
      <FoldButton
        :open="!views.foldedParts.includes('missing')"
        @click="views.foldedParts = toggled(views.foldedParts, 'missing')"
      >
        <b>Predicted where there is no reflex</b>
        <span class="soft count">{{ counted(missing.length, 'language') }}</span>
      </FoldButton>
      <ul v-if="!views.foldedParts.includes('missing')" class="soft">
        <li v-for="[guess, languages] in guesses" :key="guess" class="guess">
          {{ languages.map(({ name }) => name).join(', ') }} <span class="ipa">? {{ guess }}</span>
        </li>
      </ul>
    </section>
  </div>
</template>

<style scoped>
.summary {
  --spacing: 0.5px;

  min-height: 0;
  padding: 2px 14px 4px;
  overflow-y: auto;
  border-bottom: 1px solid var(--line);
  outline-offset: -2px;
}

section {
  padding-block: 2px;
}

section + section {
  border-top: 1px solid var(--line);
}

b {
  font-weight: 600;
}

.count {
  margin-left: 6px;
}

ul {
  display: flex;
  flex-wrap: wrap;
  gap: 0 22px;
  padding-left: 13px;
  list-style: none;
}

ul.explained {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, 310px), 1fr));
  gap: 2px 10px;
}

.guess {
  font-size: 12px;
}
</style>
