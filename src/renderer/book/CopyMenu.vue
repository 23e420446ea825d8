<script setup lang="ts">
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuTrigger,
} from 'reka-ui'
import { type CopyTarget, copyTargets } from '../../shared/book/contract.ts'
import '../components/popup-menu.css'
import { copyManners } from './copying.ts'

/** Offers to copy something for Word or as LaTeX. The slot holds the button that opens it. */
const emit = defineEmits<{ copy: [target: CopyTarget] }>()
</script>

<template>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger as-child><slot /></DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="popup-menu" align="end" :side-offset="4">
        <DropdownMenuItem v-for="target in copyTargets" :key="target" @select="emit('copy', target)">
          Copy {{ copyManners[target] }}
        </DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>
