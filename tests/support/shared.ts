import { existsSync } from 'node:fs'
import { join } from 'node:path'

const folder = join(import.meta.dirname, '../../../shared/data')

/** Whether the evaluation data, which is not part of the repository, lies beside the checkout. */
export const hasSharedData = existsSync(folder)

export const sharedData = (path: string) => join(folder, path)
