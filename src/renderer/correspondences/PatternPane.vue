<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Aspect } from '../../core/correspondences/environments.ts'
import { counted } from '../../core/counted.ts'
import type { PatternDetails } from '../../shared/correspondences/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import AlignedSites from './AlignedSites.vue'
import SimilarPatterns from './SimilarPatterns.vue'
import SplitDialog from './SplitDialog.vue'
import { useCorrespondences } from './state.ts'

const { details } = defineProps<{ details: PatternDetails; languages: readonly number[] }>()
const emit = defineEmits<{ choose: [key: string]; more: [] }>()
const workspace = useWorkspace()
const screen = useCorrespondences()
const splitting = ref(false)
const pattern = computed(() => details.pattern)
const aspects = computed((): [Aspect, string][] =>
  details.isTonal
    ? [
        ['initial', 'Initial'],
        ['coda', 'Coda'],
      ]
    : [
        ['preceding', 'After'],
        ['following', 'Before'],
      ],
)
</script>

<template>
  <div class="pane stack">
    <header class="flex-row tight">
      <h3 class="grow">
        {{ counted(pattern.sets, 'set') }}
        <span v-if="pattern.irregular > 0" class="soft">· {{ pattern.irregular }} with a deviation</span>
      </h3>
      <fieldset class="flex-row tight" :disabled="!workspace.target">
        <button
          v-if="details.merged"
          data-command="patterns.separate"
          @click="screen.propose({ kind: 'unmerge', pattern: pattern.key })"
        >
          Separate
        </button>
        <button
          v-if="pattern.condition"
          data-command="patterns.rejoin"
          @click="screen.propose({ kind: 'unsplit', pattern: pattern.key })"
        >
          Rejoin
        </button>
        <button
          v-if="!pattern.condition || pattern.condition === 'elsewhere'"
          data-command="patterns.split"
          :disabled="details.totalSites < 2"
          @click="splitting = true"
        >
          Split by environment…
        </button>
      </fieldset>
    </header>
    <dl>
      <template v-for="[side, name] in aspects" :key="side">
        <dt class="soft">{{ name }}</dt>
        <dd class="truncate">
          <span v-for="{ context, count } in details.contexts[side]" :key="context">
            <span class="ipa">{{ context }}</span> <small class="soft">{{ count }}</small>
          </span>
        </dd>
      </template>
    </dl>
    <SimilarPatterns :details :languages complementary @choose="emit('choose', $event)" />
    <AlignedSites :key="pattern.key" :details :languages @more="emit('more')" />
    <SimilarPatterns :details :languages @choose="emit('choose', $event)" />
    <SplitDialog v-if="splitting" :details @close="splitting = false" />
  </div>
</template>

<style scoped>
.pane {
  grid-auto-rows: max-content;
  grid-template-columns: minmax(0, 1fr);
  padding: 8px 14px 14px;
  overflow-y: auto;
}

h3 .soft {
  font-weight: 400;
}

dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  align-items: baseline;
  gap: 0 10px;
  margin: 0;
}

dd > span {
  margin-right: 9px;
}

dd .ipa {
  font-size: 14px;
}
</style>
