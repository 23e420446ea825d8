<script setup lang="ts">
import { ref } from 'vue'
import { counted } from '../../core/counted.ts'
import type { ExportFormat, PhylogenyFormat } from '../../shared/export/formats.ts'
import {
  exportFormatLabels,
  exportFormats,
  isPhylogenyFormat,
  liftLabel,
  phylogenyFormatLabels,
  phylogenyFormats,
} from '../../shared/export/formats.ts'
import type { ProjectSummary } from '../../shared/workspace/contract.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import SaveDialog from '../components/SaveDialog.vue'
import LanguageSelect from '../lexicon/LanguageSelect.vue'
import { useExportJob } from './job.ts'

defineProps<{ project: ProjectSummary }>()

const workspace = useWorkspace()
const viewed = workspace.screen === 'lexicon' ? workspace.languageInView : null
const format = ref<ExportFormat | PhylogenyFormat | 'lift'>(viewed ? 'lift' : exportFormats[0])
const language = ref(viewed ?? workspace.daughters[0]?.id ?? workspace.project?.languages[0]?.id)
const writingSystem = ref('')
const proposals = ref(false)
const exactNames = ref(false)
const absentAsZero = ref(false)

const { job, follow } = useExportJob()

async function write(): Promise<{ message: string; remarks: string[] } | null> {
  const result = await follow(
    format.value === 'lift'
      ? ask('export.lift', { language: workspace.nameOf(language.value), writingSystem: writingSystem.value })
      : isPhylogenyFormat(format.value)
        ? ask('export.phylogeny', {
            format: format.value,
            exactNames: exactNames.value,
            absentAsZero: absentAsZero.value,
          })
        : ask('export.write', { format: format.value, proposals: proposals.value }),
  )
  return result && { message: `Exported to ${result.path}`, remarks: result.omitted }
}

function publish(): void {
  workspace.dialog = null
  workspace.screen = 'publish'
}
</script>

<template>
  <SaveDialog
    title="Export the lexicon"
    width="600px"
    label="Export…"
    busy-label="Exporting…"
    remarks-label="Left out"
    :write
    :stop="() => ask('export.cancel')"
  >
    <template #progress>
      <div v-if="job" class="flex-row grow">
        <progress :value="job.fraction" :aria-label="job.message" />
        <span class="soft" role="status">{{ job.message }}</span>
      </div>
    </template>
    <template #default="{ save }">
      <div class="pair" @keydown.enter.prevent="save">
        <fieldset>
          <legend>Data, to import again</legend>
          <label v-for="name in exportFormats" :key="name" class="choice">
            <input v-model="format" type="radio" name="format" :value="name" />
            {{ exportFormatLabels[name] }}
          </label>
        </fieldset>
        <fieldset :disabled="isPhylogenyFormat(format) || format === 'lift'">
          <legend>In the data</legend>
          <label class="choice"
            ><input v-model="proposals" type="checkbox" />Unreviewed proposals, marked as such</label
          >
        </fieldset>
        <fieldset>
          <legend>For phylogenetic programs</legend>
          <label v-for="name in phylogenyFormats" :key="name" class="choice">
            <input v-model="format" type="radio" name="format" :value="name" />
            {{ phylogenyFormatLabels[name] }}
          </label>
        </fieldset>
        <fieldset :disabled="format !== 'nexus'">
          <legend>In the matrix</legend>
          <label class="choice"
            ><input v-model="exactNames" type="checkbox" />Exact names (not for MrBayes)</label
          >
          <label class="choice"
            ><input v-model="absentAsZero" type="checkbox" />A missing word as 0, not ?</label
          >
        </fieldset>
        <fieldset>
          <legend>One language, for FLEx</legend>
          <label class="choice"
            ><input v-model="format" type="radio" name="format" value="lift" />{{ liftLabel }}</label
          >
        </fieldset>
        <fieldset :disabled="format !== 'lift'">
          <legend>Language and writing system</legend>
          <div class="flex-row">
            <LanguageSelect v-model="language" aria-label="Language of the entries" />
            <input
              v-model="writingSystem"
              size="9"
              maxlength="100"
              placeholder="As imported"
              aria-label="Tag of the writing system"
              title="Such as seh, for forms that did not come from LIFT"
            />
          </div>
        </fieldset>
      </div>

      <p class="summary">
        <template v-if="format === 'newick'"
          >The tree of the Family screen, with the names of its nodes.</template
        >
        <template v-else-if="format === 'lift'">
          Every form of {{ workspace.nameOf(language) }}, with its senses, its accepted protoforms and its
          cognates. Your notes stay here.
        </template>
        <template v-else-if="format === 'nexus'">
          For SplitsTree, MrBayes and BEAST: a row for each attested language and a column for each set, with
          1 for a cognate, 0 for another word, and ? for no word.
        </template>
        <template v-else>
          The export holds {{ counted(project.counts.sets, 'set') }} with their reflexes and your notes, and
          the status and origin of each protoform.
        </template>
      </p>
      <p class="notice">
        <span class="grow">The dictionary, for PDF, Word, LaTeX or a web page, is made under Publish.</span>
        <button @click="publish">Go to Publish</button>
      </p>
    </template>
  </SaveDialog>
</template>

<style scoped>
progress {
  width: 110px;
}

fieldset {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 6px;
}

.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px 16px;
}

fieldset:disabled,
.summary {
  color: var(--ink-soft);
}

/* Room for either text, so that the dialog does not move when the format changes. */
.summary {
  min-height: 2lh;
}
</style>
