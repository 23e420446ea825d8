<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import EmptyState from '../components/EmptyState.vue'
import DeviationRows from './DeviationRows.vue'
import IrregularRow from './IrregularRow.vue'
import { useCorrespondences } from './state.ts'
import { protoform, regularityText } from './wording.ts'

const workspace = useWorkspace()
const screen = useCorrespondences()
const pageSize = 30
const reasons = ['analogy', 'sporadic change', 'error in the source', 'unexplained']

const show = ref<'unexplained' | 'explained' | 'sets'>('unexplained')
const language = ref<number>()
const limit = ref(pageSize)
const grouping = ref<'deviation' | 'set'>('deviation')
const isBySet = computed(() => show.value === 'sets' || grouping.value === 'set')
const opened = ref<Record<string, number>>({})
watch([show, language, grouping], () => {
  limit.value = pageSize
  opened.value = {}
})
const list = useAnswer(
  async ({ bySet, show, opened, ...query }) => {
    if (bySet) {
      const { total, forms, sets } = await ask('correspondences.irregular', { show, ...query })
      return { total, forms, setCount: total, sets, groups: [] }
    }
    const { sets, ...found } = await ask('correspondences.deviations', {
      explained: show === 'explained',
      opened,
      ...query,
    })
    return { ...found, setCount: sets, sets: [] }
  },
  {
    argument: () => ({
      bySet: isBySet.value,
      show: show.value,
      language: language.value,
      limit: limit.value,
      opened: { ...opened.value },
    }),
  },
)
</script>

<template>
  <div class="flex-column">
    <div class="toolbar">
      <select v-model="show" aria-label="Forms to show">
        <option value="unexplained">Without a reason</option>
        <option value="explained">With a reason</option>
        <option value="sets">All sets, by regularity</option>
      </select>
      <select v-if="show !== 'sets'" v-model="grouping" aria-label="Grouping">
        <option value="deviation">By deviation</option>
        <option value="set">By set</option>
      </select>
      <select v-model="language" aria-label="Language">
        <option :value="undefined">All languages</option>
        <option v-for="{ id, name } in workspace.daughters" :key="id" :value="id">{{ name }}</option>
      </select>
      <span v-if="list" role="status">
        {{ counted(list.forms, 'irregular form') }} in {{ counted(list.setCount, 'set') }}
      </span>
      <span class="soft grow hint"
        >A form with a reason stays in its set, but no longer counts as evidence.</span
      >
    </div>
    <p v-if="!list" class="soft waiting" role="status">Comparing the forms…</p>
    <EmptyState v-else-if="list.total === 0" title="No such forms">
      {{
        show === 'explained'
          ? 'Give an irregular form a reason, or mark it as a loan, and it moves here.'
          : 'A form is listed here when it differs from what its patterns or its protoform lead one to expect.'
      }}
      <template #actions><button @click="screen.tab = 'patterns'">Go to the patterns</button></template>
    </EmptyState>
    <div v-else class="scroller">
      <table class="matrix" aria-label="Irregular forms">
        <thead>
          <tr>
            <th>{{ isBySet ? 'Set and language' : 'Deviation and set' }}</th>
            <th>Expected</th>
            <th>Found</th>
            <th>Cognate part</th>
            <th>Loan</th>
            <th class="rest">Reason</th>
          </tr>
        </thead>
        <DeviationRows
          v-for="group in list.groups"
          :key="group.key"
          :group
          @more="opened[group.key] = group.forms.length + 50"
        />
        <tbody v-for="set in list.sets" :key="set.set">
          <tr class="set">
            <th colspan="6" scope="rowgroup">
              <button class="link" @click="workspace.show('lexicon', set.set)">{{ set.name }}</button>
              <span v-if="set.protoform" class="ipa">{{ protoform(set.protoform) }}</span>
              <span v-if="set.protoform && !set.accepted" class="tag">draft</span>
              <span
                title="The share of its sounds that are as the correspondences expect, and as another set has them too"
              >
                {{ regularityText(set.regularity) }} regular
              </span>
              <span v-if="set.unparalleled > 0" class="soft"
                >{{ counted(set.unparalleled, 'sound') }} without a parallel</span
              >
              <button class="link" :aria-label="`Align ${set.name}`" @click="screen.aligning = set">
                Align
              </button>
            </th>
          </tr>
          <IrregularRow v-for="form in set.forms" :key="form.member" :form :set="set.name" />
        </tbody>
      </table>
      <p v-if="list.total > list.sets.length + list.groups.length" class="end">
        <button @click="limit += pageSize">Show more {{ isBySet ? 'sets' : 'deviations' }}</button>
      </p>
    </div>
    <datalist id="reasons"><option v-for="reason in reasons" :key="reason" :value="reason" /></datalist>
  </div>
</template>

<style scoped>
.hint {
  text-align: right;
}

.waiting {
  margin: auto;
}

.scroller {
  flex: 1;
  overflow: auto;
}

.matrix :deep(:is(th, td)) {
  padding-inline: 12px;
  text-align: left;
}

.rest {
  width: 100%;
}

.matrix :deep(.set th) {
  background: var(--panel);
  line-height: 26px;
}

.matrix :deep(.set th > *) {
  margin-right: 12px;
}

.matrix :deep(.set th > :first-child) {
  font-weight: 600;
}

.end {
  padding: 12px;
}
</style>
