<script setup lang="ts">
import { computed } from 'vue'
import type { MemberView } from '../../shared/lexicon/contract.ts'
import type { EditOf } from '../../shared/lexicon/edits.ts'
import { useWorkspace } from '../app/workspace.ts'
import CommitField from '../typing/CommitField.vue'

/** One of the fields of a reflex's own pre-form. */
const { member, field } = defineProps<{ member: MemberView; field: 'text' | 'segments' | 'label' }>()
const workspace = useWorkspace()

const value = computed(() => {
  const { preform } = member
  if (!preform) return ''
  return { text: `*${preform.text}`, segments: preform.segments.join(' '), label: preform.label }[field]
})

function store(typed: string): Promise<unknown> {
  const change: Partial<EditOf<'changePreform'>> =
    field === 'segments' ? { segments: typed.match(/\S+/g) ?? [] } : { [field]: typed }
  return workspace.edit({ ...change, kind: 'changePreform', member: member.id })
}
</script>

<template>
  <CommitField :value :store />
</template>
