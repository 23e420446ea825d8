<script setup lang="ts">
import { computed, useId } from 'vue'
import type { LoanDetail } from '../../core/loans/details.ts'
import type { FormView } from '../../shared/lexicon/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import CommitField from '../typing/CommitField.vue'

/** One detail of a loan. It offers the donors and strata in use, so that they are spelled alike. */
defineOptions({ inheritAttrs: false })
const { form, detail } = defineProps<{ form: FormView; detail: LoanDetail }>()
const workspace = useWorkspace()
const list = useId()
const terms = detail === 'sourceForm' ? undefined : useAnswer(() => ask('loans.terms'))
const options = computed(() => {
  if (detail !== 'donor') return terms?.value?.strata ?? []
  const others = workspace.project?.languages.filter(({ id }) => id !== form.language) ?? []
  return new Set([...(terms?.value?.donors ?? []), ...others.map(({ name }) => name)])
})
</script>

<template>
  <CommitField
    v-bind="$attrs"
    :list
    :value="form[detail] ?? ''"
    :store="(text) => workspace.edit({ kind: 'changeForm', form: form.id, [detail]: text })"
  />
  <datalist :id="list"><option v-for="option in options" :key="option" :value="option" /></datalist>
</template>
