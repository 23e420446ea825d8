<script setup lang="ts">
import { computed } from 'vue'
import { sourceName } from '../../core/sources/names.ts'
import { describeSplit } from '../../core/sources/wording.ts'
import type { LanguageSplit } from '../../shared/sources/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useWantedProfile } from '../profiles/state.ts'

/** The splits that follow a source and no environment: all of them, or those of one language or proto-sound. */
const { language = undefined, proto = undefined } = defineProps<{ language?: number; proto?: string }>()
const workspace = useWorkspace()
const profiles = useWantedProfile()
const splits = useAnswer((asked) => ask('sources.splits', asked), { argument: () => ({ language }) })

const groups = computed(() => {
  const own = (splits.value ?? []).filter((split) => (language ?? split.language) === split.language)
  return [...Map.groupBy(own, (split) => `${split.language} ${split.odd.source}`)].flatMap(([key, all]) => {
    const shown = all.filter((split) => (proto ?? split.proto) === split.proto)
    return shown[0]
      ? { key, all, shown, owner: { language: shown[0].language, source: shown[0].odd.source } }
      : []
  })
})

/** A sound that stands for several of the usual source's gets no rule. */
function rulesFor(all: LanguageSplit[]): { grapheme: string; output: string }[] {
  return [
    ...Map.groupBy(
      all.filter(({ isSpelling }) => isSpelling),
      ({ odd }) => odd.reflex,
    ),
  ].flatMap(([grapheme, alike]) => {
    const [output = '', ...others] = new Set(alike.map(({ usual }) => usual.reflex))
    return others.length === 0 ? { grapheme, output: output || 'NULL' } : []
  })
}
</script>

<template>
  <div
    v-if="groups.length > 0"
    class="splits"
    role="group"
    aria-label="Splits that follow the source"
    tabindex="0"
  >
    <section v-for="{ key, all, shown, owner } in groups" :key>
      <p>
        <b
          >{{ language === undefined ? `In ${workspace.nameOf(owner.language)}, this` : 'This' }} follows the
          source, and no environment.</b
        >
      </p>
      <p v-for="(split, index) in shown" :key="index" class="finding">
        {{ describeSplit(split) }}.
        <span v-if="!split.isSpelling && split.odd.reflex" class="soft">
          {{ sourceName(split.usual.source) }} has {{ split.odd.reflex }} too, so a profile cannot simply
          replace it.
        </span>
      </p>
      <p class="remedies">
        <button class="link" @click="profiles.open(owner, rulesFor(all))">
          Give {{ sourceName(owner.source) }} a profile…
        </button>
        <button
          class="link"
          @click="
            workspace.edit({
              kind: 'excludeSource',
              source: owner.source,
              languages: [owner.language],
              excluded: true,
            })
          "
        >
          Leave it out
        </button>
      </p>
    </section>
  </div>
</template>

<style scoped>
.splits {
  display: grid;
  flex: none;
  gap: 8px;
  max-height: 22vh;
  padding: 6px 12px;
  overflow: auto;
  background: var(--accent-wash);
}

.finding {
  font-family: var(--font-ipa);
  font-size: 14px;
}

.remedies {
  display: flex;
  flex-wrap: wrap;
  gap: 0 14px;
}
</style>
