<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { counted } from '../../core/counted.ts'
import { useNews } from './news.ts'
import UpdateButton from './UpdateButton.vue'

/** Says so, if the current model is out of date. */
const model = useNews()
</script>

<template>
  <p v-if="model.news?.outOfDate" class="notice warn">
    <TriangleAlert />
    <span class="grow">
      <b>This model is out of date.</b>
      <template v-if="model.news.outOfDate === 'revised'">
        You have changed {{ counted(model.news.changed, 'protoform') }} that it learned, and it still follows
        the old {{ model.news.changed === 1 ? 'one' : 'ones' }}.
      </template>
      <template v-else>
        An older Urform trained it, and did not record which protoforms it learned.
      </template>
      It gives no confidence until you update it.
    </span>
    <UpdateButton />
  </p>
</template>
