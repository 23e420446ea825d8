<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import type { ReflexSets, SetName } from '../../shared/correspondences/contract.ts'
import type { RevisionOffer } from '../../shared/offers/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import SetLinks from '../correspondences/SetLinks.vue'
import { shown, starred } from '../correspondences/wording.ts'

/** The reflexes and the sets behind an offer. The slot has what can be done with it. */
const { offer } = defineProps<{ offer: RevisionOffer; languages: readonly number[] }>()
const workspace = useWorkspace()

const title = computed(() => {
  const [first, second] = offer.sides.map(({ sound }) => starred(sound))
  return offer.kind === 'merge'
    ? `Merge ${second} into ${first}`
    : `Split ${first} into ${first} and ${second}`
})
const differs = (at: number): boolean =>
  new Set(offer.sides.flatMap(({ reflexes }) => reflexes[at] ?? [])).size > 1
const linked = (sets: SetName[]): ReflexSets => ({ reflex: '', count: sets.length, sets })
</script>

<template>
  <section class="stack" aria-label="The chosen offer">
    <header class="flex-row">
      <h3 class="ipa grow">{{ title }}</h3>
      <slot />
    </header>
    <p>{{ offer.reason }}</p>
    <div class="scroller" tabindex="0" role="group" aria-label="Commonest reflexes">
      <table class="matrix">
        <thead>
          <tr>
            <th class="lead">Commonest reflex</th>
            <th v-for="id in languages" :key="id" :class="{ upright: languages.length > 6 }">
              <span>{{ workspace.nameOf(id) }}</span>
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ sound, reflexes } in offer.sides" :key="sound">
            <th class="lead ipa" scope="row">{{ starred(sound) }}</th>
            <td v-for="(reflex, at) in reflexes" :key="at" class="ipa">
              <strong v-if="differs(at)">{{ shown(reflex) }}</strong>
              <span v-else class="soft">{{ shown(reflex) }}</span>
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <p v-for="{ sound, sets } in offer.sides" :key="sound">
      <strong class="ipa">{{ starred(sound) }}</strong> in {{ counted(sets.length, 'set') }}:
      <SetLinks :found="linked(sets)" :first="30" />
    </p>
    <p v-if="offer.exceptions.length > 0">
      <strong>Against the condition:</strong> <SetLinks :found="linked(offer.exceptions)" :first="30" />
    </p>
  </section>
</template>

<style scoped>
section {
  grid-auto-rows: max-content;
  grid-template-columns: minmax(0, 1fr);
  padding: 10px 14px;
  overflow-y: auto;
  border-left: 1px solid var(--line);
  background: var(--panel);
}

h3 {
  font-size: 18px;
}

.scroller {
  overflow-x: auto;
}
</style>
