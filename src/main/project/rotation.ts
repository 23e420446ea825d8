import type { BackupReason } from '../../shared/backups/contract.ts'

interface Dated {
  /** An ISO 8601 time. */
  time: string
  reason: BackupReason
}

/** Each rule sorts backups into groups, and keeps the newest backup of so many of the newest groups. */
const rules: { count: number; group(backup: Dated): string | false }[] = [
  { count: 8, group: ({ time }) => time },
  { count: 7, group: ({ time }) => time.slice(0, 'YYYY-MM-DD'.length) },
  { count: 12, group: ({ time }) => time.slice(0, 'YYYY-MM'.length) },
  { count: 5, group: ({ time, reason }) => reason === 'manual' && time },
  { count: 3, group: ({ time, reason }) => reason === 'import' && time },
  { count: 3, group: ({ time, reason }) => (reason === 'restore' || reason === 'rescue') && time },
  { count: Infinity, group: ({ time, reason }) => reason === 'upgrade' && time },
]

/** Which of `backups`, given newest first, no rule keeps. A damaged file stays, and takes no good one's place. */
export function outdated<Backup extends Dated>(backups: readonly Backup[]): Backup[] {
  const good = backups.filter(({ reason }) => reason !== 'damaged')
  const kept = new Set<Backup>()
  for (const { count, group } of rules) {
    const seen = new Set<string>()
    for (const backup of good) {
      const key = group(backup)
      if (key === false || seen.has(key) || seen.size === count) continue
      seen.add(key)
      kept.add(backup)
    }
  }
  return good.filter((backup) => !kept.has(backup))
}
