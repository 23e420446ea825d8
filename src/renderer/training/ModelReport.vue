<script setup lang="ts">
import { ArrowRight } from '@lucide/vue'
import { computed, ref } from 'vue'
import { counted } from '../../core/counted.ts'
import { whyUntested } from '../../core/training/scorable.ts'
import type { ModelView } from '../../shared/training/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'
import AppDialog from '../components/AppDialog.vue'
import { useLab } from '../lab/state.ts'
import { useReview } from '../review/state.ts'
import { duration } from '../workspace/wording.ts'
import CalibrationCurve from './CalibrationCurve.vue'
import HeldOutScores from './HeldOutScores.vue'
import LearningCurves from './LearningCurves.vue'
import ModelDetails from './ModelDetails.vue'
import { useNews } from './news.ts'
import OutOfDate from './OutOfDate.vue'
import UpdateButton from './UpdateButton.vue'

const { model } = defineProps<{ model: ModelView }>()
const workspace = useWorkspace()
const messages = useMessages()
const review = useReview()
const lab = useLab()

const current = useNews()

const sameTarget = computed(() => model.target === workspace.project?.node.proto)
const usable = computed(() => sameTarget.value && model.transcription === workspace.project?.transcription)
const transcription = computed(() =>
  workspace.project?.transcriptions.find(({ id }) => id === model.transcription),
)
const targetName = computed(
  () => workspace.project?.languages.find(({ id }) => id === model.target)?.name ?? 'another language',
)
/** The project's dev and test sets in words, if it has any. */
const keptOut = computed(() => {
  const { dev, test } = lab.view?.splits.find(({ imported }) => imported)?.sizes ?? {}
  return [dev && counted(dev, 'dev set'), test && counted(test, 'test set')].filter(Boolean).join(' and ')
})
const confirming = ref(false)

async function remove(): Promise<void> {
  const { id, name } = model
  confirming.value = false
  await ask('models.remove', id)
  messages.say(`Removed ${name}.`)
}
</script>

<template>
  <header>
    <div class="grow">
      <h2>{{ model.name }}</h2>
      <p class="soft">
        Learned {{ targetName }} from {{ counted(model.sets, 'set') }},
        {{ model.protoforms.toLocaleString('en') }} with a protoform{{
          model.updates ? '. Its last update took' : ', in'
        }}
        {{ duration(model.seconds) }}.
        <template v-if="keptOut">The project keeps {{ keptOut }} out of training.</template>
      </p>
    </div>
    <button v-if="!model.live" data-command="models.remove" @click="confirming = true">Remove…</button>
    <UpdateButton v-if="model.id === workspace.project?.model && !current.news?.outOfDate" />
    <button v-if="model.id === workspace.project?.model" class="primary" @click="review.open('waiting')">
      Review the proposals<ArrowRight />
    </button>
    <button
      v-else
      data-command="models.use"
      class="primary"
      :disabled="!usable"
      @click="ask('models.use', model.id)"
    >
      Use this model
    </button>
  </header>
  <OutOfDate v-if="model.id === workspace.project?.model" />
  <p v-if="model.live" class="notice">
    This model counts correspondences. While it is in use, Review refits it after every edit.
    <template v-if="!keptOut"
      >It learns from all your protoforms; its scores come from fits that each left some out.</template
    >
    A trained network is usually more accurate.
  </p>
  <p v-if="!sameTarget" class="notice warn">
    This model can be used only while {{ targetName }} is the proto-language, or a node of the tree.
  </p>
  <p v-else-if="!usable && transcription" class="notice warn">
    This model learned from the transcription {{ transcription.name }}. To use it, switch to that in the
    Lexicon.
  </p>
  <p v-else-if="!usable" class="notice warn">
    This model learned from a transcription that has been removed.
  </p>

  <HeldOutScores
    v-if="model.heldOut?.count"
    :scores="model.heldOut"
    :beam-accuracy="model.beamAccuracy"
    :easier="(model.calibration?.selection ?? 0) > 0.5"
  />
  <p v-else class="notice warn">
    This model is untested, so check its proposals with care. {{ whyUntested(model.testBasis) }}
  </p>
  <p v-if="model.testedEarlier" class="soft">
    These scores are from before the update. Train anew to test the model as it is now.
  </p>
  <LearningCurves v-if="model.curve.length > 0" :curve="model.curve" />
  <CalibrationCurve v-if="model.calibration" :outcomes="model.calibration.outcomes" />
  <ModelDetails :model />

  <AppDialog v-if="confirming" :title="`Remove ${model.name}?`" @close="confirming = false">
    <p>
      The model and its proposals are deleted, and this cannot be undone. Protoforms that you accepted stay.
    </p>
    <template #actions>
      <button autofocus @click="confirming = false">Keep</button>
      <button class="primary" @click="remove">Remove the model</button>
    </template>
  </AppDialog>
</template>

<style scoped>
header {
  display: flex;
  align-items: start;
  gap: 8px;
}
</style>
