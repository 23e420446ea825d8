import { z } from 'zod'
import { id, typed, word } from './request.ts'

/** A column of the lexicon: a language's id, or a field of the set. */
export const column = z.union([id, z.enum(['code', 'gloss', 'note'])])
export type Column = z.infer<typeof column>

function kind<Kind extends string, Shape extends z.ZodRawShape>(
  name: Kind,
  shape: Shape,
): z.ZodObject<{ kind: z.ZodLiteral<Kind> } & Shape, z.core.$strict> {
  return z.strictObject({ kind: z.literal(name), ...shape })
}

/** Every change that the window can ask for. Each is one step of the history. */
export const edit = z.discriminatedUnion('kind', [
  /** A language's cell holds its forms, separated by semicolons. Rejected protoforms are not part of it. */
  kind('setCells', { cells: z.array(z.strictObject({ set: id, column, text: typed })).min(1) }),
  kind('addSet', { gloss: typed.default('') }),
  kind('removeSets', { sets: z.array(id).min(1) }),

  kind('addLanguage', { name: typed }),
  kind('setTarget', { language: id.nullable() }),

  /** Makes a candidate the set's preferred protoform. Without `model`, it counts as typed by the linguist. */
  kind('accept', { set: id, segments: word, text: typed.optional(), model: id.optional() }),
  kind('reject', { set: id, segments: word, model: id.optional() }),
  /** Takes back the rejection of a candidate. */
  kind('reconsider', { set: id, segments: word }),
  kind('defer', { set: id, deferred: z.boolean() }),
])
export type Edit = z.output<typeof edit>
export type EditOf<Kind extends Edit['kind']> = Extract<Edit, { kind: Kind }>
