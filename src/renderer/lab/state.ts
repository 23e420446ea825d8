import { defineStore } from 'pinia'
import { computed, ref, watch } from 'vue'
import { counted } from '../../core/counted.ts'
import type { Argument } from '../../shared/contract.ts'
import type { TableChoice } from '../../shared/lab/contract.ts'
import { useAnswer } from '../app/answers.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { useWorkspace } from '../app/workspace.ts'

export type LabTab = 'comparison' | 'runs' | 'searches'

/** The lab of the open project, and where in it the user is. */
export const useLab = defineStore('lab', () => {
  const workspace = useWorkspace()
  const messages = useMessages()

  /** Whether the Models screen shows the lab. */
  const shown = ref(false)
  const tab = ref<LabTab>('comparison')
  /** The run whose details are shown in place of the tab. */
  const opened = ref<number | null>(null)

  const table = ref<TableChoice>({})

  const view = useAnswer(() => ask('lab.view'), { isShown: () => workspace.screen === 'models' })
  watch(
    () => workspace.project?.path,
    () => {
      shown.value = false
      tab.value = 'comparison'
      table.value = {}
      opened.value = null
    },
  )

  watch(
    () => workspace.project?.node.proto,
    () => {
      table.value = {}
      opened.value = null
    },
  )

  const waiting = computed(() => view.value?.runs.filter(({ status }) => status === 'waiting') ?? [])
  const job = computed(() =>
    workspace.job?.kind === 'lab' && workspace.job.status === 'running' ? workspace.job : null,
  )
  /** The id of the run under way, which may be another node's. */
  const running = computed(() => (job.value ? (view.value?.next ?? null) : null))

  function show(destination: LabTab): void {
    tab.value = destination
    opened.value = null
  }

  async function queue(runs: Argument<'lab.queue'>): Promise<void> {
    messages.dismiss()
    const queued = await messages.attempt(() => ask('lab.queue', runs))
    if (!queued) return
    messages.say(
      queued.length > 0
        ? `Queued ${counted(queued.length, 'run')}.`
        : 'Those runs are waiting or finished already. Ask for more seeds, or change the settings.',
    )
  }

  return { shown, tab, opened, table, view, waiting, job, running, show, queue }
})
