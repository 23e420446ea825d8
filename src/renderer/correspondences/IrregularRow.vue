<script setup lang="ts">
import { computed } from 'vue'
import type { IrregularForm } from '../../shared/correspondences/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import RootRemedy from '../morphology/RootRemedy.vue'
import CommitField from '../typing/CommitField.vue'
import { useCorrespondences } from './state.ts'
import { shown } from './wording.ts'
import { describePreform } from '../../core/preforms/preform.ts'

const { form } = defineProps<{ form: IrregularForm; set: string }>()
const workspace = useWorkspace()
const screen = useCorrespondences()
const language = computed(() => screen.nameOf(form.language))

function explain(reason: string): Promise<unknown> {
  return workspace.edit({ kind: 'changeMember', member: form.member, exception: reason.trim() || null })
}
</script>

<template>
  <tr>
    <th scope="row" class="language">
      <slot>{{ language }}</slot>
    </th>
    <td v-for="version in ['expected', 'found'] as const" :key="version" class="ipa">
      <span
        v-for="(cell, index) in form.cells"
        :key="index"
        class="sound"
        :class="cell.expected !== cell.found && (version === 'found' ? 'deviant' : 'missed')"
      >
        {{ shown(cell[version]) }}
      </span>
      <span v-if="form.preform && version === 'expected'" class="tag">{{
        describePreform(form.preform)
      }}</span>
    </td>
    <td><RootRemedy :form :name="`${language} ‘${set}’`" /></td>
    <td>
      <input
        type="checkbox"
        :checked="form.loan"
        :aria-label="`${language} ${set} is a loan`"
        @change="workspace.edit({ kind: 'changeForm', form: form.form, loan: !form.loan })"
      />
    </td>
    <td>
      <CommitField
        class="reason"
        list="reasons"
        :value="form.exception ?? ''"
        :store="explain"
        :aria-label="`Reason for ${language} ${set}`"
      />
    </td>
  </tr>
</template>

<style scoped>
.language {
  text-indent: 12px;
}

.sound {
  display: inline-block;
  min-width: 20px;
  text-align: center;
}

.missed {
  font-weight: 700;
}

td > input.reason {
  width: min(100%, 360px);
  min-height: 24px;
  padding-block: 1px;
  border-color: var(--line);
}
</style>
