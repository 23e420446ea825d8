import type { Concordance } from '../../shared/hypotheses/contract.ts'
import type { Document } from './dictionary/document.ts'

/** The list from old form to new, in the order of the old forms, after the revisions that lead from one to the other. */
export function concordanceDocument({ name, amendments, forms }: Concordance, proto: string): Document {
  const { compare } = new Intl.Collator('en')
  const rows = forms
    .toSorted((one, other) => compare(one.before, other.before))
    .map(({ set, before, after }) => [[before], [after], [set]])
  return {
    title: `${proto}: old and new forms`,
    subtitle: name,
    sections: [
      { title: 'Revisions', blocks: amendments.map((text) => ({ kind: 'text', runs: [text] })) },
      {
        title: 'Protoforms',
        blocks: [{ kind: 'table', header: [['Old form'], ['New form'], ['Set']], rows }],
      },
    ],
  }
}
