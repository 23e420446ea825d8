<script setup lang="ts">
import { Check, X } from '@lucide/vue'
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { analysed, isBoundary, spell } from '../../core/phonology/segments.ts'
import type { ConceptView, ReasonView } from '../../shared/cognates/contract.ts'
import { cover, type Draft, pieceOf, placesOf, protoformsOf } from '../../shared/cognates/draft.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { type Case, claimOf, starred } from './reasons.ts'
import { useCognates } from './state.ts'

const { view, draft, cases } = defineProps<{ view: ConceptView; draft: Draft; cases: Map<number, Case> }>()
const emit = defineEmits<{ done: [] }>()
const workspace = useWorkspace()
const { change, go } = useCognates()

const piece = computed(() => pieceOf(draft))
const form = computed(() => view.forms.find(({ id }) => id === piece.value.form)!)
const places = computed(() => placesOf(piece.value))
const found = computed(() => cases.get(piece.value.id))
/** What the sound laws make of the protoforms of the group that the form is in, or is compared with. */
const derivations = computed(() =>
  protoformsOf(view, draft, found.value?.rival ?? piece.value.group).flatMap(({ segments, derived }) => {
    const reflex = derived[form.value.language]
    if (!reflex) return []
    const own = places.value.map((at) => piece.value.segments[at]!)
    const [expected, attested] = [reflex, own].map((word) => spell(word.filter((each) => !isBoundary(each))))
    return { claim: `${starred(segments)} > ${spell(reflex) || '∅'}`, isRegular: expected === attested }
  }),
)
const opened = ref<ReasonView | null>(null)

function toggle(at: number, { detail: clicks }: MouseEvent): void {
  const chosen = places.value.includes(at)
    ? places.value.filter((each) => each !== at)
    : [...places.value, at]
  void change((now) => cover(now, now.cursor, chosen))
  if (clicks > 0) emit('done')
}

function close(concept?: string): void {
  opened.value = null
  if (concept !== undefined) void go(concept)
  requestAnimationFrame(() => emit('done'))
}

const inLanguages = ({ sounds }: ReasonView): string =>
  sounds
    .map(({ language, sound }) => `${workspace.nameOf(language)} ${sound === '-' ? '∅' : sound}`)
    .join(' : ')
</script>

<template>
  <section aria-label="Reasons">
    <div class="flex-row">
      <h3 class="truncate">
        {{ workspace.nameOf(form.language) }} <span class="ipa">{{ form.text }}</span>
      </h3>
      <span v-if="form.gloss && form.gloss !== view.concept" class="soft truncate">‘{{ form.gloss }}’</span>
      <span v-if="found?.rival" class="soft truncate"
        >stands alone. Beside the nearest group, {{ found.rival }}:</span
      >
      <span class="grow" />
      <span id="cognate-part" class="soft label">Cognate part</span>
      <span role="group" aria-labelledby="cognate-part" class="segments">
        <template v-for="(segment, at) in piece.segments" :key="at">
          <span v-if="isBoundary(segment)" class="soft">{{ segment }}</span>
          <button v-else class="quiet ipa" :aria-pressed="places.includes(at)" @click="toggle(at, $event)">
            {{ analysed(segment) }}
          </button>
        </template>
      </span>
    </div>
    <ul tabindex="-1">
      <li v-for="({ claim, isRegular }, index) in derivations" :key="`law ${index}`">
        <Check v-if="isRegular" class="for" role="img" aria-label="regular" />
        <X v-else class="against" role="img" aria-label="irregular" />
        <span class="claim">{{ claim }}</span> by the sound laws
      </li>
      <li v-for="(reason, index) in found?.reasons" :key="index" :title="inLanguages(reason)">
        <Check v-if="reason.isRegular" class="for" role="img" aria-label="regular" />
        <X v-else class="against" role="img" aria-label="irregular" />
        <span class="claim">{{ claimOf(reason) }}{{ reason.isRegular && reason.count > 0 ? ',' : '' }}</span>
        <button v-if="reason.count > 0" class="link" @click="opened = reason">
          {{ reason.isRegular ? 'as' : 'seen' }} in {{ counted(reason.count, 'set') }}
        </button>
      </li>
      <li v-if="!found" class="soft">Looking for the correspondences…</li>
      <li v-else-if="found.reasons.length + derivations.length === 0" class="soft">
        No correspondence speaks for or against it.
      </li>
    </ul>
    <AppDialog v-if="opened" :title="claimOf(opened)" width="640px" @close="close()">
      <p class="soft">{{ inLanguages(opened) }}</p>
      <div class="examples">
        <template v-for="({ concept, set, words }, index) in opened.examples" :key="index">
          <button class="link truncate" @click="close(concept)">{{ concept }}</button>
          <span class="ipa">{{ words.join(', ') }}</span>
          <span class="soft">{{ set === null ? 'suggested' : 'decided' }}</span>
        </template>
      </div>
      <p v-if="opened.count > opened.examples.length" class="soft">
        And {{ opened.count - opened.examples.length }} more.
      </p>
    </AppDialog>
  </section>
</template>

<style scoped>
section {
  flex: none;
  padding: 4px 14px;
  border-top: 1px solid var(--line);
}

ul {
  display: flex;
  flex-wrap: wrap;
  align-content: start;
  gap: 0 22px;
  height: 48px;
  overflow: auto;
}

li {
  display: flex;
  align-items: center;
  gap: 5px;
}

.claim {
  font: 15px/24px var(--font-ipa);
}

.for {
  color: var(--good);
}

.against {
  color: var(--bad);
}

.label,
.segments {
  white-space: nowrap;
}

.segments button {
  min-width: 24px;
  min-height: 24px;
  padding: 0 4px;
  color: var(--ink-soft);
  line-height: 1.3;
}

.segments [aria-pressed='true'] {
  border-color: var(--line-strong);
  color: var(--ink);
  font-weight: 700;
}

.examples {
  display: grid;
  grid-template-columns: 140px minmax(0, 1fr) auto;
  align-items: baseline;
  gap: 2px 12px;
}

.examples button {
  display: block;
  text-align: left;
}
</style>
