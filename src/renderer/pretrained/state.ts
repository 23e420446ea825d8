import { useIntervalFn } from '@vueuse/core'
import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import { messageOf } from '../../core/errors.ts'
import type { PretrainedName } from '../../shared/pretrained/weights.ts'
import type { Transfer, WeightsView } from '../../shared/pretrained/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'

/** The cache of weights, and the transfer into it, which goes on while the user is on another screen. */
export const useWeights = defineStore('weights', () => {
  const messages = useMessages()
  const view = shallowRef<WeightsView | null>(null)
  const transfer = shallowRef<Transfer | null>(null)
  const busy = ref(false)
  /** Why the last removal was refused. */
  const refusal = ref('')

  const polling = useIntervalFn(async () => (transfer.value = await ask('weights.transfer')), 200, {
    immediate: false,
  })

  async function refresh(): Promise<void> {
    view.value = (await messages.attempt(() => ask('weights.view'))) ?? null
  }

  async function obtain(name: PretrainedName, from: Transfer['from']): Promise<void> {
    if (busy.value) return
    busy.value = true
    messages.dismiss()
    polling.resume()
    const done = await messages.attempt(() => ask('weights.obtain', { name, from }))
    polling.pause()
    await refresh()
    transfer.value = null
    busy.value = false
    if (done) messages.say(`${name} is ready, and from now on works offline.`)
  }

  async function free(id: string): Promise<void> {
    refusal.value = await ask('weights.free', id).then(() => '', messageOf)
    await refresh()
  }

  return { view, transfer, busy, refusal, refresh, obtain, free, cancel: () => ask('weights.cancel') }
})
