import { spawn } from 'node:child_process'
import { constants } from 'node:os'
import { root } from './paths.js'
import { SetupError } from './report.js'

/** @import { SpawnOptions } from 'node:child_process' */

/**
 * How a process ended: with an exit code, or by a signal.
 * @typedef {{ code: number | null, signal: NodeJS.Signals | null }} Ending
 */

/** @type {NodeJS.Signals[]} */
const stopSignals = ['SIGINT', 'SIGTERM', 'SIGHUP']

/** Thrown when a signal stops a step of set-up. */
export class Interruption extends Error {
  /** @param {NodeJS.Signals} signal */
  constructor(signal) {
    super(`Stopped by ${signal}`)
    this.signal = signal
  }
}

/**
 * Runs a program to its end, passing on any signal that asks this process to stop.
 * @param {string} program
 * @param {string[]} args
 * @param {SpawnOptions} options
 * @returns {Promise<Ending & { received?: NodeJS.Signals, stdout: string, stderr: string }>}
 */
async function supervise(program, args, options) {
  const child = spawn(program, args, { cwd: root, ...options })
  const output = { stdout: '', stderr: '' }
  child.stdout?.setEncoding('utf8').on('data', (text) => (output.stdout += text))
  child.stderr?.setEncoding('utf8').on('data', (text) => (output.stderr += text))

  /** @type {NodeJS.Signals | undefined} */
  let received
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    received = signal
    // A Windows console sends Ctrl-C to the child itself, and kill() would leave it no time to clean up.
    if (process.platform !== 'win32') child.kill(signal)
  }
  for (const signal of stopSignals) process.on(signal, forward)
  try {
    /** @type {Ending} */
    const ending = await new Promise((resolve, reject) => {
      child.on('error', (error) => reject(new SetupError(`Cannot start ${program}: ${error.message}`)))
      child.on('close', (code, signal) => resolve({ code, signal }))
    })
    return { ...ending, ...output, received }
  } finally {
    for (const signal of stopSignals) process.off(signal, forward)
  }
}

/**
 * Runs a program for the user, with this process's input and output.
 * @param {string} program
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 * @returns {Promise<Ending & { stdout: string }>} With what it printed, if the options pipe that.
 */
export function runInForeground(program, args, options) {
  return supervise(program, args, { stdio: 'inherit', ...options })
}

/**
 * Runs a step of set-up in silence and returns its standard output. If it fails, the `SetupError` holds all
 * that it printed.
 * @param {string} program
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 * @returns {Promise<string>}
 */
export async function runStep(program, args, options) {
  const result = await supervise(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options })
  if (result.received) throw new Interruption(result.received)
  if (result.code === 0) return result.stdout
  throw new SetupError(`${result.stdout}${result.stderr}\nThis failed: ${program} ${args.join(' ')}`.trim())
}

/**
 * @param {string[]} args
 * @param {string} [cwd]
 * @returns {Promise<string>}
 */
export function npm(args, cwd = root) {
  // Under `npm install --global`, that setting would be inherited.
  const settings = ['--global=false', '--no-audit', '--no-fund', '--loglevel=error']
  const words = [...args, ...settings]
  // On Windows, npm is a batch file. No argument has a space.
  if (process.platform === 'win32') return runStep(`npm ${words.join(' ')}`, [], { cwd, shell: true })
  return runStep('npm', words, { cwd })
}

/**
 * Ends this process as another ended, so that the shell sees the same exit code or signal.
 * @param {Ending} ending
 */
export function endLike({ code, signal }) {
  process.exitCode = signal ? 128 + constants.signals[signal] : (code ?? 1)
  if (signal && stopSignals.includes(signal)) process.kill(process.pid, signal)
}
