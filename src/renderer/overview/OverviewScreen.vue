<script setup lang="ts">
import { computed } from 'vue'
import { commands, labelOf } from '../../shared/workspace/commands.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useCommands } from '../workspace/commands.ts'
import { keyName } from '../workspace/wording.ts'
import { openOnOverview, opensOnOverview } from './preference.ts'
import StepRow from './StepRow.vue'
import { stepsOf } from './steps.ts'

const workspace = useWorkspace()
const { run } = useCommands()
const figures = useAnswer(() => ask('overview.figures'))
const way = computed(() => {
  const { project, family, target } = workspace
  return project && figures.value && stepsOf({ ...figures.value, sets: project.counts.sets, family, target })
})
const aids = ['palette', 'keys', 'manual', 'tutorial'] as const
</script>

<template>
  <div class="overview">
    <div class="page">
      <section aria-labelledby="steps" :aria-busy="!way">
        <h2 id="steps">From forms to a book</h2>
        <ol v-if="way">
          <StepRow v-for="step in way.steps" :key="step.name" :step :is-next="step === way.next" />
        </ol>
      </section>
      <div class="side stack">
        <section v-if="workspace.family.nodes.length > 1" aria-labelledby="nodes">
          <h2 id="nodes">Protoforms by node</h2>
          <div class="lines nodes">
            <button
              v-for="{ id, name } in workspace.family.nodes"
              :key="id"
              class="quiet"
              :title="`Work at ${name}`"
              :aria-current="id === workspace.target?.id"
              :style="{ paddingLeft: `${7 + 10 * Math.min(workspace.family.ancestorsOf(id).length, 6)}px` }"
              @click="workspace.view(id)"
            >
              <span class="truncate">{{ name }}</span>
              <span v-if="figures" class="soft">{{
                figures.protoforms[id]?.toLocaleString('en') ?? 'none'
              }}</span>
            </button>
          </div>
        </section>
        <section aria-labelledby="aids">
          <h2 id="aids">Finding your way</h2>
          <div class="lines">
            <button v-for="id in aids" :key="id" class="quiet" @click="run(id)">
              {{ labelOf(id) }} <kbd v-if="commands[id].key">{{ keyName(commands[id].key) }}</kbd>
            </button>
          </div>
        </section>
        <label class="choice soft">
          <input
            type="checkbox"
            :checked="opensOnOverview()"
            @change="openOnOverview(($event.target as HTMLInputElement).checked)"
          />
          Open projects on this screen
        </label>
      </div>
    </div>
  </div>
</template>

<style scoped>
.overview {
  padding: 22px 28px;
  overflow: auto;
}

.page {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 260px;
  align-items: start;
  gap: 40px;
  max-width: 1180px;
  margin-inline: auto;
}

h2 {
  margin-bottom: 10px;
}

.side {
  grid-template-columns: minmax(0, 1fr);
  gap: 22px;
}

.lines {
  padding-top: 4px;
  border-top: 1px solid var(--line);
}

.lines button {
  display: flex;
  justify-content: space-between;
  width: 100%;
  outline-offset: -2px;
  font-variant-numeric: tabular-nums;
}

.nodes {
  max-height: 46vh;
  overflow: auto;
}

.nodes [aria-current='true'] {
  background: var(--accent-wash);
  font-weight: 600;
}

.choice {
  padding-left: 8px;
}
</style>
