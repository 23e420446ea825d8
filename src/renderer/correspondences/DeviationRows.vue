<script setup lang="ts">
import { computed } from 'vue'
import { counted } from '../../core/counted.ts'
import type { DeviationGroup } from '../../shared/correspondences/contract.ts'
import { useWorkspace } from '../app/workspace.ts'
import IrregularRow from './IrregularRow.vue'
import { useCorrespondences } from './state.ts'
import { shown } from './wording.ts'

const { group } = defineProps<{ group: DeviationGroup }>()
defineEmits<{ more: [] }>()
const workspace = useWorkspace()
const screen = useCorrespondences()
const agreeing = computed(() => {
  const names = group.deviation?.agreeing.map(workspace.nameOf) ?? []
  return new Intl.ListFormat('en').format(
    names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} others`] : names,
  )
})
</script>

<template>
  <tbody>
    <tr class="set">
      <th colspan="6" scope="rowgroup">
        <span v-if="group.deviation">
          {{ workspace.nameOf(group.deviation.language) }} has
          <span class="ipa">{{ shown(group.deviation.found) }}</span> for
          <span class="ipa">{{ shown(group.deviation.expected) }}</span>
        </span>
        <span v-else>Other deviations</span>
        <span>{{ counted(group.total, 'form') }}</span>
        <span v-if="agreeing" class="soft">as in {{ agreeing }}</span>
        <button v-if="group.total > group.forms.length" class="link" @click="$emit('more')">Show more</button>
      </th>
    </tr>
    <IrregularRow v-for="form in group.forms" :key="form.member" :form :set="form.name">
      <span class="flex-row place">
        <span v-if="!group.deviation">{{ workspace.nameOf(form.language) }}</span>
        <button class="link truncate" :title="form.name" @click="workspace.show('lexicon', form.set)">
          {{ form.name }}
        </button>
        <span class="grow" />
        <button class="link" :aria-label="`Align ${form.name}`" @click="screen.aligning = form">Align</button>
      </span>
    </IrregularRow>
  </tbody>
</template>

<style scoped>
.place {
  width: 280px;
  padding-left: 12px;
  text-indent: 0;
}

.truncate {
  display: block;
  flex-shrink: 1;
  min-width: 0;
}
</style>
