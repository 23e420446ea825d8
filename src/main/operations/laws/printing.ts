import { applyLaws } from '../../../core/laws/derive.ts'
import { splitComment } from '../../../core/laws/tokens.ts'
import { derivationKey, type PrintedLaws, type SoundHistory } from '../../formats/dictionary/appendices.ts'
import type { Project } from '../../project/project.ts'
import { languagesOf } from '../../project/queries/summary.ts'
import { correspondenceTable } from '../correspondences/index.ts'
import { lawBookOf } from './book.ts'
import { daughterLaws } from './editing.ts'
import { pausing } from '../pausing.ts'

/** The correspondences and the applied laws, for the dictionary. */
export async function soundHistoryOf(project: Project, withDerivations: boolean): Promise<SoundHistory> {
  const book = lawBookOf(project)
  const names = new Map((await project.read(languagesOf)).map(({ id, name }) => [id, name]))
  const printed: PrintedLaws[] = []
  for (const { language, text, rules, derived, total } of await daughterLaws(project)) {
    if (rules === 0) continue
    const laws = await book.applied(language, text)
    const numbers = new Map(laws.rules.map(({ line }, index) => [line, index + 1]))
    const lines = text.split(/\r\n?|\n/).flatMap((line, index) => {
      const [rule, comment] = splitComment(line)
      const printable = { text: rule.trim(), comment: comment.replace(/^(;+|\/\/)/, '').trim() }
      return printable.text || printable.comment
        ? { number: numbers.get(index + 1) ?? null, ...printable }
        : []
    })
    const derivations: PrintedLaws['derivations'] = new Map()
    const descents = withDerivations ? (await book.material(language)).descents : []
    await pausing()(descents, ({ protoform }) => {
      const steps = applyLaws(laws, protoform).steps.map(({ rule, result }) => ({
        number: numbers.get(rule.line)!,
        result: result.map(({ segment }) => segment),
      }))
      derivations.set(derivationKey(protoform), steps)
    })
    printed.push({ language: names.get(language) ?? '', lines, derived, total, derivations })
  }
  const table = await correspondenceTable(project)
  return { table: { ...table, names: table.languages.map((id) => names.get(id) ?? '') }, laws: printed }
}
