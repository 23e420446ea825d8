import { z } from 'zod'
import type { Amendment } from '../../core/hypotheses/hypothesis.ts'
import { lawLimits } from '../../core/laws/rule.ts'
import { id } from '../request.ts'
import { revision } from '../revisions/revision.ts'

export const amendment: z.ZodType<Amendment, Amendment> = z.union([
  revision,
  z.strictObject({ kind: z.literal('laws'), language: id, text: z.string().max(lawLimits.characters) }),
])

export const amendments = z.array(amendment).max(1000).readonly()
