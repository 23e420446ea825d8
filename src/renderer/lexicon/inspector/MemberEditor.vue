<script setup lang="ts">
import { computed, ref, useId } from 'vue'
import { protoformStatuses, type ProtoformStatus } from '../../../core/lexicon/dataset.ts'
import { isPartial, spansOf, spellPart } from '../../../core/lexicon/extent.ts'
import type { EditOf } from '../../../shared/lexicon/edits.ts'
import type { MemberDetails, MemberView } from '../../../shared/lexicon/contract.ts'
import { useWorkspace } from '../../app/workspace.ts'
import LoanField from '../../loans/LoanField.vue'
import NoteByline from '../../merging/NoteByline.vue'
import SourceField from '../../bibliography/SourceField.vue'
import CommitField from '../../typing/CommitField.vue'
import { setName } from '../cells.ts'
import SetPicker from '../dialogs/SetPicker.vue'
import SpanPicker from '../SpanPicker.vue'
import { useLexicon } from '../state.ts'
import { transcriptMarks } from '../../transcriptions/wording.ts'
import KeptColumns from './KeptColumns.vue'
import PreformField from '../../preforms/PreformField.vue'

const reasons = ['analogy', 'sporadic change', 'contamination', 'dialect form', 'source error', 'unexplained']
const judgements = {
  imported: 'Imported as a member of this set',
  typed: 'Put in this set by hand',
  suggested: 'Accepted into this set from a suggestion',
  bulk: 'Accepted into this set with many other suggestions',
}

const { member } = defineProps<{ member: MemberView; set: number; details: MemberDetails | undefined }>()
const workspace = useWorkspace()
const { goTo } = useLexicon()
const reasonList = useId()
const linking = ref(false)

const form = computed(() => member.form)
const isProtoform = computed(() => form.value.language === workspace.target?.id)
const isReflex = computed(() => form.value.language in (workspace.project?.node.parents ?? {}))
const spans = computed(() => spansOf(form.value.segments, member))
const origin = computed(
  () =>
    ({
      imported: 'Imported',
      typed: 'Typed here',
      model: `Proposed by ${form.value.originDetail || 'a model'}`,
      pattern: 'Drafted from correspondences',
    })[form.value.origin],
)

function changeForm(change: Omit<EditOf<'changeForm'>, 'kind' | 'form'>): Promise<unknown> {
  return workspace.edit({ kind: 'changeForm', form: form.value.id, ...change })
}

function changeMember(change: Omit<EditOf<'changeMember'>, 'kind' | 'member'>): Promise<unknown> {
  return workspace.edit({ kind: 'changeMember', member: member.id, ...change })
}

function ticked(event: Event): boolean {
  return (event.target as HTMLInputElement).checked
}

function chosen(event: Event): string {
  return (event.target as HTMLSelectElement).value
}
</script>

