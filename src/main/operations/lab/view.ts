import type { ProtoNode } from '../../../core/family/node.ts'
import type { Board, LabView } from '../../../shared/lab/contract.ts'
import { listEquivalences, listAcceptedErrors } from '../../project/lab/leniency.ts'
import { runsAt, type StoredRun, waitingRuns } from '../../project/lab/runs.ts'
import { listSearches } from '../../project/lab/searches.ts'
import { listSplits } from '../../project/lab/splits.ts'
import type { Sql } from '../../project/sql.ts'
import { identityOf, labelOf, scoredOn } from './labels.ts'
import { searchView } from './search.ts'

export function labView(sql: Sql, node: ProtoNode): LabView {
  const runs = runsAt(sql, node)
  return {
    next: waitingRuns(sql)[0]?.id ?? null,
    splits: listSplits(sql, node),
    runs: runs.map((run) => ({ ...run, label: labelOf(run.settings) })),
    searches: listSearches(sql)
      .filter((search) => search.node === node.proto)
      .map((search) => searchView(search, runs)),
    boards: boardsOf(runs),
    pardons: listAcceptedErrors(sql),
    equivalences: listEquivalences(sql),
  }
}

/** A search's trials are left out: the best of many is no fair sample. */
export function boardsOf(runs: readonly StoredRun[]): Board[] {
  const finished = runs.filter(({ status, search }) => status === 'done' && search === null).toReversed()
  const groups = [
    ...Map.groupBy(finished, ({ split, on, record }) => `${split.id} ${on} ${record?.dataHash}`).values(),
  ] as [StoredRun, ...StoredRun[]][]
  return groups.map((group) => {
    const [newest] = group
    const versions = groups.filter(([other]) => scoredOn(other) === scoredOn(newest))
    const data = versions.length > 1 ? `, data ${newest.record?.dataHash.slice(0, 6)}` : ''
    const distinct = new Map(group.toReversed().map((run) => [identityOf(run), run.id]))
    return {
      id: Math.min(...group.map(({ id }) => id)),
      label: scoredOn(newest) + data,
      runs: [...distinct.values()],
    }
  })
}
