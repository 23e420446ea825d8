import { inferTree } from '../../core/family/inference/infer.ts'
import { compare } from '../../core/lab/comparison.ts'
import { Leniency, type LeniencyRules } from '../../core/lab/leniency.ts'
import type { Run } from '../../core/lab/results.ts'
import { draftLaws } from '../../core/laws/drafting/draft.ts'
import { Phonology } from '../../core/laws/phonology.ts'
import { planMerge } from '../../core/merging/merge.ts'
import { loadFeatureTable } from '../feature-table.ts'
import { editFor, previewChange } from './correspondences/changes.ts'
import { sharedDeviations } from './correspondences/deviations.ts'
import { listPatterns, patternDetails } from './correspondences/patterns.ts'
import { printedCorrespondences } from './correspondences/printing.ts'
import {
  correspondenceTable,
  outcomeViews,
  segmentView,
  setsWithCorrespondence,
} from './correspondences/reflexes.ts'
import { irregularSets, regularityOf } from './correspondences/regularity.ts'
import { dividedLaws } from './family/common-laws.ts'
import { sharedInnovations } from './family/innovations.ts'
import { printedInnovations } from './family/printing.ts'
import { compareHypotheses, draftingMaterialUnder } from './hypotheses/comparison.ts'
import { deriveAll } from './laws/daughters.ts'
import { printedLaws } from './laws/printing.ts'
import { daughterLaws, draftingMaterial, problemIn, tryLaws } from './laws/trials.ts'
import { loanOffers } from './loans/offers.ts'
import { morphologyOf } from './morphology/views.ts'
import { revisionOffers } from './offers/revisions.ts'
import { Replica, type Update } from './replica.ts'
import { toneTable } from './tones/table.ts'
import { derivationCounts } from './revisions/breakage.ts'
import { previewRevision, revisionEdit, soundPatterns, soundSystem } from './revisions/previews.ts'
import { sourceSplits } from './sources/splits.ts'

const questions = {
  update: (replica: Replica, update: Update) => replica.update(update),
  alignment: (replica: Replica, set: number) => replica.alignmentView(set),
  ...{ listPatterns, patternDetails, previewChange, editFor },
  ...{ correspondenceTable, setsWithCorrespondence, outcomeViews, segmentView, regularityOf, irregularSets },
  ...{ soundSystem, soundPatterns, previewRevision, revisionEdit, derivationCounts },
  ...{ compareHypotheses, draftingMaterialUnder },
  ...{ daughterLaws, tryLaws, problemIn, deriveAll, draftingMaterial, printedLaws },
  ...{ printedCorrespondences, printedInnovations },
  sourceSplits,
  ...{ sharedInnovations, dividedLaws, morphologyOf },
  ...{ sharedDeviations, loanOffers },
  ...{ revisionOffers, toneTable },
}

/** These need no replica. */
const computations = {
  planMerge,
  inferTree,
  draftLaws: ({ examples, inventory }: ReturnType<typeof draftingMaterial>) =>
    draftLaws(examples, new Phonology(inventory, loadFeatureTable)),
  compareRuns: ({
    runs,
    baseline,
    leniency,
  }: {
    runs: Run[]
    baseline?: string | null
    leniency: LeniencyRules
  }) => compare(runs, loadFeatureTable(), baseline, new Leniency(...leniency, loadFeatureTable())),
}

type Questions = {
  [Name in keyof typeof questions]: (
    input: Parameters<(typeof questions)[Name]>[1],
  ) => ReturnType<(typeof questions)[Name]>
}

interface Turn {
  /** Of the node that the next questions are about. */
  scope: number
  /** The replicas of all other nodes are dropped. */
  kept: number[]
}

/** Its worker holds replicas of a project's nodes, and answers questions about one at a time. */
export function serve(): Questions & typeof computations & { turnTo(turn: Turn): void } {
  const replicas = new Map<number, Replica>()
  let replica = new Replica()
  function turnTo({ scope, kept }: Turn): void {
    for (const other of replicas.keys()) if (!kept.includes(other)) replicas.delete(other)
    replica = replicas.get(scope) ?? new Replica()
    replicas.set(scope, replica)
  }
  const bound = Object.entries(questions).map(([name, question]) => [
    name,
    (input: never) => question(replica, input),
  ])
  return { ...(Object.fromEntries(bound) as Questions), ...computations, turnTo }
}
