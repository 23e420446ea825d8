<script setup lang="ts">
import { useWorkspace } from '../../app/workspace.ts'
import { setName } from '../cells.ts'
import { useLexicon } from '../state.ts'

const workspace = useWorkspace()
const { current } = useLexicon()
</script>

<template>
  <section v-if="current">
    <h2>{{ setName(current) }}</h2>
    <button @click="workspace.show('review', current.id)">Review</button>
    <p v-for="{ id, form } in current.members" :key="id">
      <span class="soft">{{
        workspace.project?.languages.find(({ id }) => id === form.language)?.name
      }}</span>
      <span class="ipa">{{ ` ${form.segments.join(' ')}` }}</span>
    </p>
  </section>
</template>
