import { addAbortListener } from 'node:events'
import { Cancelled } from '../../../core/errors.ts'
import type { Project } from '../../project/project.ts'
import type { JobContext } from '../workspace/job.ts'

export type ExportJob = Pick<JobContext, 'signal' | 'progress'>

const fractions = {
  'Reading the project': 0,
  'Finding the correspondences': 0.1,
  Formatting: 0.25,
  'Laying out the pages': 0.3,
  Writing: 0.98,
}

export interface Steps {
  /** Aborts when the job is cancelled or the project closes. */
  signal: AbortSignal
  /** Reports the step, unless the export is to stop. */
  begin: (step: keyof typeof fractions) => void
  /** Reports what fraction of the pages is laid out. */
  layOut: (fraction: number) => void
  /** Stops waiting for work that cannot itself be stopped, such as that of the shared analysis worker. */
  wait: <Value>(work: Promise<Value>) => Promise<Value>
}

export function stepsOf(project: Project, job?: ExportJob): Steps {
  const signal = AbortSignal.any([project.closing, ...(job?.signal ? [job.signal] : [])])
  return {
    signal,
    begin(step) {
      if (signal.aborted) throw new Cancelled()
      job?.progress(step, fractions[step])
    },
    layOut(fraction) {
      const start = fractions['Laying out the pages']
      job?.progress('Laying out the pages', start + fraction * (fractions.Writing - start))
    },
    wait: (work) =>
      new Promise((resolve, reject) => {
        const listener = addAbortListener(signal, () => reject(new Cancelled()))
        void work.then(resolve, reject).finally(() => listener[Symbol.dispose]())
      }),
  }
}
