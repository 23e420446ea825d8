interface Moment {
  time: number
  fraction: number
}

/**
 * Estimates the seconds left from the pace of the current stage, and until that is known, from the pace since the first
 * report, which leaves start-up out. The estimate is null until there is enough to go by.
 */
export function timeLeftEstimator(
  now: () => number = () => performance.now(),
): (fraction: number, stage?: string) => number | null {
  let first: Moment | undefined
  let current: (Moment & { stage: string | undefined }) | undefined
  return (fraction, stage) => {
    const time = now()
    first ??= { time, fraction }
    if (!current || current.stage !== stage) current = { time, fraction, stage }
    const since = (start: Moment): number | null => {
      const seconds = (time - start.time) / 1000
      const done = fraction - start.fraction
      return seconds < 2 || done <= 0 ? null : Math.max(0, (seconds / done) * (1 - fraction))
    }
    return since(current) ?? since(first)
  }
}
