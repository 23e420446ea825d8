import { UserError } from '../../core/errors.ts'
import type { DeviceChoice } from '../../core/training.ts'
import { multiply } from './operations.ts'
import { scalar, Session, type Device } from './session.ts'
import { input } from './tensor.ts'

/** Each device as a sentence names it. */
export const deviceNames: Readonly<Record<Device, string>> = {
  cpu: 'the CPU',
  cuda: 'the graphics card, through CUDA',
  webgpu: 'the graphics card, through WebGPU',
}

const requirements = {
  cuda: 'Linux, an NVIDIA graphics card and the CUDA libraries',
  webgpu: 'a graphics card with a Direct3D 12, Metal or Vulkan driver',
}

/**
 * The device to use. `auto` is CUDA where that works and otherwise the CPU. It is never WebGPU, because the
 * runtime does not say whether that adapter is a card or a slow imitation in software.
 * Throws a `UserError` if a device that was asked for by name is missing.
 */
export async function chooseDevice(choice: DeviceChoice): Promise<Device> {
  if (choice === 'auto') return (await works('cuda')) ? 'cuda' : 'cpu'
  if (choice === 'cpu' || (await works(choice))) return choice
  throw new UserError(
    `The device "${choice}" is not available on this computer: it needs ${requirements[choice]}. ` +
      'Choose the device "auto" or "cpu" instead.',
  )
}

async function works(device: Device): Promise<boolean> {
  try {
    const session = await Session.open({ doubled: multiply(input('value', []), 2) }, device)
    const { doubled } = await session.run({ value: scalar(1) })
    await session.close()
    return doubled.data[0] === 2
  } catch {
    return false
  }
}
