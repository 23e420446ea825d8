<script setup lang="ts">
import { counted } from '../../core/counted.ts'
import type { Word } from '../../core/lexicon/cognates.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import SetLinks from './SetLinks.vue'
import { useCorrespondences } from './state.ts'
import { law, shown, starred } from './wording.ts'

/** The correspondence behind the segment of `reflex` at `position`, counted over other sets' accepted protoforms. */
const props = defineProps<{
  set: number
  protoform: Word
  language: number
  reflex: Word
  position: number
}>()
const correspondences = useCorrespondences()

const evidence = useAnswer((segment) => ask('correspondences.segment', segment), { argument: () => props })
</script>

<template>
  <section class="evidence" aria-label="Correspondence" aria-live="polite">
    <p v-if="evidence === null" class="soft">Choose a sound to see its correspondence.</p>
    <p v-else-if="!evidence" class="soft">Counting…</p>
    <template v-else>
      <p>
        <strong class="ipa">{{ law(evidence.proto, evidence.reflex, evidence.condition) }}</strong>
        in {{ correspondences.nameOf(language) }},
        <template v-if="evidence.total === 0 && evidence.proto !== ''">
          untested: no other accepted protoform with
          <span class="ipa">{{ starred(evidence.proto) }}</span> has a reflex there.
        </template>
        <template v-else>
          <template v-if="evidence.proto !== ''">{{ evidence.count }} of </template>
          {{ counted(evidence.proto === '' ? evidence.count : evidence.total, 'other set')
          }}{{ evidence.count > 0 ? ': ' : '.' }}
          <SetLinks :found="evidence" :first="8" />
        </template>
      </p>
      <p class="rivals">
        <span v-if="evidence.proto !== '' && evidence.rivals.length > 0" class="soft">Otherwise</span>
        <span v-for="rival in evidence.proto === '' ? [] : evidence.rivals" :key="rival.reflex">
          <strong class="ipa">{{ shown(rival.reflex) }}</strong> in {{ rival.count }}:
          <SetLinks :found="rival" :first="3" />
        </span>
        <button class="link all" @click="correspondences.showSound(evidence.proto, language)">
          Show in Correspondences
        </button>
      </p>
    </template>
  </section>
</template>

<style scoped>
.rivals {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 14px;
}

.all {
  margin-left: auto;
}
</style>
