import { join, parse } from 'node:path'
import type { Handlers } from '../../../shared/contract.ts'
import type { labRequests } from '../../../shared/lab/contract.ts'
import {
  analysisOf,
  attestationIn,
  comparisonOf,
  exportComparison,
  missesIn,
} from '../../operations/lab/comparison.ts'
import { equivalencesView } from '../../operations/lab/leniency.ts'
import { describeOutcome, queueRuns, removeRuns, repeatRun, runQueue } from '../../operations/lab/queue.ts'
import { startSearch } from '../../operations/lab/search.ts'
import { makeSplit } from '../../operations/lab/splits.ts'
import { labView } from '../../operations/lab/view.ts'
import { type StoredRun, waitingRuns } from '../../project/lab/runs.ts'
import { deleteSearch, endSearch } from '../../project/lab/searches.ts'
import type { FileDialogs } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'

const tableFiles = {
  tsv: { name: 'Tab-separated table', extensions: ['tsv'] },
  latex: { name: 'LaTeX table', extensions: ['tex'] },
}

export function labHandlers(workbench: Workbench, dialogs: FileDialogs): Handlers<keyof typeof labRequests> {
  const isBusy = (): boolean => workbench.job?.status === 'running'

  function start(): void {
    const { project } = workbench
    workbench.start('lab', async (job) => describeOutcome(await runQueue(project, job)))
  }

  async function startIfIdle(): Promise<void> {
    if ((await workbench.project.read(waitingRuns)).length > 0 && !isBusy()) start()
  }

  /** Makes a change to the queue. If it concerns the run under way, that is stopped first, and the rest go on. */
  async function withdraw(concerns: (run: StoredRun) => boolean, change: () => Promise<void>): Promise<void> {
    const [first] = await workbench.project.read(waitingRuns)
    if (!first || !concerns(first) || !isBusy() || workbench.job?.kind !== 'lab') return change()
    await workbench.cancel()
    await change().finally(startIfIdle)
  }

  return {
    'lab.view': () => workbench.project.read(labView, workbench.node),
    'lab.compare': (choice) => comparisonOf(workbench.project, workbench.node, choice),
    'lab.analyse': (id) => analysisOf(workbench.project, id),
    'lab.attestation': ({ tuples }) => attestationIn(workbench.project, workbench.node, tuples),
    'lab.misses': (id) => missesIn(workbench.project, id),
    'lab.equivalences': () => workbench.project.read(equivalencesView, workbench.node),
    'lab.split': (split) => makeSplit(workbench.project, workbench.node, split),
    async 'lab.queue'(runs) {
      const queued = await queueRuns(workbench.project, workbench.node, runs)
      await startIfIdle()
      return queued
    },
    'lab.repeat': (id) => repeatRun(workbench.project, id).then(startIfIdle),
    'lab.search': (search) => startSearch(workbench.project, workbench.node, search).then(startIfIdle),
    'lab.start': start,
    'lab.remove': (ids) =>
      withdraw(
        ({ id }) => ids.includes(id),
        () => removeRuns(workbench.project, ids),
      ),
    'lab.endSearch': (id) =>
      withdraw(
        ({ search }) => search === id,
        () => workbench.project.store(endSearch, id),
      ),
    'lab.removeSearch': (id) =>
      withdraw(
        ({ search }) => search === id,
        () => workbench.project.store(deleteSearch, id),
      ),
    async 'lab.export'(choice) {
      const { project, node } = workbench
      const { dir, name } = parse(project.path)
      const filter = tableFiles[choice.format]
      const suggested = join(dir, `${name} comparison.${filter.extensions[0]}`)
      const destination = await dialogs.save('Export the comparison', suggested, filter)
      if (destination !== null) await exportComparison(project, node, destination, choice)
      return destination?.path ?? null
    },
  }
}
