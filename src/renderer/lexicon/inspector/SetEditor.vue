<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { isStanding } from '../../../core/lexicon/dataset.ts'
import { starred } from '../../../core/phonology/segments.ts'
import type { MemberView, SetView } from '../../../shared/lexicon/contract.ts'
import AlignmentDialog from '../../alignment/AlignmentDialog.vue'
import { useAnswer } from '../../app/answers.ts'
import { ask } from '../../app/api.ts'
import { useWorkspace } from '../../app/workspace.ts'
import CopySet from '../../book/CopySet.vue'
import SetReach from '../../family/SetReach.vue'
import { useFinding } from '../../finds/state.ts'
import NoteByline from '../../merging/NoteByline.vue'
import { writeProtoform } from '../../profiles/writing.ts'
import CommitField from '../../typing/CommitField.vue'
import { holdTyping } from '../../typing/type-ahead.ts'
import { useUnappliedText } from '../../typing/unapplied.ts'
import { useSetActions } from '../actions.ts'
import SetPicker from '../dialogs/SetPicker.vue'
import LanguageSelect from '../LanguageSelect.vue'
import { useLexicon } from '../state.ts'
import KeptColumns from './KeptColumns.vue'
import MemberEditor from './MemberEditor.vue'
import MemberRow from './MemberRow.vue'

const { set } = defineProps<{ set: SetView }>()
const workspace = useWorkspace()
const lexicon = useLexicon()
const finding = useFinding()
const { columns, cursor, dialog, goTo } = lexicon
const { merge, remove } = useSetActions(lexicon)
const details = useAnswer((id) => ask('lexicon.details', id), { argument: () => set.id })

function membersOf(language?: number): { member: MemberView; rank?: 'preferred' | 'rival' }[] {
  const members = set.members.filter(({ form }) => form.language === language)
  return members.map((member, index) => {
    if (members.filter(isStanding).length === 1 || !isStanding(member)) return { member }
    return { member, rank: index === 0 ? 'preferred' : 'rival' }
  })
}
const others = computed(() => workspace.others.flatMap(({ id }) => membersOf(id)))
const sections = computed(() => [
  { heading: 'Protoform', protoform: true, rows: membersOf(workspace.target?.id) },
  { heading: 'Reflexes', protoform: false, rows: workspace.daughters.flatMap(({ id }) => membersOf(id)) },
  ...(others.value.length > 0
    ? [{ heading: 'Not witnesses of this node', protoform: false, rows: others.value }]
    : []),
])
const hasProtoform = computed(() => sections.value[0]?.rows.some(({ member }) => isStanding(member)))

const opened = ref<number | null>(null)
const ticked = ref<number[]>([])
const members = computed(() => ticked.value.filter((id) => set.members.some((member) => member.id === id)))
const moving = ref(false)
const aligning = ref(false)

function splitOff(): Promise<void> {
  return holdTyping(async () => {
    const result = await workspace.edit({ kind: 'splitSet', set: set.id, members: members.value })
    return result?.created !== undefined && goTo(result.created)
  })
}

const addedLanguage = ref(workspace.project?.languages[0]?.id)
const addedText = useUnappliedText('forms', set.id)
watch(
  () => columns.value[cursor.value.column]?.key,
  (key) => typeof key === 'number' && (addedLanguage.value = key),
  { immediate: true },
)

async function addForm(): Promise<void> {
  const [language, text] = [addedLanguage.value, addedText.value]
  if (!language) return
  // The next form may be typed before this one is stored.
  addedText.value = ''
  if (!(await workspace.edit({ kind: 'addForm', set: set.id, language, text }))) addedText.value ||= text
}

function storeNote(text: string): Promise<unknown> {
  return workspace.edit({ kind: 'setCells', cells: [{ set: set.id, column: 'note', text }] })
}

function storeCommentary(text: string): Promise<unknown> {
  return workspace.edit({ kind: 'changeCommentary', set: set.id, text })
}
</script>

