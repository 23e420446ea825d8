<script setup lang="ts">
import { CircleAlert, X } from '@lucide/vue'
import { ref, shallowRef } from 'vue'
import { describeAmendment, type Hypothesis } from '../../core/hypotheses/hypothesis.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useRevising } from '../revisions/state.ts'
import CommitField from '../typing/CommitField.vue'
import LawsDialog from './LawsDialog.vue'
import { useHypotheses } from './state.ts'

/** One side of the comparison: the accepted reconstruction, or a hypothesis with what it consists of. */
const { side, hypothesis } = defineProps<{
  side: number
  hypothesis: Hypothesis | null
  problems: readonly (string | null)[]
}>()
const emit = defineEmits<{ adopt: [hypothesis: Hypothesis] }>()
const workspace = useWorkspace()
const hypotheses = useHypotheses()
const revising = useRevising()
const isRenaming = ref(false)
const laws = shallowRef<{ first?: number } | null>(null)

function choose({ target }: Event): void {
  isRenaming.value = false
  hypotheses.chosen[side] = Number((target as HTMLSelectElement).value) || null
}

const renamer = (id: number) => async (name: string) => {
  const result = await workspace.edit({ kind: 'changeHypothesis', hypothesis: id, name })
  if (result) isRenaming.value = false
  return result
}

function remove({ id, amendments }: Hypothesis, at: number): void {
  void workspace.edit({ kind: 'changeHypothesis', hypothesis: id, amendments: amendments.toSpliced(at, 1) })
}
</script>

<template>
  <section class="card flex-column" :aria-label="hypothesis?.name ?? 'The accepted reconstruction'">
    <div class="flex-row">
      <CommitField
        v-if="hypothesis && isRenaming"
        :key="hypothesis.id"
        class="grow"
        aria-label="Name of the hypothesis"
        maxlength="200"
        :value="hypothesis.name"
        :store="renamer(hypothesis.id)"
        @vue:mounted="$event.el?.select()"
        @keydown.esc="isRenaming = false"
        @keydown.enter="isRenaming = false"
      />
      <select
        v-else
        class="grow"
        :value="hypothesis?.id ?? 0"
        :aria-label="side === 0 ? 'Compare' : 'Compare with'"
        @change="choose"
      >
        <option :value="0">The accepted reconstruction</option>
        <option v-for="{ id, name } in hypotheses.all" :key="id" :value="id">{{ name }}</option>
      </select>
      <button
        v-if="hypothesis"
        class="primary"
        :disabled="hypothesis.amendments.length === 0"
        @click="emit('adopt', hypothesis)"
      >
        Adopt…
      </button>
    </div>
    <p v-if="!hypothesis" class="soft">The protoforms and laws that the lexicon and the dictionary show.</p>
    <template v-else>
      <ol v-if="hypothesis.amendments.length > 0">
        <li v-for="(amendment, at) in hypothesis.amendments" :key="at">
          <div class="flex-row">
            <button
              v-if="amendment.kind === 'laws' && !problems[at]"
              class="link"
              @click="laws = { first: amendment.language }"
            >
              {{ describeAmendment(amendment, workspace.nameOf) }}
            </button>
            <span v-else class="ipa">{{ describeAmendment(amendment, workspace.nameOf) }}</span>
            <button
              class="quiet remove"
              title="Remove"
              :aria-label="`Remove: ${describeAmendment(amendment, workspace.nameOf)}`"
              @click="remove(hypothesis, at)"
            >
              <X />
            </button>
          </div>
          <p v-if="problems[at]" class="notice warn" role="alert">
            <CircleAlert />Passed over. {{ problems[at] }}
          </p>
        </li>
      </ol>
      <p v-else class="soft">So far it is the accepted reconstruction. Revise a sound, or try other laws.</p>
      <div class="flex-row actions">
        <button @click="revising.openFor('', hypothesis.id)">Revise a sound…</button>
        <button @click="laws = {}">Sound laws…</button>
        <button class="quiet" @click="isRenaming = true">Rename</button>
        <button
          class="quiet"
          @click="workspace.edit({ kind: 'removeHypothesis', hypothesis: hypothesis.id })"
        >
          Delete
        </button>
      </div>
      <LawsDialog v-if="laws" :hypothesis :first="laws.first" @close="laws = null" />
    </template>
  </section>
</template>

<style scoped>
.card {
  gap: 6px;
  min-width: 0;
  padding: 10px 14px;
}

select {
  font-weight: 600;
}

ol {
  padding-left: 20px;
}

li .ipa {
  font-size: 15px;
}

.remove {
  min-height: 22px;
  margin-left: auto;
  padding-block: 0;
}

.actions {
  flex-wrap: wrap;
  gap: 6px;
  margin-top: auto;
}
</style>
