<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import type { Place } from '../../core/finds/reasons.ts'
import { starred } from '../../core/phonology/segments.ts'
import type { FindView, SetCard } from '../../shared/finds/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import '../correspondences/matrix.css'
import { shown } from '../correspondences/wording.ts'
import { useFinding } from './state.ts'
import { odds, quoted, setLabel } from './wording.ts'

/** The reasons for a find. The slot holds the buttons that decide it. */
const { find } = defineProps<{ find: FindView }>()
const workspace = useWorkspace()
const finding = useFinding()
const own = computed(() => workspace.nameOf(find.form.language))
const { nameOf } = workspace
const soundsIn = (places: Place[]): string => places.map(({ found }) => found).join('')

/** Each correspondence once. A gap that is expected says nothing unless other sets show it. */
function placesThat(fit: Place['fit']): Place[] {
  const all = find.places.filter(
    (place) => place.fit === fit && (fit === 'breaks' || place.found || place.witness?.withFound),
  )
  return [...new Map(all.map((place) => [JSON.stringify({ ...place, column: null }), place])).values()]
}
/** Those in which something that is shown has a sound. */
const places = computed(() =>
  find.places.filter(
    ({ found, expected, column }) => found || expected || find.rows.some(({ sounds }) => sounds[column!]),
  ),
)
const breaks = computed(() => placesThat('breaks'))
const follows = computed(() => placesThat('follows'))
const leftOver = computed(() => {
  const start = find.places.findIndex(({ fit }) => fit !== 'outside')
  const [prefix, suffix] = [
    find.places.slice(0, start),
    find.places.slice(start).filter(({ fit }) => fit === 'outside'),
  ]
  return [prefix.length > 0 && `${soundsIn(prefix)}-`, suffix.length > 0 && `-${soundsIn(suffix)}`]
    .filter(Boolean)
    .join(' and ')
})
const speaker = ({ witness }: Place): string =>
  witness!.language === workspace.project?.target ? '*' : `${nameOf(witness!.language)} `
const wordsOf = ({ forms }: SetCard): [string, SetCard['forms']][] => [
  ...Map.groupBy(forms, ({ text, isProtoform }) => (isProtoform ? starred(text) : text)),
]
</script>

<template>
  <aside aria-label="Reasons" tabindex="0">
    <h2 v-if="find.twin">Is {{ setLabel(find.twin) }} the same as {{ setLabel(find.set) }}?</h2>
    <h2 v-else>
      {{ own }} <span class="ipa">{{ find.form.text }}</span> {{ quoted(find.form.gloss) }}
    </h2>
    <p class="flex-row choices"><slot /></p>

    <p>
      The chance of so good a look-alike among
      {{ counted(find.trials.count, find.trials.of.slice(0, -1)) }} is <b>{{ odds(find.chance) }}</b><template
        v-if="find.link"
        >, given the meaning. By sound alone it is {{ odds(find.bySound) }}</template
      >.
      <template v-if="find.link?.via"
        >Set {{ find.link.via }} joins ‘{{ find.link.own }}’ and ‘{{ find.link.word }}’.</template
      >
      <template v-else-if="find.link">Both are glossed with ‘{{ find.link.word }}’.</template>
      <template v-else-if="(find.twin ?? find.form).gloss && find.set.gloss"
        >Nothing in the project links the meanings.</template
      >
    </p>

    <div class="wide">
      <table class="matrix" aria-label="The form against the set">
        <tbody>
          <tr class="own">
            <th scope="row">{{ own }}{{ find.twin ? `, set ${find.twin.code}` : '' }}</th>
            <td v-for="({ found, fit }, at) in places" :key="at" class="ipa">
              <span :class="{ deviant: fit === 'breaks', soft: fit === 'outside' }">{{
                fit === 'outside' ? `(${found})` : found || '–'
              }}</span>
            </td>
          </tr>
          <tr class="expected">
            <th scope="row">Expected</th>
            <td v-for="({ expected, column }, at) in places" :key="at" class="ipa">
              {{ column === null ? '' : expected || '–' }}
            </td>
          </tr>
          <tr v-for="({ languages, sounds }, row) in find.rows" :key="row">
            <th scope="row" :title="languages.map(nameOf).join(', ')">
              {{ nameOf(languages[0]!) }}{{ languages.length > 1 ? ` and ${languages.length - 1} more` : '' }}
            </th>
            <td v-for="({ column }, at) in places" :key="at" class="ipa">
              {{ column === null ? '' : sounds[column] || '–' }}
            </td>
          </tr>
        </tbody>
      </table>
    </div>

    <section v-if="breaks.length > 0">
      <h3>Breaks</h3>
      <p v-for="(place, at) in breaks" :key="at">
        <template v-if="place.column === null"
          ><b class="ipa">{{ place.found }}</b> answers to nothing in the set.</template
        >
        <template v-else-if="place.witness && place.witness.withExpected > place.witness.withFound">
          {{ speaker(place) }}<span class="ipa">{{ place.witness.sound }}</span> answers to
          <b class="ipa">{{ shown(place.expected) }}</b> in
          {{ counted(place.witness.withExpected, 'other set') }}, and to
          <b class="ipa">{{ shown(place.found) }}</b>, as here, in {{ place.witness.withFound || 'none' }}.
        </template>
        <template v-else
          ><b class="ipa">{{ shown(place.found) }}</b> stands where
          <b class="ipa">{{ shown(place.expected) }}</b> is expected.</template
        >
      </p>
    </section>
    <section v-if="follows.length > 0">
      <h3>Follows</h3>
      <p v-for="(place, at) in follows" :key="at">
        <b class="ipa">{{ shown(place.found) }}</b>
        <template v-if="place.witness?.withFound">
          for {{ speaker(place) }}<span class="ipa">{{ place.witness.sound }}</span
          >, as in
          {{ counted(place.witness.withFound, 'other set') }}
        </template>
        <span v-else class="soft"> fits by likeness, and no other set shows it</span>
      </p>
    </section>
    <p v-if="leftOver">
      Left out of the cognate part: <span class="ipa">{{ leftOver }}</span>
    </p>

    <template v-for="card in find.twin ? [find.set, find.twin] : [find.set]" :key="card.id">
      <h3 class="flex-row">
        <span class="truncate">Set {{ card.code }} {{ quoted(card.gloss) }}</span>
        <button class="link" @click="workspace.show('lexicon', card.id)">Open</button>
        <button class="link" @click="finding.search({ set: card.id })">Search from it</button>
      </h3>
      <dl>
        <template v-for="[text, forms] in wordsOf(card)" :key="text">
          <dt class="ipa">{{ text }}</dt>
          <dd class="soft">{{ forms.map(({ language }) => workspace.nameOf(language)).join(', ') }}</dd>
        </template>
      </dl>
    </template>
  </aside>
</template>

<style scoped src="../components/offer-pane.css" />
<style scoped>
.wide {
  overflow-x: auto;
}

.own {
  font-weight: 700;
}

.expected > * {
  border-bottom: 1px solid var(--line-strong);
}

h3 .link {
  flex: none;
}
</style>
