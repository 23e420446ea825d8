import type { Dataset } from '../lexicon/dataset.ts'
import type { Clade } from './clade.ts'
import { aliasesIn, type Named } from './names.ts'
import { Family, type Taxon } from './tree.ts'

/** The languages of a dataset as a tree. Their ids are their indexes. */
export function familyIn({
  languages,
  target,
}: Pick<Dataset, 'languages' | 'target'>): Family<Taxon & Named> {
  const taxa = languages.map(
    ({ name, extra, parent = null, reconstructed = false, excluded = false }, id) => ({
      ...{ id, name, aliases: aliasesIn(extra) },
      ...{ parent, reconstructed, excluded },
    }),
  )
  return new Family(taxa, target)
}

/** A language with all below it. */
export function cladeAt(family: Family, id: number, nameOf: (id: number) => string): Clade {
  return {
    name: nameOf(id),
    children: family.childrenOf(id).map((child) => cladeAt(family, child.id, nameOf)),
  }
}
