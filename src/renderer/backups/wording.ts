import type { BackupReason } from '../../shared/backups/contract.ts'

export const occasions: Record<BackupReason, string> = {
  automatic: 'Automatic',
  manual: 'Made by you',
  import: 'Before an import',
  upgrade: 'Before an upgrade',
  restore: 'Before a restore',
  rescue: 'File lost or taken over',
  damaged: 'The damaged file',
}

/** An ISO 8601 time by the user's own clock. */
export function moment(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })
}
