<script setup lang="ts">
import AppDialog from '../components/AppDialog.vue'

defineEmits<{ close: [] }>()

const examples = {
  'k > tʃ / _ {i, e}': 'k becomes tʃ before i or e',
  '{p, t, k} > {b, d, g} / V _ V': 'Sets pair up in order; V is any vowel, C any consonant',
  'e > ∅ / _ #': 'Loss at the end of a word; 0 serves for ∅',
  '∅ > e / # _ s C': 'Insertion',
  'k t > tʃ': 'A sequence',
  't > s / _ (j) i,  n _ +': 'An optional sound; a second environment; + is a morpheme boundary',
  'p > f except s _': 'An exception; it may follow an environment',
  'V[-stress] > ə': 'An unstressed vowel; e[+stress] is a stressed e',
  'V > Vː / _ .': 'A dot is the edge of a syllable',
  'C₁ C₂ > C₂ C₂': 'A class with an index is the same sound each time; C1 serves for C₁',
  'F = {i, e, ɛ}': 'A class of your own, for the lines below it',
  '[-son] > [+voice] / N _': 'Features; N is any nasal consonant and T any tone',
  'V N > Ṽ': 'A class on the right repeats what it matched on the left',
  'a > e / _ C₀ [front V]': 'C₀ is any number of consonants',
  '¹ > ²¹ / # [voiced] … _': 'Three dots stand for any stretch of the morpheme',
  'A > ³³ / initial = [voiced]': 'A law may ask for the syllable’s initial, coda or tone',
  'a > o / _ ŋ and tone = B': 'Such a condition may follow an environment; coda = ∅ is an open syllable',
  '*K > k   ; a comment': 'An asterisk or "quotation marks" make a capital a sound',
}
</script>

<template>
  <AppDialog title="How to write sound laws" width="720px" @close="$emit('close')">
    <p>Write one rule to a line, the oldest first. Each rule works on the result of those above it.</p>
    <dl>
      <template v-for="(meaning, rule) in examples" :key="rule">
        <dt class="ipa">{{ rule }}</dt>
        <dd class="soft">{{ meaning }}</dd>
      </template>
    </dl>
    <p>
      Stress marks, tones, accents and syllable dots block no rule that does not name them:
      <span class="ipa">k > ʔ / _ #</span> applies to <span class="ipa">pak⁵⁵</span>, and
      <span class="ipa">i > e</span> turns <span class="ipa">í</span> into <span class="ipa">é</span>.
    </p>
  </AppDialog>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: max-content 1fr;
  align-items: baseline;
  gap: 6px 24px;
  margin: 0;
}

dt {
  white-space: pre;
}
</style>
