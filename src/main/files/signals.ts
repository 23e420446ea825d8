/** The ways in which a terminal asks a command to stop. SIGBREAK is Ctrl+Break, on Windows. */
export const stopSignals = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'] as const

/** Ends the process as a signal that it had put off would have. Windows cannot raise them all. */
export function endBy(signal: NodeJS.Signals): void {
  process.kill(process.pid, process.platform === 'win32' ? 'SIGINT' : signal)
}
