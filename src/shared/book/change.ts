import { z } from 'zod'
import { bookSections, bookSettingsSchema, entryFields, entryStatuses } from '../../core/book/settings.ts'
import { id } from '../request.ts'

/** Some of the book's settings, as they are to become. Languages are given by id, and whatever is not named stays. */
export const bookChange = bookSettingsSchema
  .extend({
    sections: z.partialRecord(z.enum(bookSections), z.boolean()),
    fields: z.partialRecord(z.enum(entryFields), z.boolean()),
    include: z.partialRecord(z.enum(entryStatuses), z.boolean()),
    /** An empty text removes one. */
    abbreviations: z.array(z.strictObject({ language: id, text: z.string().max(40) })),
    node: id.nullable(),
  })
  .partial()
export type BookChange = z.infer<typeof bookChange>
