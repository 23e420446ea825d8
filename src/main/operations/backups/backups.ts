import { copyFileSync, existsSync, realpathSync } from 'node:fs'
import { chmod, copyFile, stat } from 'node:fs/promises'
import { parse } from 'node:path'
import { messageOf, UserError } from '../../../core/errors.ts'
import type { BackupList, BackupView } from '../../../shared/backups/contract.ts'
import { onFile } from '../../file-errors.ts'
import { checkWritable } from '../../files/output.ts'
import { Backups, contentOfBackup } from '../../project/backups.ts'
import { renamePatiently } from '../../files/atomic.ts'
import { discard, draftFor } from '../../files/drafts.ts'
import { journalOf, publish } from '../../project/drafts.ts'
import { DamagedProject, OpenElsewhere } from '../../project/failures.ts'
import { describeHolder, Marker } from '../../project/marker.ts'
import { Project } from '../../project/project.ts'
import type { WorkerPool } from '../../workers/pool.ts'

/** In milliseconds. The first backup waits until the window has drawn the project. */
export const backupTimes = { first: 3000, between: 10 * 60_000 }

/**
 * Backs a project up soon, and then at intervals, until the returned function is called.
 * A failure is reported once, and again only if its cause changes or a backup has succeeded since.
 */
export function keepBackedUp(
  project: Pick<Project, 'backUp'>,
  report: (message: string) => void,
): () => void {
  let reported: string | null = null
  async function backUp(): Promise<void> {
    const failure = await project.backUp('automatic').then(() => null, messageOf)
    if (failure !== null && failure !== reported) report(failure)
    reported = failure
  }
  const timers = [setTimeout(backUp, backupTimes.first), setInterval(backUp, backupTimes.between)]
  for (const timer of timers) timer.unref()
  return () => timers.forEach(clearTimeout)
}

export async function listBackups(path: string): Promise<BackupList> {
  const store = new Backups(path)
  const backups: BackupView[] = []
  for (const backup of onFile('read', store.folder, () => store.list())) {
    const { name, time, reason } = backup
    backups.push({ name, time, reason, content: contentOfBackup(backup) })
    await new Promise((resolve) => setImmediate(resolve))
  }
  return { project: parse(path).name, folder: store.folder, backups }
}

/**
 * Puts the backup called `name` in the place of the project at `path`, which becomes a backup itself, even if it
 * is damaged. `release` is called once the backup has proved sound, for the caller to close the project.
 */
export async function restoreBackup(
  path: string,
  name: string,
  pool: WorkerPool,
  release?: () => Promise<void>,
): Promise<void> {
  const backup = new Backups(path).list().find((listed) => listed.name === name)
  if (!backup) throw new UserError(`That backup of ${path} no longer exists.`)
  const file = existsSync(path) ? realpathSync(path) : path
  checkWritable(file)
  const holder = existsSync(file) ? new Marker(file).elsewhere() : null
  if (holder)
    throw new OpenElsewhere(
      `${path} is open ${describeHolder(holder)}, so nothing was restored. Close it there first.`,
    )
  const draft = draftFor(file)
  try {
    await copyFile(backup.path, draft).catch((error: unknown) =>
      onFile('write', path, () => {
        throw error
      }),
    )
    await chmod(draft, (await stat(existsSync(file) ? file : draft)).mode | 0o600)
    if (!contentOfBackup(backup) || !(await pool.run('integrity', 'isIntact', draft)))
      throw new UserError(`${backup.path} is damaged, so nothing was restored. Choose another backup.`)
    await release?.()
    if (existsSync(path)) await keepReplaced(path, pool)
    onFile('write', path, () => publish(draft, file))
  } finally {
    discard(draft)
  }
}

async function keepReplaced(path: string, pool: WorkerPool): Promise<void> {
  try {
    const project = Project.open(path)
    project.pool = pool
    await project.backUp('restore').finally(() => project.close())
  } catch (error) {
    if (!(error instanceof DamagedProject)) throw error
    const kept = new Backups(path).addNow('damaged', (draft) => copyFileSync(path, draft))
    if (existsSync(journalOf(path))) renamePatiently(journalOf(path), journalOf(kept))
  }
}
