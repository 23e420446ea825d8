import { applyLaws } from '../../../core/laws/derive.ts'
import { reworded } from '../../../core/laws/rewording.ts'
import { splitComment } from '../../../core/laws/tokens.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import { type Orthography, plainOrthography } from '../../../core/profiles/orthography.ts'
import { derivationKey, type PrintedLaws } from '../../formats/dictionary/sound-history.ts'
import type { Replica } from '../replica.ts'
import { daughterOf } from './daughters.ts'
import { daughterLaws } from './trials.ts'

/** The applied laws, for the dictionary. */
export function printedLaws(
  replica: Replica,
  {
    names,
    orthographies,
    withDerivations,
  }: { names: Map<number, string>; orthographies: Map<number, Orthography>; withDerivations: boolean },
): PrintedLaws[] {
  const printed: PrintedLaws[] = []
  for (const { language, text, rules, derived, total } of daughterLaws(replica)) {
    if (rules === 0) continue
    const { applied: laws, descents } = daughterOf(replica, language)
    const numbers = new Map(laws.rules.map(({ line }, index) => [line, index + 1]))
    const [parent, own] = [replica.settings.node.parents[language]!, language].map(
      (id) => orthographies.get(id) ?? plainOrthography,
    ) as [Orthography, Orthography]
    const lines = reworded(text.split(/\r\n?|\n/), parent, own).flatMap((line, index) => {
      const [rule, comment] = splitComment(line)
      const printable = { text: rule.trim(), comment: comment.replace(/^(;+|\/\/)/, '').trim() }
      return printable.text || printable.comment
        ? { number: numbers.get(index + 1) ?? null, ...printable }
        : []
    })
    const derivations: PrintedLaws['derivations'] = new Map()
    for (const { protoform, origin } of withDerivations
      ? descents.flatMap((each) => [each, ...(each.rivals ?? [])])
      : []) {
      // The steps are numbered by one language's laws, and could not show what a higher branch has done.
      if (!sameWord(protoform, origin)) continue
      const steps = applyLaws(laws, protoform).steps.map(({ rule, result }) => ({
        number: numbers.get(rule.line)!,
        result: result.map(({ segment }) => segment),
      }))
      derivations.set(derivationKey(protoform), steps)
    }
    printed.push({
      language: names.get(language) ?? '',
      lines,
      derived,
      total,
      derivations,
      orthographies: { parent, own },
    })
  }
  return printed
}
