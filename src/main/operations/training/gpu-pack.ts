import { UserError } from '../../../core/errors.ts'
import type { PackState } from '../../../shared/training/devices.ts'
import { installPack } from '../../gpu/install.ts'
import { hasPack, packFile, suitsPack } from '../../gpu/pack.ts'

export { removePack } from '../../gpu/install.ts'

export function packState(): PackState {
  return { suits: suitsPack(), installed: hasPack(), file: packFile }
}

export async function useNvidiaCard(path: string, signal?: AbortSignal): Promise<void> {
  if (!suitsPack())
    throw new UserError('The GPU pack is for Linux on x64. Here Urform uses a card through WebGPU.')
  await installPack(path, { signal })
}
