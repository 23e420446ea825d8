<script setup lang="ts">
import { Check, X } from '@lucide/vue'
import { computed } from 'vue'
import type { Word } from '../../core/lexicon/cognates.ts'
import { sameWord } from '../../core/lexicon/evidence.ts'
import { alignPair } from '../../core/alignment/pairwise.ts'
import { isBoundary } from '../../core/phonology/segments.ts'
import { writeReflex } from '../profiles/writing.ts'
import type { Spot } from './state.ts'

/** A predicted reflex. Where it differs from the attested one, its segment is boxed, with the attested one below. */
const { predicted, attested, language, inline } = defineProps<{
  language: number
  predicted: Word
  attested: Word
  spot: Spot | null
  /** In running text it has no sign of its own, and nothing below it, and one dash for a run of missing sounds. */
  inline?: boolean
}>()
const emit = defineEmits<{ point: [of: Spot['of'], position: number] }>()

const matches = computed(() => sameWord(predicted, attested))
/** Two sounds that the language writes alike are shown as they are. */
function shown(sound: string | null, other: string | null): string {
  if (sound === null || isBoundary(sound)) return sound ?? '–'
  const written = writeReflex([sound], language)
  return other !== null && other !== sound && written === writeReflex([other], language) ? sound : written
}
const columns = computed(() => {
  const next = { predicted: 0, attested: 0 }
  return alignPair(predicted, attested)
    .map(([ours, theirs]) => ({
      ours,
      theirs,
      predicted: ours === null ? -1 : next.predicted++,
      attested: theirs === null ? -1 : next.attested++,
    }))
    .filter(({ ours }, index, all) => !inline || ours !== null || all[index - 1]?.ours !== null)
})
const label = computed(
  () =>
    `${writeReflex(predicted, language)}, ${matches.value ? 'as attested' : `not ${writeReflex(attested, language)}`}`,
)
</script>

<template>
  <span class="aligned" :class="{ inline }" role="img" :aria-label="label">
    <component :is="matches ? Check : X" v-if="!inline" :class="matches ? 'match' : 'miss'" />
    <span
      v-for="(slot, index) in columns"
      :key="index"
      class="slot ipa"
      :class="{ differs: slot.ours !== slot.theirs }"
    >
      <span
        class="ours segment"
        :class="{ pointed: spot && slot[spot.of] === spot.position }"
        @click="
          slot.ours === null
            ? emit('point', 'attested', slot.attested)
            : emit('point', 'predicted', slot.predicted)
        "
        >{{ shown(slot.ours, slot.theirs) }}</span
      >
      <span
        v-if="slot.ours !== slot.theirs && !inline"
        class="theirs segment"
        @click="
          slot.theirs === null
            ? emit('point', 'predicted', slot.predicted)
            : emit('point', 'attested', slot.attested)
        "
        >{{ shown(slot.theirs, slot.ours) }}</span
      >
    </span>
  </span>
</template>

<style scoped>
.aligned {
  display: flex;
  align-items: flex-start;
  gap: var(--spacing);
  white-space: nowrap;
}

svg {
  margin: 5px 5px 0 0;
}

.match {
  color: var(--good);
}

.miss {
  color: var(--bad);
}

.slot {
  display: grid;
  flex: none;
  justify-items: center;
  line-height: 24px;
}

.ours {
  padding: 0 var(--spacing);
}

.differs .ours {
  min-width: 18px;
  padding: 0 3px;
  border-radius: 3px;
  background: var(--bad-wash);
  box-shadow: inset 0 0 0 1px var(--bad);
  text-align: center;
}

.inline .differs .ours {
  min-width: 12px;
  margin: 2px 1px;
  padding: 0 2px;
  line-height: 20px;
}

.theirs {
  color: var(--ink-soft);
  font-size: 14px;
  line-height: 19px;
}
</style>
