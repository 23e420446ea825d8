import { counted } from '../../core/counted.ts'

export function percent(fraction: number, digits = 0): string {
  return `${(fraction * 100).toFixed(digits)}%`
}

/** A length of time in its largest fitting unit: "40 seconds", "12 minutes", "2.5 hours". */
export function duration(seconds: number): string {
  if (seconds < 90) return counted(Math.max(1, Math.round(seconds)), 'second')
  if (seconds < 90 * 60) return counted(Math.round(seconds / 60), 'minute')
  return counted(Math.round(seconds / 360) / 10, 'hour')
}

/** An estimate, coarse enough not to flicker. Empty while there is none. */
export function timeLeft(seconds: number | null): string {
  return seconds === null ? '' : `about ${duration(Math.max(5, Math.ceil(seconds / 5) * 5))} left`
}

/** The keys of a command as this platform names them. */
export function keyName(keys: string): string {
  return keys.replaceAll('Ctrl+', shortcut(''))
}

/** The name of a shortcut on this platform: "Ctrl+O" or "⌘O". */
export function shortcut(key: string): string {
  return navigator.userAgent.includes('Macintosh') ? `⌘${key}` : `Ctrl+${key}`
}
