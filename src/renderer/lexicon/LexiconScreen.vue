<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { nextTick, ref, useTemplateRef, watch } from 'vue'
import { useViews } from '../app/views.ts'
import { useWorkspace } from '../app/workspace.ts'
import EntriesView from '../entries/EntriesView.vue'
import { isDialogOpen } from '../workspace/commands.ts'
import { useSetActions } from './actions.ts'
import { setName } from './cells.ts'
import LanguagesDialog from './dialogs/LanguagesDialog.vue'
import ReplaceDialog from './dialogs/ReplaceDialog.vue'
import SetPicker from './dialogs/SetPicker.vue'
import LexiconGrid from './grid/LexiconGrid.vue'
import LexiconToolbar from './LexiconToolbar.vue'
import NoSets from './NoSets.vue'
import SidePanel from './panels/SidePanel.vue'
import { provideLexicon } from './state.ts'
import TranscriptionsDialog from '../transcriptions/TranscriptionsDialog.vue'
import SourcesDialog from '../sources/SourcesDialog.vue'
import { offerCommands } from '../workspace/offers.ts'

const workspace = useWorkspace()
const views = useViews()
const lexicon = provideLexicon()
const { ids, ready, isShown, current, dialog, revealCursor, goTo } = lexicon
const { add, mergeSets } = useSetActions(lexicon)
const toolbar = useTemplateRef('toolbar')
const side = ref(true)

watch(
  () => (isShown() && workspace.screen === 'lexicon' ? workspace.wanted : null),
  (set) => {
    if (set === null) return
    workspace.wanted = null
    void goTo(set)
  },
  { immediate: true },
)

function showSource(source: string, language: number | undefined): void {
  lexicon.showAll()
  Object.assign(lexicon.query, { source, language })
  closeDialog()
}

function closeDialog(): void {
  dialog.value = null
  void revealCursor.trigger({ focus: true })
}

async function switchSides(): Promise<void> {
  if (document.activeElement?.closest('aside')) return void revealCursor.trigger({ focus: true })
  side.value = true
  await nextTick()
  document.querySelector<HTMLElement>('aside [role="tab"][aria-selected="true"]')?.focus()
}

const commands: Record<string, () => unknown> = {
  f: () => toolbar.value?.startSearch(),
  r: () => (dialog.value = 'replace'),
  l: () => (views.isCompact = !views.isCompact),
  Enter: add,
}

useEventListener('keydown', (event) => {
  if (!isShown() || workspace.languageInView || event.defaultPrevented || event.altKey || isDialogOpen())
    return
  const command = event.ctrlKey || event.metaKey ? commands[event.key] : event.key === 'F6' && switchSides
  if (!command) return
  event.preventDefault()
  command()
})

function showPanel(panel: typeof lexicon.panel.value): void {
  side.value = true
  lexicon.panel.value = panel
}

offerCommands(() => ({
  'lexicon.transcriptions': () => (dialog.value = 'transcriptions'),
  'lexicon.sources': () => (dialog.value = 'sources'),
  'lexicon.set': () => showPanel('set'),
  'lexicon.loose': () => showPanel('loose'),
  'lexicon.sounds': () => showPanel('sounds'),
  'lexicon.problems': () => showPanel('problems'),
  'lexicon.history': () => showPanel('history'),
}))
</script>

<template>
  <div class="flex-column">
    <EntriesView v-if="workspace.languageInView" :language="workspace.languageInView" />
    <LexiconToolbar v-else ref="toolbar" v-model:side="side" />
    <div v-if="!workspace.languageInView" class="body">
      <LexiconGrid v-if="ids.length > 0" />
      <div v-else class="empty grow"><NoSets v-if="ready" /></div>
      <SidePanel v-if="side" />
    </div>
    <LanguagesDialog v-if="dialog === 'languages'" @close="closeDialog" />
    <TranscriptionsDialog v-if="dialog === 'transcriptions'" @close="closeDialog" />
    <SourcesDialog v-if="dialog === 'sources'" @show="showSource" @close="closeDialog" />
    <ReplaceDialog v-if="dialog === 'replace'" @close="closeDialog" />
    <SetPicker
      v-if="dialog === 'merge' && current"
      :title="`Merge another set into ${setName(current)}`"
      :except="[current.id]"
      @pick="$event && mergeSets([current.id, $event])"
      @close="dialog = null"
    />
  </div>
</template>

<style scoped>
.body,
.empty {
  display: flex;
  flex: 1;
  min-height: 0;
}
</style>
