<script setup lang="ts">
import { ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { consequences, type PretrainedName, visible } from '../../shared/pretrained/weights.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'

const { name } = defineProps<{ name: PretrainedName }>()
const workspace = useWorkspace()

const few = 24
const all = ref(false)
const shortfall = useAnswer(async (name) => workspace.target && ask('weights.shortfall', name), {
  argument: () => name,
})
</script>

<template>
  <div role="status">
    <p v-if="!workspace.target" class="soft">
      Choose the proto-language to see which characters it cannot write.
    </p>
    <p v-else-if="!shortfall" class="soft">Checking the project’s characters…</p>
    <p v-else-if="shortfall.characters.length === 0" class="soft">
      It can write every character of this project.
    </p>
    <div v-else class="notice warn">
      <strong>It cannot write {{ counted(shortfall.characters.length, 'character') }} of this project</strong>
      <ul>
        <li
          v-for="{ character, protoforms, reflexes } in shortfall.characters.slice(0, all ? undefined : few)"
          :key="character"
          class="ipa"
          :title="`Protoforms: ${protoforms}. Reflexes: ${reflexes}.`"
        >
          {{ visible(character) }}
        </li>
        <li v-if="shortfall.characters.length > few">
          <button type="button" class="link" @click="all = !all">
            {{ all ? 'fewer' : `${shortfall.characters.length - few} more` }}
          </button>
        </li>
      </ul>
      <p v-for="sentence in consequences(shortfall)" :key="sentence">{{ sentence }}</p>
    </div>
  </div>
</template>

<style scoped>
.notice {
  display: grid;
  gap: 3px;
}

strong {
  font-weight: 600;
}

ul {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  column-gap: 9px;
  color: var(--ink);
  list-style: none;
}
</style>
