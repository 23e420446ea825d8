<script setup lang="ts">
import { computed, onMounted, onUnmounted, watch, watchEffect } from 'vue'
import { listen } from './app/api.ts'
import { useMessages } from './app/messages.ts'
import { type Dialog, useWorkspace } from './app/workspace.ts'
import BackupsDialog from './backups/BackupsDialog.vue'
import ReadOnlyNotice from './backups/ReadOnlyNotice.vue'
import BibliographyDialog from './bibliography/BibliographyDialog.vue'
import CopyDialog from './sharing/CopyDialog.vue'
import ExportDialog from './export/ExportDialog.vue'
import ImportDialog from './import/ImportDialog.vue'
import type { SourceKind } from './import/useImport.ts'
import DisagreementsDialog from './merging/DisagreementsDialog.vue'
import MergeDialog from './merging/MergeDialog.vue'
import NameDialog from './merging/NameDialog.vue'
import { opensOnOverview } from './overview/preference.ts'
import PredictDialog from './prediction/PredictDialog.vue'
import ProfileDialog from './profiles/ProfileDialog.vue'
import AboutDialog from './workspace/AboutDialog.vue'
import CommandPalette from './workspace/CommandPalette.vue'
import { useCommands } from './workspace/commands.ts'
import DropHint from './workspace/DropHint.vue'
import ErrorBanner from './workspace/ErrorBanner.vue'
import KeysDialog from './workspace/KeysDialog.vue'
import ProjectWindow from './workspace/ProjectWindow.vue'
import StatusBar from './workspace/StatusBar.vue'
import WelcomeScreen from './welcome/WelcomeScreen.vue'

const workspace = useWorkspace()
const messages = useMessages()

const importSources: Partial<Record<Dialog, SourceKind>> = {
  import: 'file',
  importFolder: 'folder',
  importPasted: 'paste',
  importOffered: 'offered',
}
const importFrom = computed(() => workspace.dialog && importSources[workspace.dialog])

onMounted(workspace.connect)
onUnmounted(listen('command', useCommands().fromMenu))

watchEffect(() => (document.title = workspace.project ? `${workspace.project.name} – Urform` : 'Urform'))
watch(
  () => workspace.project?.path,
  (_path, previous) => {
    workspace.screen = opensOnOverview() ? 'overview' : workspace.firstScreen
    workspace.wanted = null
    if (previous || messages.current?.kind === 'error') messages.dismiss()
  },
)
watch(
  () => workspace.state?.openingError,
  (reason) => reason && messages.fail(reason),
  { flush: 'post' },
)
</script>

<template>
  <div class="app flex-column">
    <ProjectWindow v-if="workspace.project" :key="workspace.project.path" :project="workspace.project" />
    <WelcomeScreen v-else-if="workspace.state" :recent="workspace.state.recent" />
    <ReadOnlyNotice />
    <ErrorBanner />
    <StatusBar v-if="workspace.project" :project="workspace.project" />

    <DropHint />
    <AboutDialog v-if="workspace.dialog === 'about'" @close="workspace.dialog = null" />
    <CommandPalette v-if="workspace.dialog === 'palette'" @close="workspace.dialog = null" />
    <KeysDialog v-if="workspace.dialog === 'keys'" @close="workspace.dialog = null" />
    <ProfileDialog v-if="workspace.dialog === 'profiles'" @close="workspace.dialog = null" />
    <ImportDialog v-if="importFrom" :from="importFrom" @close="workspace.dialog = null" />
    <BackupsDialog
      v-if="workspace.dialog === 'backups' || workspace.dialog === 'recovery'"
      :subject="workspace.dialog === 'backups' ? 'open' : 'damaged'"
      @close="workspace.dialog = null"
    />
    <BibliographyDialog
      v-if="workspace.dialog?.startsWith('bibliography') && workspace.project"
      :is-offered="workspace.dialog === 'bibliographyOffered'"
      @close="workspace.dialog = null"
    />
    <CopyDialog v-if="workspace.dialog === 'copy' && workspace.project" @close="workspace.dialog = null" />
    <PredictDialog
      v-if="workspace.dialog === 'predict' && workspace.project"
      @close="workspace.dialog = null"
    />
    <NameDialog v-if="workspace.dialog === 'author'" @close="workspace.dialog = null" />
    <MergeDialog
      v-if="workspace.dialog?.startsWith('merge') && workspace.project"
      :from="workspace.dialog === 'merge' ? 'file' : 'offered'"
      @close="workspace.dialog = null"
    />
    <DisagreementsDialog
      v-if="workspace.dialog === 'disagreements' && workspace.project"
      @close="workspace.dialog = null"
    />
    <ExportDialog
      v-if="workspace.dialog === 'export' && workspace.project"
      :project="workspace.project"
      @close="workspace.dialog = null"
    />
  </div>
</template>

<style scoped>
.app {
  height: 100%;
}
</style>
