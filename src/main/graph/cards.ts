import { existsSync } from 'node:fs'
import type { Device, DeviceChoice } from '../../core/training/settings.ts'

const linuxCards = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg']

/** The ways to a graphics card that a choice of device may lead to. It does not load the runtime. */
export function cardsFor(choice: DeviceChoice): Device[] {
  if (choice !== 'auto') return choice === 'cpu' ? [] : [choice]
  if (process.platform !== 'linux') return ['webgpu']
  return linuxCards.some((path) => existsSync(path)) ? ['cuda', 'webgpu'] : []
}
