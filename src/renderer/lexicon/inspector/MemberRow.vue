<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue'
import type { MemberView } from '../../../shared/lexicon/contract.ts'
import { useWorkspace } from '../../app/workspace.ts'
import FormText from '../FormText.vue'
import { useLexicon } from '../state.ts'

/** `rank` tells a form from its rivals in the same language, if it has any. */
defineProps<{ member: MemberView; protoform: boolean; rank?: 'preferred' | 'rival' }>()
const open = defineModel<boolean>('open')
const ticked = defineModel<number[]>('ticked')
const workspace = useWorkspace()
const { languageName } = useLexicon()
</script>

<template>
  <div class="member" :class="{ open }">
    <input v-model="ticked" type="checkbox" :value="member.id" :aria-label="`Select ${member.form.text}`" />
    <button class="opener grow" :aria-expanded="open" @click="open = !open">
      <span class="soft language truncate" :title="languageName(member.form.language)">{{
        languageName(member.form.language)
      }}</span>
      <span class="ipa grow"><FormText :member :protoform /></span>
      <span v-if="member.form.note || member.form.source" class="tag">{{
        member.form.note ? 'note' : 'source'
      }}</span>
      <span v-if="protoform && rank === 'preferred'" class="tag good">preferred</span>
      <component :is="open ? ChevronDown : ChevronRight" class="soft" />
    </button>
    <button
      v-if="rank === 'rival'"
      class="link prefer"
      :title="
        protoform ? 'Make this the preferred protoform' : 'Make this the language’s main form in the set'
      "
      @click="workspace.edit({ kind: 'preferMember', member: member.id })"
    >
      Prefer
    </button>
  </div>
</template>

<style scoped>
.member {
  position: relative;
  display: flex;
  align-items: center;
  padding: 0 6px 0 8px;
}

.member:hover,
.open {
  background: var(--hover);
}

.opener,
.opener:hover:enabled {
  min-width: 0;
  padding: 0 4px;
  border: 0;
  outline-offset: -2px;
  background: none;
  text-align: left;
  white-space: normal;
  overflow-wrap: anywhere;
}

.opener:has(+ .prefer) svg {
  margin-left: 40px;
}

.language {
  flex: none;
  width: 84px;
  font-size: 12px;
}

.prefer {
  position: absolute;
  right: 30px;
  font-size: 12px;
}
</style>
