import { verdictOn } from '../../../core/finds/chance.ts'
import type { Ranked } from '../../analysis/finds/service.ts'
import { findsHeader } from '../../formats/results.ts'
import type { Listing } from '../cognates/listing.ts'
import { formIds } from '../cognates/table.ts'

export type { Ranked }

/** The header, and the ranked sets of each form, in the order of the forms. */
export function findTable({ forms, codes }: Listing, ranked: readonly Ranked[]): string[][] {
  const ids = formIds(forms)
  const byForm = Map.groupBy(ranked, ({ form }) => form)
  const rows = forms.flatMap(({ id, language, text, concept }, index) =>
    (byForm.get(id) ?? []).map(({ set, setGloss, rank, score, chance }) => [
      ...[ids[index]!, String(rank), codes.get(set) || String(set), score.toFixed(3)],
      ...[String(Number(chance.toPrecision(3))), verdictOn(chance)],
      ...[language, text, concept, setGloss],
    ]),
  )
  return [findsHeader, ...rows]
}
