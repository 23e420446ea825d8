/**
 * Estimates the seconds left from the pace since the first report, which leaves start-up out.
 * The estimate is null until there is enough to go by.
 */
export function timeLeftEstimator(
  now: () => number = () => performance.now(),
): (fraction: number) => number | null {
  let first: { time: number; fraction: number } | undefined
  return (fraction) => {
    first ??= { time: now(), fraction }
    const seconds = (now() - first.time) / 1000
    const done = fraction - first.fraction
    return seconds < 2 || done <= 0 ? null : Math.max(0, (seconds / done) * (1 - fraction))
  }
}