<template>
  <header class="flex-row tight">
    <h2 class="grow">
      <span class="soft code">{{ set.code }}</span> {{ set.gloss === '' ? '' : `‘${set.gloss}’` }}
    </h2>
    <span v-if="set.deferred" class="tag">deferred</span>
    <span v-if="set.part" class="tag" title="Its part in the split of the data">{{ set.part }}</span>
    <button data-command="lexicon.align" @click="aligning = true">Align…</button>
    <button data-command="lexicon.review" @click="workspace.show('review', set.id)">Review</button>
  </header>
  <div class="list">
    <SetReach :set class="remark reach" />
    <section v-for="{ heading, protoform, rows } in sections" :key="heading" :aria-label="heading">
      <h3 class="group">{{ heading }}</h3>
      <template v-for="{ member, rank } in rows" :key="member.id">
        <MemberRow
          v-model:ticked="ticked"
          :member
          :protoform
          :rank
          :open="opened === member.id"
          @update:open="opened = $event ? member.id : null"
        />
        <MemberEditor
          v-if="opened === member.id"
          :member
          :set="set.id"
          :details="details?.members[member.id]"
        />
      </template>
      <template v-if="protoform && !hasProtoform">
        <p v-if="!workspace.target && workspace.family.hasTree" class="soft remark">
          Choose a node to reconstruct.
        </p>
        <p v-else-if="!workspace.target" class="soft remark">
          <button class="link" @click="dialog = 'languages'">Choose a proto-language</button> to reconstruct.
        </p>
        <p v-else-if="set.proposal" class="soft remark">
          The model proposes <span class="ipa">{{ starred(writeProtoform(set.proposal.segments)) }}</span>{{
            set.proposal.stale ? ', but the reflexes have changed since.' : '. You have not reviewed it.'
          }}
        </p>
        <p v-else class="soft remark">None yet. Type one, or choose one in Review.</p>
      </template>
      <p v-else-if="rows.length === 0" class="soft remark">None yet. Type them into the set’s row.</p>
      <p v-if="heading === 'Reflexes'" class="remark">
        <button data-command="lexicon.reflexes" class="link" @click="finding.search({ set: set.id })">
          Find reflexes
        </button>
      </p>
    </section>
    <form v-if="addedLanguage" class="adding" @submit.prevent="addForm">
      <LanguageSelect v-model="addedLanguage" aria-label="Language of the new form" />
      <input
        v-model="addedText"
        class="ipa grow"
        aria-label="New form"
        placeholder="Another form"
        spellcheck="false"
      />
      <button :disabled="addedText.trim() === ''">Add</button>
    </form>
    <div class="group flex-row">
      <h3>Note</h3>
      <NoteByline class="grow" :by="details?.noteBy" />
    </div>
    <div class="notes stack">
      <CommitField multiline aria-label="Note on the set" :value="set.note" :store="storeNote" />
    </div>
    <h3 class="group">Commentary for print</h3>
    <div class="notes stack">
      <CommitField
        multiline
        aria-label="Commentary for print"
        placeholder="What the dictionary says of this set"
        :value="set.commentary ?? ''"
        :store="storeCommentary"
      />
      <KeptColumns :extra="details?.extra" />
    </div>
  </div>
  <footer v-if="members.length > 0">
    <button
      data-command="lexicon.split"
      :disabled="members.length === set.members.length"
      title="Into a new set"
      @click="splitOff"
    >
      Split off
    </button>
    <button data-command="lexicon.move" @click="moving = true">Move to…</button>
    <button
      data-command="lexicon.takeOut"
      title="The forms wait under Unassigned"
      @click="workspace.edit({ kind: 'moveMembers', members, to: null })"
    >
      Take out of set
    </button>
  </footer>
  <footer v-else>
    <p v-if="set.members.length > 0" class="soft">Open a form to annotate it. Tick forms to move them.</p>
    <CopySet data-command="lexicon.copySet" :set="set.id" />
    <button @click="merge">Merge with…</button>
    <button @click="remove">Delete set</button>
  </footer>
  <AlignmentDialog v-if="aligning" :set @close="aligning = false" />
  <SetPicker
    v-if="moving"
    title="Move forms to another set"
    :except="[set.id]"
    @pick="workspace.edit({ kind: 'moveMembers', members, to: $event })"
    @close="moving = false"
  />
</template>

<style scoped src="../panels/panel.css" />
<style scoped>
header {
  padding: 8px 12px;
  border-bottom: 1px solid var(--line);
}

h2 {
  min-width: 0;
  max-height: 4em;
  overflow: hidden;
  font: 700 17px/1.3 var(--font-ipa);
  overflow-wrap: anywhere;
}

.code {
  margin-right: 4px;
  font: 12px var(--font-ui);
}

.remark {
  padding: 2px 12px;
}

.reach {
  padding-top: 8px;
}

.adding {
  display: flex;
  gap: 4px;
  padding: 8px 12px 0;
}

.adding select {
  width: 116px;
}

.adding input {
  height: 28px;
}

h3:not(.group) {
  font-size: inherit;
}

.notes {
  grid-template-columns: minmax(0, 1fr);
  padding: 2px 12px;
}

.notes textarea {
  min-height: 48px;
  font: 14px/1.4 var(--font-ipa);
}
</style>
