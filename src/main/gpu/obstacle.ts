import { packFile } from './pack.ts'
import type { CudaSurvey } from './survey.ts'

/** The first driver that runs CUDA 13. */
const oldestDriver = 580

/** The provider has code for the capabilities 7.5, 8.0, 8.6, 8.9, 9.0 and 12.0. Each serves the later ones of its generation. */
const isSupported = (capability: number): boolean =>
  (capability >= 7.5 && capability < 10) || Math.floor(capability) === 12

const driverLibrary = 'libcuda.so.1'
const installDriver = `an administrator to install NVIDIA’s driver, version ${oldestDriver} or later`
const installPack = `Download ${packFile} from where you got Urform, and choose it with “Use my NVIDIA card” (on the command line, "urform gpu install FILE"). That needs no administrator.`

/** What keeps CUDA from working, and the remedy; null if nothing is seen to. What no installing can mend comes first. */
export function obstacleIn({ card, hasPack, missing }: CudaSurvey): [finding: string, remedy: string] | null {
  if (card && card.capability > 0 && !isSupported(card.capability)) {
    const fault =
      card.capability < 7.5 ? 'is too old for CUDA 13' : 'is of a kind that the GPU pack has no code for'
    return [
      `${card.name} ${fault}: its compute capability is ${card.capability.toFixed(1)}.`,
      'WebGPU may work with this card.',
    ]
  }
  if (card && parseInt(card.driver) < oldestDriver)
    return [
      `NVIDIA’s driver is version ${card.driver}, which is too old for CUDA 13.`,
      `Ask ${installDriver}. Until then, WebGPU may work with this card.`,
    ]
  if (missing.includes(driverLibrary))
    return [
      `The GPU pack is installed, but ${driverLibrary} is missing. It is part of NVIDIA’s driver.`,
      `Ask ${installDriver}. On Debian, it needs the package libcuda1 too.`,
    ]
  if (missing.length > 0) {
    const names = missing.map((name) => (name.includes('cudnn') ? `cuDNN (${name})` : name))
    return [`The GPU pack lacks ${names.join(', ')}.`, `Install ${packFile} again.`]
  }
  if (!card) return ['No NVIDIA card answers.', `If this computer has one, ask ${installDriver}.`]
  return hasPack ? null : [`${card.name} needs the GPU pack, which is not installed.`, installPack]
}
