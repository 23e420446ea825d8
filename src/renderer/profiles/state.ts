import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import type { ProfileRule } from '../../core/profiles/profile.ts'
import type { ProfileOwner } from '../../shared/profiles/contract.ts'
import { useWorkspace } from '../app/workspace.ts'

/** The profile that another screen asks to have opened, with rules that it suggests. The dialog clears it. */
export const useWantedProfile = defineStore('wanted profile', () => {
  const workspace = useWorkspace()
  const wanted = shallowRef<{ owner: ProfileOwner; suggested: ProfileRule[] } | null>(null)
  function open(owner: ProfileOwner, suggested: ProfileRule[] = []): void {
    wanted.value = { owner, suggested }
    workspace.dialog = 'profiles'
  }
  return { wanted, open }
})
