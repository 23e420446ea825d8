import { z } from 'zod'
import type { ProtoNode } from '../../core/family/node.ts'
import type { Orthography } from '../../core/profiles/orthography.ts'
import { type DictionaryFormat, dictionaryFormats } from '../export/dictionary.ts'
import {
  type ExportFormat,
  exportFormats,
  type PhylogenyFormat,
  phylogenyFormats,
} from '../export/formats.ts'
import type { ImportCounts } from '../import/preview.ts'
import type { LanguageView } from '../lexicon/contract.ts'
import { nothing, request } from '../request.ts'
import type { JobState } from '../training/contract.ts'
import type { TranscriptionView } from '../transcriptions/contract.ts'
import { type CommandId, type DesktopCommand, desktopCommands } from './commands.ts'
import { helpPages, type HelpTopic } from './help.ts'

export interface ProjectSummary {
  name: string
  path: string
  /** Rises with every change, so that a screen knows when to ask again. */
  revision: number
  /** In the user's order. */
  languages: LanguageView[]
  /** The node in view, and the project's own proto-language, which is in view unless the user has chosen another. */
  node: ProtoNode
  target: number | null
  /** How the node's proto-language is written. */
  orthography: Orthography
  /** The symbols that are declared to be tones. */
  tones: readonly string[]
  transcriptions: TranscriptionView[]
  /** The id of the one in which everything is shown, edited, learned and exported. */
  transcription: number
  counts: ImportCounts
  /** How many of the sets with a protoform have only a draft. */
  drafted: number
  /** The id of the model whose proposals are shown. */
  model: number | null
  /** What Undo and Redo would do, if anything. */
  undo: string | null
  redo: string | null
}

export interface RecentProject {
  name: string
  path: string
}

/** The project is open on another computer, or another version has taken the place of its file. */
export type Conflict = 'elsewhere' | 'replaced'

export interface AppState {
  project: ProjectSummary | null
  recent: RecentProject[]
  /** The user. The name is empty until it is given. */
  author: { id: string; name: string }
  /** Why the project named at start-up did not open, or why the window had to be opened again. */
  openingError: string | null
  /** The path of the project that last proved too damaged to open. */
  damaged: string | null
  /** Why the open project cannot be changed. */
  readOnly: string | null
  conflict: Conflict | null
}

/** What the main process tells the window unasked. */
export interface Events {
  state: AppState
  /** The running job, or how the last one ended. */
  job: JobState | null
  /** A choice from the menu bar. */
  command: MenuCommand
  /** The project is about to close. The window stores what its fields hold, and answers with `app.fieldsSaved`. */
  leaving: null
  /** Why an automatic backup was not made. */
  backupFailure: string
  /** The share of an import's source that has been read, or stored. */
  importProgress: number
  /** The share of the cognate detector's first run that is done. */
  cognatesProgress: number
}

/** The user has dropped a file, or opened one from outside. */
export type Offer = 'openOffered' | 'importOffered' | 'mergeOffered' | 'bibliographyOffered'

export type MenuCommand = CommandId | Offer

export interface ExportResult {
  path: string
  format: ExportFormat | DictionaryFormat | PhylogenyFormat | 'lift'
  /** What the format could not hold. */
  omitted: string[]
}

export interface CopyResult {
  path: string
  /** What else was left out, or stays. */
  remarks: string[]
}

/** Files are always chosen in a dialog of the main process. `false` or `null` means that the user cancelled it. */
export const projectRequests = {
  'app.state': request(nothing).answers<AppState>(),
  /** `false` keeps the project open, because a field's text was refused. */
  'app.fieldsSaved': request(z.boolean()).answers<void>(),
  'project.new': request(nothing).answers<boolean>(),
  'project.open': request(nothing).answers<boolean>(),
  /** Opens the project that the user has dropped, or opened from a menu or from outside. */
  'project.openOffered': request(nothing).answers<boolean>(),
  /** Only a path from `AppState.recent` is accepted. */
  'project.openRecent': request(z.string()).answers<boolean>(),
  /** Opens the user's own copy of the sample, which is made on first use. */
  'project.openSample': request(nothing).answers<boolean>(),
  /** The same for the sample without its sets and protoforms. */
  'project.openSampleWordlist': request(nothing).answers<boolean>(),
  /** Opens the present project's file anew; with `anyway`, even if it is open on another computer. */
  'project.reopen': request(z.strictObject({ anyway: z.boolean() })).answers<boolean>(),
  'project.close': request(nothing).answers<void>(),
}

export const helpRequests = {
  'help.version': request(nothing).answers<string>(),
  'help.copyCitations': request(nothing).answers<void>(),
  'help.open': request(z.enum(Object.keys(helpPages) as HelpTopic[])).answers<void>(),
}

export const desktopRequests = {
  'desktop.perform': request(z.enum(Object.keys(desktopCommands) as DesktopCommand[])).answers<void>(),
}

export const exportRequests = {
  /** The export that is being written. */
  'export.job': request(nothing).answers<JobState | null>(),
  /** The request that began it then answers null. */
  'export.cancel': request(nothing).answers<void>(),
  'export.copy': request(z.strictObject({ notes: z.boolean() })).answers<CopyResult | null>(),
  /** Writes the book as the project's settings have it. */
  'export.dictionary': request(
    z.strictObject({ format: z.enum(dictionaryFormats) }),
  ).answers<ExportResult | null>(),
  'export.lift': request(
    z.strictObject({ language: z.string(), writingSystem: z.string().max(100) }),
  ).answers<ExportResult | null>(),
  'export.phylogeny': request(
    z.strictObject({ format: z.enum(phylogenyFormats), exactNames: z.boolean(), absentAsZero: z.boolean() }),
  ).answers<ExportResult | null>(),
  'export.write': request(
    z.strictObject({ format: z.enum(exportFormats), proposals: z.boolean().default(false) }),
  ).answers<ExportResult | null>(),
}
