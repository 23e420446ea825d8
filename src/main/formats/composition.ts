import type { Word } from '../../core/lexicon/cognates.ts'
import type { Dataset, Notice } from '../../core/lexicon/dataset.ts'

/**
 * Makes one segment of a token that a source has both composed and decomposed, as `ã` and `a` + U+0303. A token that
 * is always written one way stays exactly as given, and so does the text as typed.
 */
export function unifyComposition({ forms, sets }: Dataset): Notice[] {
  const tokens = new Set<string>()
  for (const { segments } of forms) for (const token of segments) tokens.add(token)
  const twins = [...Map.groupBy(tokens, (token) => token.normalize())].filter(([, ways]) => ways.length > 1)
  if (twins.length === 0) return []
  const composed = new Map(twins.flatMap(([token, ways]) => ways.map((way) => [way, token] as const)))
  const unified = (word: Word): Word => word.map((token) => composed.get(token) ?? token)
  for (const form of forms) form.segments = unified(form.segments)
  for (const member of sets.flatMap(({ members }) => members)) {
    if (member.alignment) member.alignment = unified(member.alignment)
  }
  return twins.map(([token]) => ({
    kind: 'changed',
    message: `“${token}” is encoded in more than one way. All were read as the same segment.`,
  }))
}
