<script setup lang="ts">
import type { ProfileTrial } from '../../shared/profiles.ts'
import { counted } from '../shell/wording.ts'

defineProps<{ trial: ProfileTrial | null }>()
const replacesGiven = defineModel<boolean>({ required: true })
const emit = defineEmits<{ rule: [grapheme: string] }>()
</script>

<template>
  <section aria-label="What the profile does">
    <p v-if="!trial" class="soft">
      A profile says which sounds this language’s letters stand for. Draft one from the data, load one, or add
      rules. Without one, forms are read as IPA.
    </p>
    <template v-else>
      <h3>
        {{
          trial.unknown.length ? counted(trial.unknown.length, 'unknown grapheme') : 'No unknown graphemes'
        }}
      </h3>
      <div v-if="trial.unknown.length" class="frame">
        <table>
          <thead>
            <tr>
              <th scope="col">Grapheme</th>
              <th scope="col">Forms</th>
              <th scope="col" colspan="2">Examples</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="{ grapheme, count, examples } in trial.unknown.slice(0, 200)" :key="grapheme">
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
            </tr>
          </tbody>
        </table>
      </div>
      <h3>{{ trial.changeCount.toLocaleString('en') }} of {{ counted(trial.forms, 'form') }} would change</h3>
      <p v-if="trial.segmented" class="soft">
        Left alone, as already in segments: {{ counted(trial.segmented, 'form') }}.
      </p>
      <label v-if="trial.given">
        <input v-model="replacesGiven" type="checkbox" />
        Also replace segments that you or the source gave ({{ counted(trial.given, 'form') }})
      </label>
      <div
        v-if="trial.changeCount"
        class="frame"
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
            <tr v-for="({ text, before, after }, index) in trial.changes" :key="index">
              <td>{{ text }}</td>
              <td>{{ before }}</td>
              <td>{{ after }}</td>
            </tr>
          </tbody>
        </table>
      </div>
    </template>
  </section>
</template>
