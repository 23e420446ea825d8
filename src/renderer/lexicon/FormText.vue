<script setup lang="ts">
import { computed } from 'vue'
import { extentOf, isPartial, cognateSpans, spellPart } from '../../core/lexicon/extent.ts'
import { highlighted } from '../../core/lexicon/highlighting.ts'
import { starred } from '../../core/phonology/segments.ts'
import type { MemberView } from '../../shared/lexicon/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import { transcriptMarks } from '../transcriptions/wording.ts'
import { loanWording } from '../../core/loans/details.ts'
import { describePreform } from '../../core/preforms/preform.ts'

/** A member of a set as typed, with a small word for each thing that is special about it. */
const { member, protoform } = defineProps<{ member: MemberView; protoform: boolean }>()
const workspace = useWorkspace()
const text = computed(() =>
  protoform || workspace.starred.has(member.form.language) ? starred(member.form.text) : member.form.text,
)
const transcript = computed(() => transcriptMarks[member.form.transcript])
const isMissing = computed(() => member.form.transcript === 'missing')

/** The part that is cognate, and where it can be found in the text. */
const partial = computed(() => {
  if ((!isPartial(member) && !member.aside) || isMissing.value) return null
  const { segments } = member.form
  const extent = extentOf(segments, cognateSpans(segments, member))
  if (!extent)
    return {
      pieces: null,
      mark: 'part?',
      title: member.aside ? 'All of it is set aside' : 'Its cognate part is gone',
    }
  if (!isPartial(extent)) return null
  const mark = spellPart(segments, extent)
  return { pieces: highlighted(text.value, segments, extent), mark, title: `Only ${mark} is cognate` }
})
</script>

<template>
  <span v-if="partial?.pieces" :title="partial.title">
    <span
      v-for="(piece, index) in partial.pieces"
      :key="index"
      :class="piece.isCognate ? 'cognate' : 'soft'"
      >{{ piece.text }}</span
    >
  </span>
  <i v-else-if="isMissing" class="soft">{{ text }}</i>
  <template v-else>{{ text }}</template>
  <sup v-if="partial && !partial.pieces" class="plain" :title="partial.title">{{ partial.mark }}</sup>
  <sup v-if="member.doubtful" title="Doubtful member">?</sup>
  <sup v-if="member.form.loan" :title="`A ${loanWording(member.form).join('')}`">loan</sup>
  <sup v-if="member.exception !== null" :title="`Exception: ${member.exception}`">exc.</sup>
  <sup v-if="member.preform" :title="describePreform(member.preform)">pre-form</sup>
  <sup v-if="member.isLeftOut" title="Its source is left out of the analysis">left out</sup>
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
  font-family: var(--font-ipa);
}

sup.generated {
  color: var(--ink-soft);
  font-weight: 400;
}

/* The proto-language's column is bold throughout. */
span.soft {
  font-weight: 400;
}

.cognate {
  font-weight: 700;
}
</style>
