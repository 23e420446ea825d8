import { z } from 'zod'
import type { Revision } from '../../core/revisions/revision.ts'

const sound = z.string().max(200)
const environment = z.string().max(1000)
const correspondence = z.record(z.string().regex(/^\d+$/), sound)
const list = <Item extends z.ZodType>(item: Item): z.ZodReadonly<z.ZodArray<Item>> =>
  z.array(item).max(2000).readonly()

export const revision: z.ZodType<Revision, Revision> = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('rename'), names: list(z.strictObject({ from: sound, to: sound })) }),
  z.strictObject({
    kind: z.literal('merge'),
    sounds: list(sound),
    into: sound,
    condition: environment.optional(),
  }),
  z.strictObject({
    kind: z.literal('splitByPattern'),
    sound,
    parts: list(z.strictObject({ to: sound, patterns: list(correspondence) })),
  }),
  z.strictObject({
    kind: z.literal('splitByEnvironment'),
    sound,
    parts: list(z.strictObject({ to: sound, environment })),
  }),
])
