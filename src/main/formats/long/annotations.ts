import { z } from 'zod'
import { parts } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'

const extra = z.record(z.string(), z.string()).optional()

/** What a wordlist's rows cannot say. Our export puts it in comment lines, which other tools pass over. */
const annotation = z.discriminatedUnion('about', [
  z.object({ about: z.literal('wordlist'), cognates: z.string() }),
  z.object({ about: z.literal('language'), name: z.string(), target: z.boolean().optional(), extra }),
  z.object({
    about: z.literal('set'),
    number: z.number(),
    code: z.string(),
    gloss: z.string().optional(),
    note: z.string().optional(),
    part: z.enum(parts).optional(),
    deferred: z.boolean().optional(),
    /** The set has no alignment, though its morphemes may fill out the alignment cells of compounds. */
    unaligned: z.boolean().optional(),
    extra,
  }),
])
export type Annotation = z.infer<typeof annotation>

const prefix = '# urform '

export function formatAnnotation(content: Annotation): string {
  return prefix + JSON.stringify(content)
}

export function readAnnotations(comments: readonly string[], source: string): Annotation[] {
  return comments
    .filter((line) => line.startsWith(`${prefix}{`))
    .map((line) => {
      try {
        return annotation.parse(JSON.parse(line.slice(prefix.length)))
      } catch {
        throw new UserError(
          `${source}: the comment line “${line.slice(0, 60)}…” is damaged. Repair or remove it.`,
        )
      }
    })
}

/** The value of one of EDICTOR's `#@key=value` lines. */
export function edictorSetting(comments: readonly string[], key: string): string | undefined {
  return comments.find((line) => line.startsWith(`#@${key}=`))?.slice(key.length + 3)
}
