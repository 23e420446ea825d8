<script setup lang="ts">
import { TabsList, TabsRoot, TabsTrigger } from 'reka-ui'
import type { ProjectSummary } from '../../shared/workspace/contract.ts'
import { screenNames, screenOrder } from '../../shared/workspace/screens.ts'
import { useWorkspace } from '../app/workspace.ts'
import NodeNotice from '../family/NodeNotice.vue'
import NodeSelect from '../family/NodeSelect.vue'
import ProjectActions from './ProjectActions.vue'
import { screens } from './screens.ts'
import { shortcut } from './wording.ts'

defineProps<{ project: ProjectSummary }>()
const workspace = useWorkspace()
</script>

<template>
  <header>
    <h1 class="truncate" :title="project.path">{{ project.name }}</h1>
    <TabsRoot v-model="workspace.screen" activation-mode="manual" as-child>
      <nav>
        <TabsList class="tabs underlined-tabs" aria-label="Screens">
          <TabsTrigger
            v-for="screen in screenOrder"
            :key="screen"
            :value="screen"
            :title="shortcut(String(screenNames[screen].digit))"
            aria-controls="screen"
          >
            {{ screenNames[screen].label }}
          </TabsTrigger>
        </TabsList>
      </nav>
    </TabsRoot>
    <NodeSelect />
    <ProjectActions :project />
  </header>
  <main class="flex-column">
    <NodeNotice />
    <div id="screen" role="tabpanel" :aria-label="screenNames[workspace.screen].label">
      <KeepAlive><component :is="screens[workspace.screen]" /></KeepAlive>
    </div>
  </main>
</template>

<style scoped>
header {
  display: flex;
  flex: none;
  align-items: center;
  gap: 20px;
  height: 40px;
  padding: 0 8px 0 14px;
  border-bottom: 1px solid var(--line);
  background: var(--panel);
}

h1 {
  flex-shrink: 8;
  min-width: 48px;
  max-width: 18vw;
  font-size: 16px;
}

nav {
  flex: none;
  align-self: stretch;
}

header > :last-child {
  margin-left: auto;
}

.tabs {
  height: calc(100% + 1px);
}

.tabs button {
  padding: 2px 14px 0;
  outline-offset: -3px;
  font-weight: 500;
}

@media (width < 1600px) {
  header {
    gap: 10px;
  }

  .tabs button {
    padding-inline: 8px;
  }
}

@media (width < 1100px) {
  h1 {
    min-width: 0;
  }

  .tabs button {
    padding-inline: 5px;
  }
}

main {
  flex: 1;
  min-height: 0;
}

#screen {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
}
</style>
