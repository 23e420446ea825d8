<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import type { PatternDetails } from '../../shared/correspondences/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useCorrespondences } from './state.ts'
import { shown, starred } from './wording.ts'

/** The patterns that this one might be merged with: those in complementary distribution, or the others. */
const { details, complementary } = defineProps<{
  details: PatternDetails
  languages: readonly number[]
  complementary?: boolean
}>()
const emit = defineEmits<{ choose: [key: string] }>()
const workspace = useWorkspace()
const screen = useCorrespondences()
const listed = computed(() =>
  details.similar.filter(({ complement }) => Boolean(complement) === complementary),
)
const differs = (sound: string | null, at: number): boolean =>
  sound !== null && details.pattern.variants.every((own) => own[at] !== null && own[at] !== sound)
</script>

<template>
  <section v-if="listed.length > 0">
    <h3>{{ complementary ? 'In complementary distribution with' : 'Similar patterns' }}</h3>
    <div v-for="{ pattern, complement } in listed" :key="pattern.key" class="similar flex-row">
      <div class="grow">
        <button class="quiet ipa sounds" title="Go to this pattern" @click="emit('choose', pattern.key)">
          <span
            v-for="(sound, at) in pattern.variants[0]"
            v-show="sound || workspace.family.childrenOf(languages[at]!).length === 0"
            :key="at"
            :class="differs(sound, at) ? 'differs' : 'soft'"
          >
            {{ shown(sound) || '·' }}
          </span>
        </button>
        <p class="soft">
          {{ counted(pattern.sets, 'set') }}, {{ pattern.proto === null ? 'open' : starred(pattern.proto) }}.
          <template v-if="complement">
            {{ complement.conditionsOther ? 'Only' : 'Never' }} in
            <span class="ipa">{{ complement.condition }}</span>, where this one
            {{ complement.conditionsOther ? 'never' : 'always' }} is.
          </template>
        </p>
      </div>
      <button
        :disabled="!workspace.target || Boolean(pattern.condition || details.pattern.condition)"
        @click="screen.propose({ kind: 'merge', pattern: details.pattern.key, other: pattern.key })"
      >
        Merge
      </button>
    </div>
  </section>
</template>

<style scoped>
.similar {
  padding: 2px 0 4px;
}

.similar + .similar {
  border-top: 1px solid var(--line);
}

button.sounds {
  flex-wrap: wrap;
  justify-content: start;
  gap: 0 7px;
  min-height: 0;
  padding: 0;
  font-size: 15px;
}

.differs {
  font-weight: 700;
}

p,
p .ipa {
  font-size: 12px;
}
</style>
