import { messageOf } from '../../../core/errors.ts'
import type { Device } from '../../../core/training/settings.ts'
import {
  type DeviceFitness,
  type Diagnosis,
  type Examination,
  noRuntime,
  verdictOn,
} from '../../../shared/training/devices.ts'
import { obstacleIn } from '../../gpu/obstacle.ts'
import { suitsPack } from '../../gpu/pack.ts'
import { type CudaSurvey, surveyCuda } from '../../gpu/survey.ts'
import type { WorkerPool } from '../../workers/pool.ts'
import { Trainer } from '../../workers/trainer.ts'
import { Crashed } from '../../workers/worker.ts'

/** The survey is null where Urform does not use CUDA. */
interface Computer {
  platform: NodeJS.Platform
  cuda: CudaSurvey | null
}

const patience = 60_000

/** Examines each device in a process of its own, since a faulty driver may end it or hang. */
export async function diagnose(pool: WorkerPool): Promise<Diagnosis[]> {
  const computer = { platform: process.platform, cuda: suitsPack() ? await surveyCuda() : null }
  const diagnoses: Diagnosis[] = []
  for (const device of ['cpu', 'cuda', 'webgpu'] as const) {
    const signal = AbortSignal.timeout(patience)
    const examination = await Trainer.with({ pool, signal }, (trainer) =>
      trainer.call('examine', { device }),
    ).catch((error: unknown) => ({
      failure: signal.aborted
        ? 'No answer came in a minute.'
        : error instanceof Crashed
          ? 'The trial ended its process.'
          : messageOf(error),
    }))
    diagnoses.push(diagnosisOf(device, examination, computer))
  }
  return diagnoses
}

export function diagnosisOf(device: Device, examination: Examination, computer: Computer): Diagnosis {
  const verdict = verdictOn(examination)
  const [finding, remedy] =
    'failure' in examination
      ? explainFailure(device, examination.failure, computer)
      : // The trial needs no cuDNN, so it can pass with a pack that lacks it.
        (device === 'cuda' && computer.cuda?.missing.length && obstacleIn(computer.cuda)) ||
        explainResult(device, verdict, examination)
  return { device, verdict, finding, remedy, examination }
}

const newDriver = 'Install the newest driver from the maker of the graphics card.'

function explainResult(
  device: Device,
  verdict: DeviceFitness,
  { deviation, speed }: { deviation: number; speed: number },
): [string, string | null] {
  if (verdict === 'wrong')
    return [
      `Its results differ from the CPU’s by ${(100 * deviation).toPrecision(2)}%. Do not use it.`,
      newDriver,
    ]
  if (device === 'cpu') return ['It works.', null]
  const pace = speed >= 1 ? `${speed.toFixed(1)} times as fast` : `${(1 / speed).toFixed(1)} times as slow`
  const finding = `Its results agree with the CPU’s, and in a short trial it is ${pace}.`
  return verdict === 'slow'
    ? [
        `${finding} It may be an imitation in software, and is never chosen automatically.`,
        `If there is a card: ${newDriver}`,
      ]
    : [finding, null]
}

function explainFailure(
  device: Device,
  failure: string,
  { platform, cuda }: Computer,
): [string, string | null] {
  if (failure.startsWith(noRuntime)) {
    if (device !== 'cpu') return [noRuntime, null]
    return [failure, cuda?.hasPack ? 'The GPU pack may be damaged, so try removing that first.' : null]
  }
  if (device === 'cpu') return ['ONNX Runtime does not run here.', 'Install Urform again.']
  if (device === 'webgpu') {
    const vulkan = platform === 'linux' ? ', and Vulkan (on Debian, the package libvulkan1)' : ''
    const driver = `If this computer has one, install its maker’s newest driver${vulkan}.`
    return ['No graphics card answers through WebGPU.', platform === 'darwin' ? 'Update macOS.' : driver]
  }
  if (!cuda) return ['Urform uses CUDA only on Linux for x64.', 'Use WebGPU for the graphics card.']
  return (
    obstacleIn(cuda) ?? [
      'The driver and the GPU pack suit each other, but the trial failed.',
      'Close other programs that use the card, and restart the computer if the driver was updated. If it still fails, ask for the newest driver.',
    ]
  )
}
