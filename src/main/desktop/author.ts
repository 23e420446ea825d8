import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import type { Author } from '../project/log/recording.ts'
import { Stored } from './stored.ts'

/** The user of this computer. The id is made at the first start, so that a name given later covers all their work. */
export function storedAuthor(file: string): Stored<Author> {
  const stored = new Stored(file, z.object({ id: z.string(), name: z.string() }), { id: '', name: '' })
  if (stored.value.id === '') stored.value = { id: randomUUID(), name: '' }
  return stored
}
