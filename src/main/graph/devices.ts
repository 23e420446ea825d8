import { verdictOn } from '../../shared/training/devices.ts'
import { UserError } from '../../core/errors.ts'
import type { DeviceChoice } from '../../core/training/settings.ts'
import { cardsFor } from './cards.ts'
import { examine } from './examination.ts'
import { multiply } from './operations.ts'
import { scalar, Session, type Device } from './session.ts'
import { input } from './tensor.ts'

/** Begins a job's own training on a device, for timing alone, and yields after each step. */
export type Trial = (device: Device) => AsyncIterable<unknown>

/** A card must be this many times as fast as the CPU, so that chance does not decide and results repeat. */
const leastGain = 1.5
const [untimedSteps, timedSteps] = [2, 4]

/** Throws a `UserError` if a device that was asked for by name is missing. `auto` is the CPU. */
export async function chooseDevice(choice: DeviceChoice): Promise<Device> {
  if (choice === 'auto' || choice === 'cpu') return 'cpu'
  if (await works(choice)) return choice
  throw new UserError(
    `The device "${choice}" is not available on this computer. Choose the device "auto" or "cpu" instead. ` +
      '"Check the devices" on the Models screen, or "urform doctor", says why.',
  )
}

/**
 * The device to train on. For `auto`, each card that passes its examination races the CPU over a few steps of the
 * job. `touches` hears of each device before it is used, in case that ends the process. A card must also outdo the
 * `workers` that the CPU could run side by side.
 */
export async function deviceFor(
  choice: DeviceChoice,
  trial: Trial,
  touches: (device: Device) => void = () => undefined,
  { cards = choice === 'auto' ? cardsFor(choice) : [], workers = 1 } = {},
): Promise<Device> {
  if (choice !== 'auto') touches(choice)
  let best: { device: Device; seconds?: number } = { device: await chooseDevice(choice) }
  for (const card of cards) {
    touches(card)
    if (!(await works(card)) || verdictOn(await examine(card)) !== 'fit') continue
    const seconds = await stepTime(trial(card)).catch(() => Infinity)
    best.seconds ??= (await stepTime(trial('cpu'))) / leastGain / workers
    if (seconds < best.seconds) best = { device: card, seconds }
  }
  touches(best.device)
  return best.device
}

async function stepTime(steps: AsyncIterable<unknown>): Promise<number> {
  const times: number[] = []
  const taken = steps[Symbol.asyncIterator]()
  while (times.length < untimedSteps + timedSteps && !(await taken.next()).done) times.push(performance.now())
  await taken.return?.()
  return (times.at(-1)! - times[untimedSteps - 1]!) / 1000 / timedSteps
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
