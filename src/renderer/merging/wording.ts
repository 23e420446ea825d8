import type { Byline } from '../../shared/merging/contract.ts'
import { useWorkspace } from '../app/workspace.ts'

export function isOwn({ authorId }: Byline): boolean {
  return authorId === useWorkspace().state?.author.id
}

/** Two people may have one name, and so may one person on two computers. */
export function authorName(byline: Byline): string {
  if (!isOwn(byline)) return byline.author ?? 'Unnamed author'
  const { name } = useWorkspace().state!.author
  return name ? `${name} (you)` : 'You'
}

export function dateAndTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
}

/** The hour of something that happened today, else its day. */
export function when(time: string): string {
  const date = new Date(time)
  const today = date.toDateString() === new Date().toDateString()
  return date.toLocaleString(undefined, today ? { timeStyle: 'short' } : { dateStyle: 'medium' })
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)
