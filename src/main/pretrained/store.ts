import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '../../core/errors.ts'
import { formatBytes, type PretrainedName } from '../../shared/pretrained/weights.ts'
import { shelf } from './cache.ts'
import { releases, sizeOf } from './releases.ts'

export type { PretrainedName }

/** Where the model's files are, or will be. */
export function placeOf(name: PretrainedName): string {
  return join(shelf('pretrained'), name)
}

/** Hashes are checked when the files arrive. Sizes are enough to notice one that was cut short since. */
export function isPresent(name: PretrainedName): boolean {
  return releases[name].files.every((file) => {
    const path = join(placeOf(name), file.name)
    return existsSync(path) && statSync(path).size === file.bytes
  })
}

/** A folder with config.json, tokenizer.json and model.safetensors. It never downloads them. */
export function folderOf(name: PretrainedName): string {
  if (isPresent(name)) return placeOf(name)
  throw new UserError(
    `The pretrained weights of ${name} (${formatBytes(sizeOf(name))}) are not on this computer. ` +
      'In the window, choose flan-t5 under Advanced on the Models screen, and download them or take them from a folder. ' +
      `On the command line, run “urform weights download ${name}” or “urform weights add ${name} FOLDER”.`,
  )
}
