interface Moment {
  time: number
  fraction: number
}

/** A stage starts slowly, so its pace counts only when it has done this share of what was left. */
const leastShare = 0.05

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
    const isUnderWay = fraction - current.fraction >= leastShare * (1 - current.fraction)
    return (isUnderWay ? since(current) : null) ?? since(first)
  }
}