<template>
  <div class="editor">
    <label>
      Form
      <CommitField class="ipa" :value="form.text" :store="(text) => changeForm({ text })" />
    </label>
    <label title="Spaces separate segments, and + separates morphemes">
      Segments
      <CommitField
        class="ipa"
        :value="form.segments.join(' ')"
        :store="(text) => changeForm({ segments: text.match(/\S+/g) ?? [] })"
      />
    </label>
    <p v-if="form.transcript !== 'own'" class="soft transcript">
      {{ transcriptMarks[form.transcript]?.meaning }}
      <button class="link" title="Keep it as your own" @click="changeForm({ segments: form.segments })">
        {{ form.transcript === 'missing' ? 'Take it as it is' : 'Confirm' }}
      </button>
    </p>
    <p v-for="{ transcription, text } in details?.written" :key="transcription" class="written">
      <span class="soft">{{ transcription }}</span>
      <span class="ipa">{{ text }}</span>
    </p>
    <label
      v-if="details?.alignment"
      title="Its segments with a hyphen for each gap. Empty it to drop the alignment."
    >
      Alignment
      <CommitField
        class="ipa"
        :value="details.alignment.join(' ')"
        :store="(text) => changeMember({ alignment: text.match(/\S+/g) })"
      />
    </label>
    <div v-if="form.segments.length > 1 || isPartial(member)" class="part">
      Cognate part
      <SpanPicker class="ipa" :segments="form.segments" :spans @change="changeMember({ spans: $event })" />
      <button
        v-if="spans"
        class="link"
        title="The whole form is cognate"
        @click="changeMember({ spans: null })"
      >
        All
      </button>
    </div>
    <p v-if="spans?.length === 0 && form.segments.length > 0" class="soft transcript">
      The part that was cognate is gone. Choose it again.
    </p>
    <label
      v-if="member.preform || isReflex"
      title="What this reflex continues, such as another ablaut grade or stem"
    >
      Pre-form
      <PreformField :member field="text" class="ipa" placeholder="If it is not the protoform" />
    </label>
    <template v-if="member.preform">
      <label>Its segments <PreformField :member field="segments" class="ipa" /></label>
      <label>Its label <PreformField :member field="label" placeholder="Such as o-grade" /></label>
      <p v-if="member.preform.place !== 'here'" class="soft transcript">
        A form of {{ member.preform.language || 'the project’s own proto-language' }}
      </p>
    </template>
    <label v-if="isProtoform || member.status !== 'accepted'">
      Status
      <select :value="member.status" @change="changeMember({ status: chosen($event) as ProtoformStatus })">
        <option v-for="status in protoformStatuses" :key="status">{{ status }}</option>
      </select>
    </label>
    <label>
      Gloss
      <CommitField
        :value="form.gloss"
        placeholder="If it differs from the set’s"
        :store="(gloss) => changeForm({ gloss })"
      />
    </label>
    <label title="The meaning that a wordlist has the form under, if that is not its gloss">
      Concept
      <CommitField
        :value="form.concept"
        :placeholder="form.gloss"
        :store="(concept) => changeForm({ concept })"
      />
    </label>
    <SourceField label="Source" :value="form.source" :store="(source) => changeForm({ source })" />
    <p v-if="member.isLeftOut" class="soft transcript">This source is left out of the analysis.</p>
    <SourceField
      label="Judged by"
      title="The source of the judgement that the form belongs to this set"
      :value="member.source"
      :store="(source) => changeMember({ source })"
    />
    <p v-if="member.origin" class="soft transcript">{{ judgements[member.origin] }}</p>
    <label>
      Note
      <CommitField multiline :value="form.note" :store="(note) => changeForm({ note })" />
    </label>
    <NoteByline :by="details?.noteBy" />
    <div class="flags">
      <label
        ><input
          type="checkbox"
          :checked="member.doubtful"
          @change="changeMember({ doubtful: ticked($event) })"
        />Doubtful</label
      >
      <label
        ><input
          type="checkbox"
          :checked="form.loan"
          @change="changeForm({ loan: ticked($event) })"
        />Loan</label
      >
      <label>
        <input
          type="checkbox"
          :checked="member.exception !== null"
          @change="changeMember({ exception: ticked($event) ? 'unexplained' : null })"
        />Exception
      </label>
    </div>
    <template v-if="form.loan">
      <label title="A language of the project, or any other">Donor <LoanField :form detail="donor" /></label>
      <label>Source form <LoanField :form detail="sourceForm" class="ipa" /></label>
      <label title="The layer of borrowing, such as early or colonial"
        >Stratum <LoanField :form detail="stratum"
      /></label>
    </template>
    <label v-if="member.exception !== null">
      Reason
      <CommitField
        :list="reasonList"
        :value="member.exception"
        :store="(exception) => changeMember({ exception })"
      />
      <datalist :id="reasonList"><option v-for="reason in reasons" :key="reason" :value="reason" /></datalist>
    </label>
    <p v-for="other in details?.elsewhere" :key="`${other.id} ${other.morpheme ?? other.spans}`" class="soft">
      <template v-if="!isPartial(other)">Also in </template>
      <template v-else
        ><span class="ipa">{{ spellPart(form.segments, other) }}</span> is in
      </template>
      <button class="link" @click="goTo(other.id, form.language)">{{ setName(other) }}</button>
    </p>
    <p v-for="other in details?.refused" :key="other.form" class="soft">
      Not cognate with {{ workspace.nameOf(other.language) }} <span class="ipa">{{ other.text }}</span>{{
        ' '
      }}
      <button
        class="link"
        @click="workspace.edit({ kind: 'refusePairs', pairs: [[form.id, other.form]], refused: false })"
      >
        Take back
      </button>
    </p>
    <KeptColumns :extra="details?.extra" />
    <p class="actions">
      <span class="soft grow">{{ origin }}</span>
      <button class="link" title="As for the other half of a compound" @click="linking = true">
        Add to another set…
      </button>
      <button class="link" @click="workspace.edit({ kind: 'removeForms', forms: [form.id] })">Delete</button>
    </p>
    <SetPicker
      v-if="linking"
      :title="`Add ${form.text} to another set`"
      :except="[set]"
      offer-new
      @pick="workspace.edit({ kind: 'addMembers', forms: [form.id], set: $event })"
      @close="linking = false"
    />
  </div>
</template>

<style scoped>
.editor {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
  padding: 6px 12px 8px;
  border-block: 1px solid var(--line);
  background: var(--paper);
}

.editor > label,
.part,
.written {
  display: grid;
  grid-template-columns: 84px minmax(0, 1fr);
  align-items: center;
  color: var(--ink-soft);
  font-size: 12px;
}

.editor > label > :deep(*) {
  padding-block: 1px;
  color: var(--ink);
  font-family: var(--font-ipa);
}

.editor > label > :deep(:not(.ipa)) {
  font-size: 14px;
}

.part {
  grid-template-columns: 84px minmax(0, 1fr) auto;
}

.part .ipa {
  padding-left: 5px;
}

.written .ipa {
  padding-left: 9px;
  color: var(--ink);
}

.transcript {
  padding-left: 84px;
  font-size: 12px;
}

.flags,
.flags label,
.actions {
  display: flex;
  align-items: center;
  gap: 10px;
  font-size: 12px;
}

.flags {
  padding: 2px 0 2px 80px;
}

.flags label {
  gap: 1px;
}

.actions {
  margin-top: 2px;
}
</style>
