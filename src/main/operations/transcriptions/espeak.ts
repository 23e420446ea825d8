import { execFile, type ExecFileException } from 'node:child_process'
import { delimiter, join } from 'node:path'
import { Cancelled, UserError } from '../../../core/errors.ts'
import { needsNames, type VoiceAnswer } from '../../../core/transcriptions/answers.ts'
import { type InstalledVoice, parseVoices } from './voices.ts'

const installAdvice =
  'eSpeak NG, which makes the transcriptions, is not installed. ' +
  'On Debian or Ubuntu, run “sudo apt install espeak-ng”; on Fedora, “sudo dnf install espeak-ng”; ' +
  'on a Mac, “brew install espeak-ng”. ' +
  'On Windows, run the installer espeak-ng.msi from github.com/espeak-ng/espeak-ng/releases.'

/** Where its installers put it, for an app that is started without the shell's search path. */
const usualFolders: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['/opt/homebrew/bin', '/usr/local/bin', '/opt/local/bin'],
  win32: [join(process.env.ProgramFiles ?? 'C:\\Program Files', 'eSpeak NG')],
}

const batchTimeout = 60_000

/** Windows has no signals, and gives a program that crashed an exit code from here on. */
const windowsCrash = 0xc000_0000

/** The user's installed eSpeak NG. Text reaches it only on standard input, and never through a shell. */
export class Espeak {
  readonly #program: string

  constructor(program = 'espeak-ng') {
    this.#program = program
  }

  async voices(): Promise<InstalledVoice[]> {
    const voices = parseVoices((await this.#run(['--voices'], '')) ?? '')
    if (voices.length === 0) throw new UserError('eSpeak NG lists no voices. Install it again.')
    return voices
  }

  /** What the voice makes of each text. One that eSpeak NG crashes on has no phonemes. */
  async answers(
    voice: InstalledVoice,
    texts: readonly string[],
    signal?: AbortSignal,
  ): Promise<VoiceAnswer[]> {
    const [printed, named] = await Promise.all([
      this.read(voice, texts, signal),
      needsNames(voice.id) ? this.read(voice, texts, signal, '-x') : [],
    ])
    return printed.map((ipa, at) => ({ ipa: ipa ?? '', names: named[at] ?? undefined }))
  }

  /**
   * The phonemes of each text, or null for one that eSpeak NG crashes on. An empty line follows each text, and must
   * come back in its place. A batch in which one does not is halved, so no answer can slip to another text.
   */
  async read(
    voice: InstalledVoice,
    texts: readonly string[],
    signal?: AbortSignal,
    notation: '--ipa' | '-x' = '--ipa',
  ): Promise<(string | null)[]> {
    if (texts.length === 0) return []
    // Brackets would begin phoneme codes, and control characters commands.
    const input = texts.map((text) => `${text.replace(/[[\]<>\p{Cc}]/gu, ' ')}\n\n`).join('')
    // It makes the sound even when quiet, so fast speech without a final pause halves the time.
    const options = ['-q', '-z', '-s', '449', '-b', '1', notation, '--sep=z']
    const output = await this.#run([...options, '-v', voice.file], input, signal)
    // Its separator z is the zero-width non-joiner, the only one that is in no phoneme's name.
    const lines = output
      ?.split(/\r?\n/)
      .map((line) => line.trim().replaceAll('_', '‗').replaceAll('\u200C', '_'))
    if (texts.length === 1) return [lines?.join(' ').trim() ?? null]
    if (
      lines?.length === 2 * texts.length + 1 &&
      lines.every((line, index) => index % 2 === 0 || line === '')
    )
      return texts.map((_, index) => lines[2 * index]!)
    const half = Math.ceil(texts.length / 2)
    const first = await this.read(voice, texts.slice(0, half), signal, notation)
    return [...first, ...(await this.read(voice, texts.slice(half), signal, notation))]
  }

  /** Answers with its output, or with null if it crashed. */
  #run(options: string[], input: string, signal?: AbortSignal): Promise<string | null> {
    const PATH = [process.env.PATH, ...(usualFolders[process.platform] ?? [])].join(delimiter)
    const settings = { env: { ...process.env, PATH }, signal, timeout: batchTimeout, windowsHide: true }
    return new Promise((resolve, reject) => {
      const ended = (error: ExecFileException | null, output: string, complaint: string): void => {
        if (!error) resolve(output)
        else if (signal?.aborted) reject(new Cancelled())
        else if (error.code === 'ENOENT') reject(new UserError(installAdvice))
        else if (error.killed)
          reject(new UserError('eSpeak NG did not answer in a minute. The project is unchanged.'))
        else if (error.signal || Number(error.code) >= windowsCrash) resolve(null)
        else reject(new UserError(`eSpeak NG failed: ${complaint.trim().split('\n')[0] || error.code}`))
      }
      const { stdin } = execFile(this.#program, options, { ...settings, maxBuffer: 1 << 26 }, ended)
      // If it ends before it has read everything, `ended` hears why.
      stdin?.on('error', () => undefined).end(input)
    })
  }
}
