<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import type { DonorView, OfferView } from '../../shared/loans/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useCorrespondences } from '../correspondences/state.ts'
import { shown } from '../correspondences/wording.ts'

/** The reasons for an offer. The slot holds the buttons that decide it. */
const { offer, donor } = defineProps<{ offer: OfferView; donor: DonorView }>()
defineEmits<{ choose: [language: number] }>()
const workspace = useWorkspace()
const screen = useCorrespondences()
const own = computed(() => workspace.nameOf(offer.language))
const lender = computed(() => workspace.nameOf(donor.language))
const rows = computed(() => ({
  expected: 'If inherited',
  found: own.value,
  lent: donor.text === null ? `${lender.value}, expected` : lender.value,
}))
</script>

<template>
  <aside aria-label="Reasons" tabindex="0">
    <h2>
      {{ own }} <span class="ipa">{{ offer.text }}</span> ‘{{ offer.name }}’
    </h2>
    <p class="flex-row choices"><slot /></p>
    <p v-if="offer.donors.length > 1" class="flex-row choices">
      <span class="soft">These fit alike:</span>
      <button
        v-for="({ language }, at) in offer.donors"
        :key="language"
        class="quiet"
        :aria-pressed="language === donor.language"
        @click="$emit('choose', language)"
      >
        <kbd>{{ at + 1 }}</kbd> {{ workspace.nameOf(language) }}
      </button>
    </p>
    <table class="matrix" aria-label="The form against what is expected">
      <tbody>
        <tr v-for="(label, version) in rows" :key="version">
          <th scope="row">{{ label }}</th>
          <td v-for="(cell, at) in donor.cells" :key="at" class="ipa">
            <span :class="cell.tells && (version === 'found' ? 'deviant' : 'telling')">{{
              shown(cell[version])
            }}</span>
          </td>
        </tr>
      </tbody>
    </table>
    <p v-for="(reason, at) in donor.reasons" :key="at">
      <template v-if="reason.withExpected > 0">
        {{ lender }} <b class="ipa">{{ shown(reason.lent) }}</b> answers to {{ own }}
        <b class="ipa">{{ shown(reason.expected) }}</b> in {{ counted(reason.withExpected, 'other set') }},
        and to <b class="ipa">{{ shown(reason.found) }}</b>, as here, in {{ reason.withFound || 'none' }}.
      </template>
      <template v-else>
        The rest of the set points to <b class="ipa">{{ shown(reason.expected) }}</b> in {{ own }}, which has
        <b class="ipa">{{ shown(reason.found) }}</b>.
      </template>
    </p>
    <p v-if="donor.text === null">
      {{ lender }} has no form in this set. Its sounds are worked out from the others.
    </p>
    <h3 class="flex-row">
      The rest of the set
      <button class="link" @click="workspace.show('lexicon', offer.set)">Open</button>
      <button class="link" @click="screen.aligning = offer">Align</button>
    </h3>
    <dl>
      <template v-for="{ text, languages } in offer.cognates" :key="text">
        <dt class="ipa">{{ text }}</dt>
        <dd class="soft">{{ languages.map(workspace.nameOf).join(', ') }}</dd>
      </template>
    </dl>
  </aside>
</template>

<style scoped src="../components/offer-pane.css" />
<style scoped>
[aria-pressed='true'] {
  background: var(--accent-wash);
  font-weight: 600;
}

.telling {
  font-weight: 700;
}
</style>
