<script setup lang="ts">
import { BookOpen, ClipboardPaste, FileInput, FilePlus, FolderOpen, Group } from '@lucide/vue'
import { ref } from 'vue'
import type { RecentProject } from '../../shared/workspace/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useCommands } from '../workspace/commands.ts'
import WelcomeChoice from './WelcomeChoice.vue'

defineProps<{ recent: RecentProject[] }>()
const messages = useMessages()
const { run } = useCommands()
const opening = ref(false)

async function open(request: () => Promise<boolean>): Promise<void> {
  if (opening.value) return
  opening.value = true
  await messages.attempt(request)
  opening.value = false
}
</script>

<template>
  <main :aria-busy="opening">
    <div class="welcome">
      <header>
        <h1><span aria-hidden="true">*</span>Urform</h1>
        <p>
          Bring your wordlists or cognate sets. Urform finds cognates, learns the family, proposes protoforms,
          and shows how well each one derives every reflex. The decisions stay yours, and your data stays on
          this computer.
          <button class="link" @click="run('tutorial')">Read the tutorial</button>
        </p>
      </header>

      <section aria-labelledby="start">
        <h2 id="start">Start</h2>
        <WelcomeChoice label="Import a table" :icon="FileInput" @click="run('import')">
          A spreadsheet, a LingPy or EDICTOR wordlist, or a CLDF dataset.
        </WelcomeChoice>
        <WelcomeChoice label="Start from copied cells" :icon="ClipboardPaste" @click="run('importPasted')">
          Copy them in your spreadsheet first, with their header.
        </WelcomeChoice>
        <WelcomeChoice
          label="Try a bare wordlist"
          :icon="Group"
          @click="open(() => ask('project.openSampleWordlist'))"
        >
          Five Romance languages, to take all the way to a book. Model-written.
        </WelcomeChoice>
        <WelcomeChoice
          label="Open the sample"
          :icon="BookOpen"
          @click="open(() => ask('project.openSample'))"
        >
          The same with its sets and Latin. Model-written, for illustration only.
        </WelcomeChoice>
        <WelcomeChoice label="New project" :icon="FilePlus" @click="run('new')">
          An empty lexicon to type into.
        </WelcomeChoice>
        <WelcomeChoice label="Open a project" :icon="FolderOpen" @click="run('open')">
          A .urform file of yours or a colleague’s.
        </WelcomeChoice>
      </section>

      <section aria-labelledby="recent">
        <h2 id="recent">Recent projects</h2>
        <WelcomeChoice
          v-for="{ name, path } in recent"
          :key="path"
          :label="name"
          :title="path"
          @click="open(() => ask('project.openRecent', path))"
        >
          <span class="path">{{ path }}</span>
        </WelcomeChoice>
        <p v-if="recent.length === 0" class="soft">
          None yet. A project is one file, and every change is saved to it as you make it.
        </p>
      </section>
    </div>
  </main>
</template>

<style scoped>
main {
  display: grid;
  flex: 1;
  min-height: 0;
  padding: 32px 32px 8vh;
  overflow: auto;
}

main[aria-busy='true'] {
  cursor: progress;
}

.welcome {
  display: grid;
  grid-template-columns: minmax(0, 6fr) minmax(0, 5fr);
  gap: 36px 48px;
  width: min(880px, 100%);
  margin: auto;
}

header {
  grid-column: 1 / -1;
}

h1 {
  font-size: 42px;
  font-weight: 400;
}

h1 span {
  color: var(--accent);
}

header p {
  max-width: 640px;
  margin-top: 6px;
  color: var(--ink-soft);
  font: 17px/1.55 var(--font-ipa);
}

h2 {
  margin-bottom: 8px;
  padding-bottom: 6px;
  border-bottom: 1px solid var(--line);
  font-size: 13px;
}

.path {
  white-space: nowrap;
}

section p {
  padding-top: 8px;
}
</style>
