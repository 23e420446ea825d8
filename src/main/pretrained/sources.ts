import { createReadStream, existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '../../core/errors.ts'
import type { PretrainedName } from '../../shared/pretrained/weights.ts'
import { fileError } from '../file-errors.ts'
import type { Source } from './install.ts'
import { releases } from './releases.ts'

/** The model's page on Hugging Face, or on the mirror that HF_ENDPOINT names. */
export function addressOf(name: PretrainedName): string {
  const hub = URL.parse(process.env.HF_ENDPOINT || 'https://huggingface.co')
  if (!hub?.protocol.startsWith('http')) throw new UserError('HF_ENDPOINT is not a web address.')
  return `${hub.origin}${hub.pathname.replace(/\/+$/, '')}/${releases[name].repository}`
}

const needed = (name: PretrainedName): string =>
  new Intl.ListFormat('en-GB').format(releases[name].files.map((file) => file.name))

/** How often a file is asked for in one download, as long as each try brings more of it. */
const mostTries = 10

export function hubSource(name: PretrainedName): Source {
  const address = addressOf(name)
  const { host } = new URL(address)
  const otherWay = `Or fetch ${needed(name)} from ${address} in some other way, and take them from a folder.`

  /** Asks for a file from the byte `start` on. A server may send it from its beginning instead. */
  async function request(file: string, start: number, signal: AbortSignal): Promise<Response> {
    const headers: Record<string, string> = start > 0 ? { range: `bytes=${start}-` } : {}
    const url = `${address}/resolve/${releases[name].revision}/${file}`
    const response = await fetch(url, { headers, signal }).catch(() => {
      throw new UserError(`Cannot reach ${host}. Check the internet connection and try again. ${otherWay}`)
    })
    if (response.ok) return response
    await response.body?.cancel()
    throw new UserError(
      `${host} did not give ${file} (HTTP ${response.status}). Try again later. ${otherWay}`,
    )
  }

  return {
    resumes: true,
    async *read(file, start, signal) {
      let have = start
      for (let tries = 1; ; tries++) {
        const before = have
        const response = await request(file.name, have, signal)
        let position = response.status === 206 ? have : 0
        try {
          for await (const chunk of response.body ?? []) {
            position += chunk.length
            if (position <= have) continue
            yield chunk.subarray(chunk.length - (position - have))
            have = position
          }
          // Less than is here already is not the file, but perhaps a network's sign-in page.
          if (position >= have) return
        } catch {
          if (have === file.bytes) return
        }
        if (have === before || tries === mostTries) {
          throw new UserError(
            `The connection to ${host} broke off. Try again, and the download goes on from where it stopped. ${otherWay}`,
          )
        }
      }
    },
    mismatch: (file) =>
      `What ${host} sent is not the published ${file.name} of ${name}, so nothing was kept. ` +
      `If this network has a sign-in page, sign in and try again. ${otherWay}`,
  }
}

export function folderSource(name: PretrainedName, folder: string): Source {
  const { files, repository } = releases[name]
  const advice = `It must hold ${needed(name)}, from ${repository} on Hugging Face.`
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    throw new UserError(`There is no folder ${folder}.`)
  }
  const missing = files
    .map((file) => file.name)
    .filter((file) => !existsSync(join(folder, file)) || !statSync(join(folder, file)).isFile())
  if (missing.length > 0) throw new UserError(`The folder ${folder} lacks ${missing.join(', ')}. ${advice}`)
  return {
    resumes: false,
    async *read(file, start, signal) {
      const path = join(folder, file.name)
      try {
        yield* createReadStream(path, { start, signal, highWaterMark: 1 << 20 })
      } catch (error) {
        throw fileError('read', path, error)
      }
    },
    mismatch: (file) =>
      `${join(folder, file.name)} is damaged, or belongs to a model other than ${name}, so nothing was taken. ` +
      `The files must be those of ${repository} on Hugging Face, unchanged.`,
  }
}
