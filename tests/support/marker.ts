import { writeFileSync } from 'node:fs'

export const markerOf = (project: string): string => `${project}-open`

/** Puts the marker of another computer beside a project, as a syncing service would. Answers with its text. */
export function markOpen(project: string, host = 'office-pc'): string {
  const text = JSON.stringify({ host, since: '2031-05-17T09:30:00.000Z', session: 'theirs' })
  writeFileSync(markerOf(project), text)
  return text
}
