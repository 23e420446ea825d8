<script setup lang="ts">
import { computed } from 'vue'
import { soundsAlike } from '../../core/laws/phonology.ts'
import { sameWord, standsApart } from '../../core/lexicon/evidence.ts'
import { describePreform } from '../../core/preforms/preform.ts'
import { writeProtoform, writeReflex } from '../profiles/writing.ts'
import AlignedReflex from './AlignedReflex.vue'
import AttestedReflex from './AttestedReflex.vue'
import type { ReflexRow } from './reflexes.ts'
import { useReview } from './state.ts'
import type { SummaryEntry } from './summary.ts'

/** The languages that share a reflex and, if it is to be `explained`, who expects what in its place. */
const { entry, explained } = defineProps<{ entry: SummaryEntry; explained: boolean }>()
const review = useReview()

/** The one whose segments a click asks about. */
const row = computed(
  () => entry.rows.find(({ member }) => member.id === review.spot?.member) ?? entry.rows[0]!,
)
const isPointed = computed(() => row.value.member.id === review.spot?.member)
const model = computed(() =>
  explained && entry.model && !sameWord(entry.model, row.value.attested) ? entry.model : null,
)
const laws = computed(() =>
  explained && entry.laws && !soundsAlike(entry.laws, row.value.attested) ? entry.laws : null,
)

const areAgreed = computed(() => model.value && laws.value && sameWord(model.value, laws.value))

/** The best candidate from which the model does derive it. */
const better = computed(() =>
  review.view?.candidates.find(({ predicted }) =>
    entry.rows.every(({ language, attested }) => sameWord(predicted[language.id] ?? [], attested)),
  ),
)

function choose({ member }: ReflexRow): void {
  const { of = 'attested', position = 0 } = isPointed.value ? review.spot! : {}
  review.spot = { member: member.id, of, position }
}
</script>

<template>
  <li :class="{ explained, long: entry.rows.length > 3 }">
    <span class="names soft">
      <span
        v-for="(each, index) in entry.rows"
        :key="each.member.id"
        class="name truncate"
        :class="{ asked: isPointed && each === row }"
        :title="each.language.name"
        @click="choose(each)"
        >{{ each.language.name }}{{ index < entry.rows.length - 1 ? ',' : '' }}</span
      >
    </span>
    <span class="forms">
      <AttestedReflex :row />
      <span v-if="row.member.preform && standsApart(row.member)" class="ipa soft">{{
        describePreform(row.member.preform)
      }}</span>
      <span v-if="model" class="said">
        <span class="soft">{{ areAgreed ? 'both:' : 'model:' }}</span>
        <AlignedReflex
          inline
          :predicted="model"
          :attested="row.attested"
          :language="row.language.id"
          :spot="isPointed && review.spot?.of === 'predicted' ? review.spot : null"
          @point="(of, position) => (review.spot = { member: row.member.id, of, position })"
        />
      </span>
      <span v-if="laws && !areAgreed" class="said name" @click="choose(row)">
        <span class="soft">laws:</span> <span class="ipa">{{ writeReflex(laws, row.language.id) }}</span>
      </span>
      <span v-if="model && better" class="said soft" title="The model derives it from this other candidate">
        fits <span class="ipa other">*{{ writeProtoform(better.segments) }}</span>
      </span>
    </span>
  </li>
</template>

<style scoped>
li {
  display: flex;
  align-items: baseline;
  gap: 5px;
  font-size: 12px;
  line-height: 24px;
}

.names {
  display: flex;
  flex-wrap: wrap;
  column-gap: 4px;
}

.explained {
  display: grid;
  grid-template-columns: 104px minmax(0, 1fr);
  align-content: start;
  padding-left: 7px;
  border-left: 2px solid var(--line);
}

/* So many names would make a tower. */
.explained.long {
  grid-column: 1 / -1;
  grid-template-columns: minmax(0, max-content) max-content;
}

.explained .names {
  line-height: 16px;
}

.forms {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 10px;
}

.said {
  display: flex;
  align-items: baseline;
  gap: 4px;
  font-size: 11px;
}

.other {
  font-size: 14px;
}

.name {
  cursor: pointer;
}

.asked {
  color: var(--ink);
  text-decoration: underline;
}
</style>
