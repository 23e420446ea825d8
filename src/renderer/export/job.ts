import { useIntervalFn } from '@vueuse/core'
import { type Ref, shallowRef } from 'vue'
import type { JobState } from '../../shared/training/contract.ts'
import { ask } from '../app/api.ts'

/** `job` tells how far the export that is being followed has come, from when its file is chosen until it ends. */
export function useExportJob(): {
  job: Readonly<Ref<JobState | null>>
  follow: <Result>(exporting: Promise<Result>) => Promise<Result>
} {
  const job = shallowRef<JobState | null>(null)
  const { resume, pause, isActive } = useIntervalFn(look, 200, { immediate: false })

  async function look(): Promise<void> {
    const state = await ask('export.job')
    if (isActive.value) job.value = state
  }

  function follow<Result>(exporting: Promise<Result>): Promise<Result> {
    resume()
    return exporting.finally(() => {
      pause()
      job.value = null
    })
  }

  return { job, follow }
}
