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

export function hubSource(name: PretrainedName): Source {
  const address = addressOf(name)
  const { host } = new URL(address)
  const otherWay = `Or fetch ${needed(name)} from ${address} in some other way, and take them from a folder.`
  return {
    async *read(file, signal) {
      const response = await fetch(`${address}/resolve/main/${file.name}`, { signal }).catch(() => {
        throw new UserError(`Cannot reach ${host}. Check the internet connection and try again. ${otherWay}`)
      })
      if (!response.ok || !response.body) {
        await response.body?.cancel()
        throw new UserError(
          `${host} did not give ${file.name} (HTTP ${response.status}). Try again later. ${otherWay}`,
        )
      }
      try {
        yield* response.body
      } catch {
        throw new UserError(
          `The connection to ${host} broke off, and nothing was kept. Try again. ${otherWay}`,
        )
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
    async *read(file, signal) {
      const path = join(folder, file.name)
      try {
        yield* createReadStream(path, { signal, highWaterMark: 1 << 20 })
      } catch (error) {
        throw fileError('read', path, error)
      }
    },
    mismatch: (file) =>
      `${join(folder, file.name)} is damaged, or belongs to a model other than ${name}, so nothing was taken. ` +
      `The files must be those of ${repository} on Hugging Face, unchanged.`,
  }
}
