<script setup lang="ts">
import { computed, type WritableComputedRef } from 'vue'
import { confidenceBands, type QueueQuery } from '../../../shared/review/contract.ts'
import { useWorkspace } from '../../app/workspace.ts'
import { percent } from '../../workspace/wording.ts'
import { useReview } from '../state.ts'

const workspace = useWorkspace()
const review = useReview()

function field<Name extends keyof QueueQuery>(name: Name): WritableComputedRef<QueueQuery[Name]> {
  return computed({ get: () => review.query[name], set: (value) => review.filter({ [name]: value }) })
}
const order = field('order')
const confidence = field('confidence')
const disagreement = field('disagreement')
const language = field('language')
const proto = field('proto')
const reflex = field('reflex')
const [high, low] = [percent(confidenceBands.high), percent(confidenceBands.low)]
</script>

<template>
  <select v-model="order" aria-label="Order" :disabled="review.query.queue === 'suspect'">
    <option value="informative">Most informative first</option>
    <option value="confident">Most confident first</option>
    <option value="irregular">Least regular first</option>
    <option value="lexicon">In the lexicon’s order</option>
  </select>
  <select v-model="confidence" aria-label="Confidence">
    <option value="any">Any confidence</option>
    <option value="high">Confidence {{ high }} or more</option>
    <option value="middling">Confidence {{ low }} to {{ high }}</option>
    <option value="low">Confidence below {{ low }}</option>
  </select>
  <select v-model="disagreement" aria-label="Disagreement">
    <option value="any">Agreed or not</option>
    <option value="protoform">The model disagrees</option>
    <option value="reranking">Changed by reranking</option>
  </select>
  <select v-model="language" aria-label="Language">
    <option :value="null">In any language</option>
    <option v-for="{ id, name } in workspace.daughters" :key="id" :value="id">
      With a reflex in {{ name }}
    </option>
  </select>
  <div class="correspondence" role="group" aria-label="Correspondence">
    <span class="ipa">*</span>
    <input v-model.lazy.trim="proto" class="ipa" aria-label="Proto-sound" placeholder="sound" />
    <span>&gt;</span>
    <input
      v-model.lazy.trim="reflex"
      class="ipa"
      aria-label="Its reflex"
      placeholder="reflex"
      :disabled="proto === ''"
    />
  </div>
</template>

<style scoped>
.correspondence {
  display: flex;
  align-items: center;
  gap: 5px;
}

input {
  flex: 1;
  height: 28px;
}
</style>
