import type { z } from 'zod'
import type { Result } from '../core/errors.ts'
import { alignmentRequests } from './alignment/contract.ts'
import { backupRequests } from './backups/contract.ts'
import { bibliographyRequests } from './bibliography/contract.ts'
import { bookRequests } from './book/contract.ts'
import { cognateRequests } from './cognates/contract.ts'
import { correspondenceRequests } from './correspondences/contract.ts'
import { entryRequests } from './entries/contract.ts'
import { familyRequests } from './family/contract.ts'
import { innovationRequests } from './family/innovations.ts'
import { hypothesisRequests } from './hypotheses/contract.ts'
import { importRequests } from './import/contract.ts'
import { labRequests } from './lab/contract.ts'
import { lawRequests } from './laws/contract.ts'
import { lexiconRequests } from './lexicon/contract.ts'
import { mergeRequests } from './merging/contract.ts'
import { findRequests } from './finds/contract.ts'
import { loanRequests } from './loans/contract.ts'
import { offerRequests } from './offers/contract.ts'
import { overviewRequests } from './overview/contract.ts'
import { toneRequests } from './tones/contract.ts'
import { morphologyRequests } from './morphology/contract.ts'
import { predictionRequests } from './prediction/contract.ts'
import { pretrainedRequests } from './pretrained/contract.ts'
import { profileRequests } from './profiles/contract.ts'
import { reviewRequests } from './review/contract.ts'
import { revisionRequests } from './revisions/contract.ts'
import { trainingRequests } from './training/contract.ts'
import { transcriptionRequests } from './transcriptions/contract.ts'
import {
  desktopRequests,
  type Events,
  exportRequests,
  helpRequests,
  projectRequests,
} from './workspace/contract.ts'
import { sourceRequests } from './sources/contract.ts'

/** Everything that the window may ask of the main process. */
export const contract = {
  ...projectRequests,
  ...helpRequests,
  ...desktopRequests,
  ...overviewRequests,
  ...backupRequests,
  ...importRequests,
  ...profileRequests,
  ...exportRequests,
  ...bookRequests,
  ...mergeRequests,
  ...lexiconRequests,
  ...entryRequests,
  ...cognateRequests,
  ...familyRequests,
  ...alignmentRequests,
  ...trainingRequests,
  ...pretrainedRequests,
  ...transcriptionRequests,
  ...labRequests,
  ...reviewRequests,
  ...predictionRequests,
  ...correspondenceRequests,
  ...lawRequests,
  ...revisionRequests,
  ...hypothesisRequests,
  ...morphologyRequests,
  ...loanRequests,
  ...offerRequests,
  ...toneRequests,
  ...sourceRequests,
  ...bibliographyRequests,
  ...findRequests,
  ...innovationRequests,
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

/** What the preload script gives the page, as `window.urform`. */
export interface Bridge {
  request(name: RequestName, argument: unknown): Promise<Result>
  /** Returns the function that stops listening. */
  listen<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void
}
