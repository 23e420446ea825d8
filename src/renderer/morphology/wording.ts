import { counted } from '../../core/counted.ts'
import { type Affix, spellAffix } from '../../core/morphology/affixes.ts'
import type { AffixView } from '../../shared/morphology/contract.ts'

const subjectOf = (affix: Affix): string =>
  ({
    prefix: `Initial ${spellAffix(affix)}`,
    suffix: `Final ${spellAffix(affix)}`,
    infix: `The infix ${spellAffix(affix)}`,
    reduplication: 'A copy of the root, or of a part of it,',
  })[affix.kind]

/** “Final -ki is left over in 41 forms.” */
export function evidenceFor(affix: AffixView): string {
  const { settled, offered } = affix
  const done =
    settled === 0 ? '' : `, and already outside the cognate part of ${offered === 0 ? 'all' : settled}`
  return `${subjectOf(affix)} is left over in ${counted(settled + offered, 'form')}${done}.`
}
