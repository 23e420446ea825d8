import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import type { Span } from '../../core/cognates/wordlist.ts'
import type { AffixView, PartView } from '../../shared/morphology/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useCorrespondences } from '../correspondences/state.ts'

/** The parts and affixes on offer, and what the linguist has changed in the preview. */
export const useMorphology = defineStore('morphology', () => {
  const workspace = useWorkspace()
  const screen = useCorrespondences()
  const found = useAnswer(() => ask('morphology.find'), {
    isShown: () => workspace.screen === 'correspondences' && ['affixes', 'irregular'].includes(screen.tab),
    debounce: 50,
  })
  const byMember = computed(() => new Map(found.value?.parts.map((part) => [part.member, part])))

  const language = ref<number>()
  const chosen = shallowRef<Pick<AffixView, 'language' | 'key'> | null>(null)
  const affix = computed(() =>
    found.value?.affixes.find(
      ({ language, key }) => language === chosen.value?.language && key === chosen.value.key,
    ),
  )
  /** By `nameOf`: the parts that were corrected, and the forms that are to be skipped. */
  const corrections = ref(new Map<string, Span[] | null>())
  const skipped = ref(new Set<string>())
  const nameOf = ({ member, segments }: PartView): string => `${member} ${segments.join(' ')}`

  watch(language, () => (chosen.value = null))
  watch(
    () => workspace.subject,
    () => {
      language.value = undefined
      chosen.value = null
      corrections.value.clear()
      skipped.value.clear()
    },
  )

  const spansOf = (part: PartView): Span[] | null =>
    corrections.value.has(nameOf(part)) ? corrections.value.get(nameOf(part))! : part.spans

  /** Stores the parts as they are shown, and lists the affixes. */
  async function accept(parts: readonly PartView[], affixes: readonly AffixView[] = []): Promise<void> {
    const result = await workspace.edit({
      kind: 'acceptParts',
      parts: parts.map((part) => ({
        member: part.member,
        segments: [...part.segments],
        spans: spansOf(part)?.map(([start, end]) => [start, end] as const) ?? null,
      })),
      affixes: affixes.map(({ language, kind, segments }) => ({ language, kind, segments: [...segments] })),
    })
    if (result) for (const part of parts) corrections.value.delete(nameOf(part))
  }

  return {
    ...{ language, chosen, affix, byMember, spansOf, accept },
    found: computed(() => found.value),
    correct: (part: PartView, spans: Span[] | null) => corrections.value.set(nameOf(part), spans),
    isSkipped: (part: PartView) => skipped.value.has(nameOf(part)),
    skip: (part: PartView, skips: boolean) => skipped.value[skips ? 'add' : 'delete'](nameOf(part)),
  }
})
