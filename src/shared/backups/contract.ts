import { z } from 'zod'
import { nothing, request } from '../request.ts'

/** Why a backup was made. The word ends its file's name. */
export const backupReasons = [
  'automatic',
  'manual',
  'import',
  'upgrade',
  'restore',
  'rescue',
  'damaged',
] as const
export type BackupReason = (typeof backupReasons)[number]

/** Ends every message about a failure that a backup can mend. The window offers the backups beside it. */
export const restoreAdvice = 'Restore it from a backup.'

export interface BackupView {
  /** The file's name, without its folder. */
  name: string
  /** An ISO 8601 time. */
  time: string
  reason: BackupReason
  /** Null if the backup cannot be read. */
  content: { sets: number; forms: number; lastChange: string | null } | null
}

export interface BackupList {
  /** The project's name. */
  project: string
  folder: string
  /** The newest first. */
  backups: BackupView[]
}

/** The open project, or the one that last proved too damaged to open. */
const subject = z.enum(['open', 'damaged'])
export type BackupSubject = z.infer<typeof subject>

export const backupRequests = {
  'backups.list': request(subject).answers<BackupList>(),
  'backups.make': request(nothing).answers<void>(),
  /** Only a name from the list is accepted. The restored project is opened. */
  'backups.restore': request(z.strictObject({ subject, name: z.string() })).answers<void>(),
  /** Opens the folder of backups in the system's file manager. */
  'backups.showFolder': request(subject).answers<void>(),
}
