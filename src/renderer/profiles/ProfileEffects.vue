<script setup lang="ts">
import { counted } from '../../core/counted.ts'
import type { ProfileTrial } from '../../shared/profiles/contract.ts'
import VirtualRows from '../components/VirtualRows.vue'

defineProps<{ trial: ProfileTrial | null; isOfSource: boolean }>()
const replacesGiven = defineModel<boolean>({ required: true })
const emit = defineEmits<{ rule: [grapheme: string] }>()
</script>

<template>
  <section aria-label="What the profile does">
    <p v-if="!trial && isOfSource" class="soft">
      Add a rule for each letter that this source uses in its own way. The others are read as in the rest of
      the language.
    </p>
    <p v-else-if="!trial" class="soft">
      A profile says which sounds this language’s letters stand for. Draft one from the data, load one, or add
      rules. Without one, forms are read as IPA.
    </p>
    <template v-else>
      <h3 v-if="!isOfSource || trial.unknown.length">
        {{
          trial.unknown.length ? counted(trial.unknown.length, 'unknown grapheme') : 'No unknown graphemes'
        }}
      </h3>
      <div v-if="trial.unknown.length" class="frame" data-scrolls>
        <table>
          <thead>
            <tr>
              <th scope="col" class="narrow">Grapheme</th>
              <th scope="col" class="narrow">Forms</th>
              <th scope="col">Examples</th>
              <th scope="col" class="narrow"><span class="visually-hidden">Rule</span></th>
            </tr>
          </thead>
          <tbody>
            <VirtualRows v-slot="{ item: { grapheme, count, examples } }" :items="trial.unknown" tag="tr">
              <td class="ipa">{{ grapheme }}</td>
              <td>{{ count }}</td>
              <td class="ipa">{{ examples.join(', ') }}</td>
              <td>
                <button
                  class="link"
                  :aria-label="`Add a rule for ${grapheme}`"
                  @click="emit('rule', grapheme)"
                >
                  Add a rule
                </button>
              </td>
            </VirtualRows>
          </tbody>
        </table>
      </div>
      <h3>
        {{ trial.changes.length.toLocaleString('en') }} of {{ counted(trial.forms, 'form') }} would change
      </h3>
      <p v-if="trial.segmented" class="soft">
        Left alone, as already in segments: {{ counted(trial.segmented, 'form') }}.
      </p>
      <label v-if="trial.given">
        <input v-model="replacesGiven" type="checkbox" />
        Also replace segments that you or the source gave ({{ counted(trial.given, 'form') }})
      </label>
      <div
        v-if="trial.changes.length"
        class="frame"
        data-scrolls
        tabindex="0"
        role="group"
        aria-label="Forms that would change"
      >
        <table>
          <thead>
            <tr>
              <th scope="col">As typed</th>
              <th scope="col">Segments now</th>
              <th scope="col">By the profile</th>
            </tr>
          </thead>
          <tbody class="ipa">
            <VirtualRows v-slot="{ item: { text, before, after } }" :items="trial.changes" tag="tr">
              <td>{{ text }}</td>
              <td>{{ before }}</td>
              <td>{{ after }}</td>
            </VirtualRows>
          </tbody>
        </table>
      </div>
    </template>
  </section>
</template>

<style scoped>
.narrow {
  width: 88px;
}
</style>
