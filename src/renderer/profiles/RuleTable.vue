<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue'
import type { ProfileRule } from '../../core/profiles/profile.ts'
import VirtualRows from '../components/VirtualRows.vue'

const rules = defineModel<ProfileRule[]>({ required: true })
const sides = { left: 'after', right: 'before' } as const
const filter = ref('')
/** A rule stays listed while it is typed in, also if it no longer fits the filter. */
const typedIn = ref<number | null>(null)
watch([filter, () => rules.value.length], () => (typedIn.value = null))
const frame = useTemplateRef('frame')
const found = computed(() =>
  rules.value
    .map((rule, index) => ({ rule, index }))
    .filter(
      ({ rule, index }) =>
        index === typedIn.value || `${rule.grapheme}\n${rule.output}`.includes(filter.value),
    ),
)

function retype(index: number, part: keyof ProfileRule, { target }: Event): void {
  typedIn.value = index
  rules.value = rules.value.with(index, {
    ...rules.value[index]!,
    [part]: (target as HTMLInputElement).value,
  })
}

async function add(): Promise<void> {
  filter.value = ''
  rules.value = [{ grapheme: '', output: '' }, ...rules.value]
  frame.value?.scrollTo(0, 0)
  // The first row is drawn once the list has heard of the scrolling.
  frame.value?.dispatchEvent(new Event('scroll'))
  await nextTick()
  frame.value?.querySelector('input')?.focus()
}
</script>

<template>
  <section aria-label="Rules">
    <div class="tools">
      <input v-model="filter" type="search" class="grow" aria-label="Find a rule" placeholder="Find a rule" />
      <button @click="add"><Plus />Add a rule</button>
    </div>
    <div ref="frame" class="frame" data-scrolls>
      <table>
        <thead>
          <tr>
            <th scope="col">Grapheme</th>
            <th scope="col">Segments</th>
            <th scope="col">After</th>
            <th scope="col">Before</th>
            <th scope="col" class="remove"><span class="visually-hidden">Remove</span></th>
          </tr>
        </thead>
        <tbody>
          <VirtualRows v-slot="{ item: { rule, index } }" :items="found" tag="tr" :height="30">
            <td>
              <input
                :value="rule.grapheme"
                class="ipa"
                :aria-label="`Grapheme ${index + 1}`"
                spellcheck="false"
                @input="retype(index, 'grapheme', $event)"
              />
            </td>
            <td>
              <input
                :value="rule.output"
                class="ipa"
                :aria-label="`Segments for ${rule.grapheme}`"
                spellcheck="false"
                @input="retype(index, 'output', $event)"
              />
            </td>
            <td v-for="(word, side) in sides" :key="side">
              <input
                :value="rule[side]"
                class="ipa"
                :aria-label="`Rule ${index + 1} holds only ${word}`"
                spellcheck="false"
                @input="retype(index, side, $event)"
              />
            </td>
            <td>
              <button
                class="quiet"
                :aria-label="`Remove the rule for ${rule.grapheme}`"
                @click="rules = rules.toSpliced(index, 1)"
              >
                <X />
              </button>
            </td>
          </VirtualRows>
        </tbody>
      </table>
    </div>
    <p class="soft">
      Put spaces between segments. ^ and $ mark a word’s start and end, and NULL deletes. After and Before tie
      a rule to the letters around it, such as i or [ie].
    </p>
  </section>
</template>

<style scoped>
.tools {
  display: flex;
  gap: 6px;
}

.remove {
  width: 44px;
}

td input.ipa {
  width: 100%;
  padding-block: 0;
  border-color: var(--line);
}
</style>
