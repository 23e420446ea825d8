import type { Monitor } from '../types.ts'

/** A monitor for one stage of a training, which runs from `start` to `end` of the whole and has its own checkpoints. */
export function stageOf(monitor: Monitor, name: string, start: number, end: number): Monitor {
  const whole = (fraction: number): number => start + (end - start) * fraction
  const { checkpoints } = monitor
  return {
    progress: (fraction) => monitor.progress(whole(fraction)),
    curve: (point) => monitor.curve({ ...point, fraction: whole(point.fraction) }),
    note: (message) => monitor.note(message),
    touches: monitor.touches,
    checkpoints: checkpoints && {
      load: (key) => checkpoints.load(`${name}/${key}`),
      save: (key, state) => checkpoints.save(`${name}/${key}`, state),
    },
  }
}

/** The same stage, without what belongs to the reconstructor alone: its held-out curves and the word on the device. */
export function aside(monitor: Monitor): Monitor {
  return {
    ...monitor,
    curve: ({ fraction, loss }) => monitor.curve({ fraction, loss }),
    note: () => undefined,
  }
}

/** Trains a part, unless an interrupted run had finished it already. */
export async function once<Part extends { save(): Uint8Array }>(
  { checkpoints }: Monitor,
  train: () => Promise<Part>,
  load: (saved: Uint8Array) => Promise<Part>,
): Promise<Part> {
  const saved = checkpoints?.load('finished')
  if (saved) return load(saved)
  const part = await train()
  checkpoints?.save('finished', part.save())
  return part
}
