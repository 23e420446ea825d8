<script setup lang="ts">
import { keysAt } from '../../shared/workspace/keys.ts'
import { nameOfPlace } from '../../shared/workspace/screens.ts'
import AppDialog from '../components/AppDialog.vue'
import { useCommands } from './commands.ts'
import { useNavigation } from './navigation.ts'
import { keyName } from './wording.ts'

const emit = defineEmits<{ close: [] }>()
const { here } = useNavigation()
const { run } = useCommands()
const lists = [
  ...(here ? [{ title: nameOfPlace(here), lines: keysAt(here) }] : []),
  { title: 'Anywhere', lines: keysAt(null) },
]
</script>

<template>
  <AppDialog title="Keys" :width="here ? '1040px' : '600px'" @close="emit('close')">
    <div class="lists" tabindex="0" role="group" aria-label="Lists of keys">
      <section v-for="{ title, lines } in lists" :key="title" class="grow" :aria-label="title">
        <h3>{{ title }}</h3>
        <p v-if="lines.length === 0" class="soft">Tab reaches everything here. There are no other keys.</p>
        <dl v-else>
          <div v-for="[keys, does] in lines" :key="does">
            <dt>
              <kbd v-for="key in keyName(keys).split(' ')" :key>{{ key }}</kbd>
            </dt>
            <dd>{{ does }}</dd>
          </div>
        </dl>
      </section>
    </div>
    <template #actions>
      <button @click="run('manual')">Help for this screen</button>
      <button class="primary" autofocus @click="emit('close')">Done</button>
    </template>
  </AppDialog>
</template>

<style scoped>
.lists {
  display: flex;
  gap: 32px;
}

h3 {
  margin-bottom: 8px;
  padding-bottom: 4px;
  border-bottom: 1px solid var(--line);
}

dl {
  margin: 0;
}

dl > div {
  display: grid;
  grid-template-columns: 144px 1fr;
  gap: 8px;
  padding-block: 3px;
  break-inside: avoid;
}

section:last-child {
  flex-grow: 1.1;
}

section:last-child dl {
  columns: 2;
}

section:last-child dl > div {
  grid-template-columns: 84px 1fr;
}

kbd + kbd {
  margin-left: 4px;
}
</style>
