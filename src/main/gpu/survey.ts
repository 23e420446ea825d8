import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { hasPack, packFolder, provider, withPack } from './pack.ts'

export interface Card {
  name: string
  /** The driver's version, such as "580.95.05". */
  driver: string
  /** The compute capability, such as 8.6. NaN if the driver is too old to tell. */
  capability: number
}

/** What a computer has of all that CUDA needs. */
export interface CudaSurvey {
  /** The first that NVIDIA's driver reports, which is the one that Urform uses. */
  card: Card | null
  hasPack: boolean
  /** The libraries that the pack's provider needs and does not find. */
  missing: string[]
}

/** The provider opens this only for a recurrent network, so the loader does not list it. */
const cudnn = 'libcudnn.so.9'

export async function surveyCuda(): Promise<CudaSurvey> {
  const query = (fields: string): Promise<string> =>
    output('nvidia-smi', [`--query-gpu=${fields}`, '--format=csv,noheader', '--id=0'])
  const [name, driver] = (await query('name,driver_version')).trim().split(', ')
  return {
    card: name && driver ? { name, driver, capability: parseFloat(await query('compute_cap')) } : null,
    hasPack: hasPack(),
    missing: hasPack() ? await missingLibraries() : [],
  }
}

async function missingLibraries(): Promise<string[]> {
  const needed = await output('ldd', [join(packFolder(), provider)])
  return [
    ...[provider, cudnn].filter((name) => !existsSync(join(packFolder(), name))),
    ...new Set(Array.from(needed.matchAll(/(\S+) => not found/g), ([, name]) => name!)),
  ]
}

/** Empty if the program is absent or fails. */
function output(program: string, args: string[]): Promise<string> {
  return promisify(execFile)(program, args, { env: { ...withPack(), LC_ALL: 'C' }, timeout: 20_000 }).then(
    ({ stdout }) => stdout,
    () => '',
  )
}
