import type { z } from 'zod'
import { alignmentRequests } from './alignments.ts'
import { backupRequests } from './backups.ts'
import { correspondenceRequests } from './correspondences.ts'
import { importRequests } from './import-requests.ts'
import { labRequests } from './lab.ts'
import { lawRequests } from './laws.ts'
import { lexiconRequests } from './lexicon.ts'
import { pretrainedRequests } from './pretrained.ts'
import { profileRequests } from './profiles.ts'
import { reviewRequests } from './review.ts'
import { trainingRequests } from './training.ts'
import { transcriptionRequests } from './transcriptions.ts'
import type { Events } from './workspace.ts'
import { exportRequests, helpRequests, projectRequests } from './workspace.ts'

/** Everything that the window may ask of the main process. */
export const contract = {
  ...projectRequests,
  ...helpRequests,
  ...backupRequests,
  ...importRequests,
  ...profileRequests,
  ...exportRequests,
  ...lexiconRequests,
  ...alignmentRequests,
  ...trainingRequests,
  ...pretrainedRequests,
  ...transcriptionRequests,
  ...labRequests,
  ...reviewRequests,
  ...correspondenceRequests,
  ...lawRequests,
}

type Contract = typeof contract
export type RequestName = keyof Contract
/** As the window sends it. */
export type Argument<Name extends RequestName> = z.input<Contract[Name]['argument']>
/** As a handler receives it, validated and with defaults filled in. */
export type Checked<Name extends RequestName> = z.output<Contract[Name]['argument']>
export type Answer<Name extends RequestName> = ReturnType<NonNullable<Contract[Name]['answer']>>

export type Handlers<Names extends RequestName = RequestName> = {
  [Name in Names]: (argument: Checked<Name>) => Answer<Name> | Promise<Answer<Name>>
}

/** The one shape in which a request succeeds or fails. */
export type Reply<Value = unknown> = { ok: true; value: Value } | { ok: false; message: string }

/** What the preload script gives the page, as `window.urform`. */
export interface Bridge {
  request(name: RequestName, argument: unknown): Promise<Reply>
  /** Returns the function that stops listening. */
  listen<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void
}
