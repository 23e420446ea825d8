import type { Word } from '../../../core/lexicon/cognates.ts'
import { type Derivation, derive } from '../../../core/laws/derive.ts'
import type { Project } from '../../project/project.ts'
import { lawBookOf } from './book.ts'
import { pausing } from '../pausing.ts'

/** For each protoform, its derivation in each daughter that has rules. */
export async function deriveAll(
  project: Project,
  protoforms: readonly Word[],
): Promise<Record<number, Derivation>[]> {
  const book = lawBookOf(project)
  const each = pausing()
  const derivations = protoforms.map((): Record<number, Derivation> => ({}))
  for (const [language, text] of await book.texts()) {
    const laws = await book.lastApplied(language, text)
    if (laws.rules.length === 0) continue
    await each(protoforms, (protoform, index) => (derivations[index]![language] = derive(laws, protoform)))
  }
  return derivations
}
