<script setup lang="ts">
import { ArrowRight, Circle, CircleCheck, CircleDashed, CircleDot } from '@lucide/vue'
import type { Component } from 'vue'
import { useCommands } from '../workspace/commands.ts'
import type { Step } from './steps.ts'

defineProps<{ step: Step; isNext: boolean }>()
const { run } = useCommands()

const states: Record<Step['state'], { label: string; icon: Component }> = {
  done: { label: 'Done', icon: CircleCheck },
  nearly: { label: 'Nearly done', icon: CircleCheck },
  begun: { label: 'Begun', icon: CircleDot },
  open: { label: 'To do', icon: Circle },
  ready: { label: 'Ready', icon: Circle },
  optional: { label: 'Optional', icon: CircleDashed },
  later: { label: 'Later', icon: CircleDashed },
}
</script>

<template>
  <li :class="step.state" :aria-current="isNext ? 'step' : undefined" :aria-label="step.name">
    <span class="state flex-row tight soft">
      <component :is="isNext ? ArrowRight : states[step.state].icon" />
      {{ isNext ? 'Next' : states[step.state].label }}
    </span>
    <h3>
      <button class="link" @click="run(step.place)">{{ step.name }}</button>
    </h3>
    <div class="stack tight">
      <p :class="{ soft: step.state === 'later' }">{{ step.facts.join(' · ') }}</p>
      <p v-if="isNext" class="advice">{{ step.advice }}</p>
      <div v-if="step.actions.length > 0" class="actions flex-row">
        <button
          v-for="([label, command], index) in step.actions"
          :key="command"
          :class="{ link: !isNext, primary: isNext && index === 0 }"
          @click="run(command)"
        >
          {{ label }}
        </button>
      </div>
    </div>
  </li>
</template>

<style scoped>
li {
  display: grid;
  grid-template-columns: 104px 146px minmax(0, 1fr);
  align-items: baseline;
  gap: 8px;
  padding: 13px 14px;
  border-top: 1px solid var(--line);
  font-variant-numeric: tabular-nums;
}

li[aria-current] {
  background: var(--accent-wash);
  box-shadow: inset 3px 0 var(--accent);
}

.state {
  align-self: start;
  height: 24px;
}

:is(.done, .nearly) .state {
  color: var(--good);
}

li[aria-current] .state {
  color: var(--accent);
  font-weight: 600;
}

h3 button.link {
  color: inherit;
  font: 700 16px/24px var(--font-ipa);
}

h3 button.link:not(:hover) {
  text-decoration: none;
}

.advice {
  max-width: 76ch;
}

.actions {
  flex-wrap: wrap;
  gap: 4px 16px;
}

li[aria-current] .actions {
  gap: 8px;
  margin-top: 4px;
}
</style>
