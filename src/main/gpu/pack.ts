// The GPU pack: ONNX Runtime's CUDA provider with the NVIDIA libraries that it needs. scripts/gpu-pack.ts builds it.
import { createHash } from 'node:crypto'
import { createReadStream, existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { delimiter, join } from 'node:path'
import { cacheFolder } from '../pretrained/cache.ts'

export interface Pack {
  /** The version of ONNX Runtime. A provider works with no other. */
  runtime: string
  /** The `digestOf` its files. */
  digest: string
}

export const pack: Pack = {
  runtime: '1.31.1',
  digest: 'b8e2e89af5fae8341051f02f10ce7fbcec89790640f1ad310e980db6611e1eea',
}

export const packFile = `urform-gpu-${pack.runtime}-linux-x64.tar.gz`
export const provider = 'libonnxruntime_providers_cuda.so'

type System = Pick<NodeJS.Process, 'platform' | 'arch'>

export function suitsPack({ platform, arch }: System = process): boolean {
  return platform === 'linux' && arch === 'x64'
}

/** Holds the installed pack, and any that an earlier version left. */
export function packsFolder(): string {
  return join(cacheFolder(), 'gpu')
}

export function packFolder({ runtime }: Pack = pack): string {
  return join(packsFolder(), runtime)
}

export function hasPack(): boolean {
  return existsSync(packFolder())
}

/**
 * The environment for a process that runs models. The runtime looks for its provider beside itself, so the pack has a
 * copy of the runtime, which this has the loader find first.
 */
export function withPack(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  if (!hasPack()) return env
  return { ...env, LD_LIBRARY_PATH: [packFolder(), env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter) }
}

/** One SHA-256 hash for the names and contents of a folder's files. */
export async function digestOf(folder: string, signal?: AbortSignal): Promise<string> {
  const whole = createHash('sha256')
  for (const name of (await readdir(folder)).sort()) {
    const own = createHash('sha256')
    for await (const chunk of createReadStream(join(folder, name), { signal })) own.update(chunk as Buffer)
    whole.update(`${own.digest('hex')}  ${name}\n`)
  }
  return whole.digest('hex')
}
