import { execFile } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { hasPack, packFolder, provider, withPack } from './pack.ts'

export interface Card {
  name: string
  /** The driver's version, such as "580.95.05". */
  driver: string
  /** The compute capability, such as 8.6. NaN if the driver does not tell. */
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
    card:
      name && driver ? { name, driver, capability: parseFloat(await query('compute_cap')) } : cardOfKernel(),
    hasPack: hasPack(),
    missing: hasPack() ? await missingLibraries() : [],
  }
}

/** The driver may run without nvidia-smi, which Debian packages apart, and which fails after an update until a restart. */
function cardOfKernel(): Card | null {
  const version = '/sys/module/nvidia/version'
  if (!existsSync(version)) return null
  return { name: 'The NVIDIA card', driver: readFileSync(version, 'utf8').trim(), capability: NaN }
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
