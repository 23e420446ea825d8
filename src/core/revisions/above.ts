import { written } from '../laws/tokens.ts'
import { inserted, inverse, isRuleFor, linesOf, ruleFor } from './law-text.ts'
import type { Revision } from './revision.ts'

/** The laws that lead to a revised node, which go on to give its new sounds. A split by pattern has no such law. */
export function lawsAbove(text: string, revision: Revision): string {
  const lines = linesOf(text)
  const followedBy = (...rules: string[]): string => inserted(lines, Infinity, ...rules).join('\n')
  switch (revision.kind) {
    case 'rename': {
      const names = new Map(revision.names.map(({ from, to }) => [from, to]))
      const last = lines.findLastIndex((line) => line.trim() !== '')
      const undoes = last >= 0 && isRuleFor(lines[last]!, inverse(names))
      return undoes ? lines.toSpliced(last, 1).join('\n') : followedBy(ruleFor(names))
    }
    case 'merge':
      return followedBy(...revision.sounds.map((sound) => ruleFor(new Map([[sound, revision.into]]))))
    case 'splitByEnvironment':
      return followedBy(
        ...revision.parts.flatMap(({ to, environment }) =>
          to === revision.sound ? [] : `${written(revision.sound)} > ${written(to)} / ${environment}`,
        ),
      )
    case 'splitByPattern':
      return text
  }
}
