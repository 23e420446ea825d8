<script setup lang="ts">
import { computed } from 'vue'
import { morphemes, spell, starred } from '../../core/phonology/segments.ts'
import type { MemberView } from '../../shared/lexicon/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { transcriptMarks } from '../transcriptions/wording.ts'

/** A member of a set as typed, with a small word for each thing that is special about it. */
const { member, protoform } = defineProps<{ member: MemberView; protoform: boolean }>()
const workspace = useWorkspace()
const text = computed(() =>
  protoform || workspace.starred.has(member.form.language) ? starred(member.form.text) : member.form.text,
)
const transcript = computed(() => transcriptMarks[member.form.transcript])
const isMissing = computed(() => member.form.transcript === 'missing')

/** Which morpheme of how many is cognate, and where it can be found in the text. */
const partial = computed(() => {
  if (member.morpheme === null || isMissing.value) return null
  const parts = morphemes(member.form.segments)
  if (parts.length === 1 && member.morpheme === 0) return null
  const typed = text.value.split(/(\s*[-+=_]\s*)/)
  const pieces = typed.length === 2 * parts.length - 1 && member.morpheme < parts.length ? typed : null
  const title = `Only morpheme ${member.morpheme + 1}, ${spell(parts[member.morpheme] ?? [])}, is cognate`
  return { pieces, cognate: 2 * member.morpheme, mark: `${member.morpheme + 1}/${parts.length}`, title }
})
</script>

<template>
  <span v-if="partial?.pieces" :title="partial.title">
    <span
      v-for="(piece, index) in partial.pieces"
      :key="index"
      :class="index === partial.cognate ? 'cognate' : 'soft'"
      >{{ piece }}</span
    >
  </span>
  <i v-else-if="isMissing" class="soft">{{ text }}</i>
  <template v-else>{{ text }}</template>
  <sup v-if="partial && !partial.pieces" class="plain" :title="partial.title">{{ partial.mark }}</sup>
  <sup v-if="member.doubtful" title="Doubtful member">?</sup>
  <sup v-if="member.form.loan" title="Loan">loan</sup>
  <sup v-if="member.exception !== null" :title="`Exception: ${member.exception}`">exc.</sup>
  <sup v-if="member.status !== 'accepted'">{{ member.status }}</sup>
  <sup v-if="transcript" :class="member.form.transcript" :title="transcript.meaning">{{
    transcript.mark
  }}</sup>
</template>

<style scoped>
sup {
  margin-left: 3px;
  color: var(--warn);
  font: 600 10px/0 var(--font-ui);
}

sup.plain {
  color: var(--ink-soft);
}

sup.generated {
  color: var(--ink-soft);
  font-weight: 400;
}

.cognate {
  text-decoration: underline 1px var(--ink-soft);
  text-underline-offset: 5px;
}
</style>
