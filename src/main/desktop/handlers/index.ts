import type { Handlers } from '../../../shared/contract.ts'
import type { DesktopCommand } from '../../../shared/workspace/commands.ts'
import { figuresOf } from '../../operations/overview/figures.ts'
import type { FileDialogs } from '../dialogs.ts'
import type { ManualWindow } from '../window.ts'
import type { Workbench } from '../workbench.ts'
import { analysisHandlers } from './analysis.ts'
import { backupHandlers } from './backups.ts'
import { bibliographyHandlers } from './bibliography.ts'
import { bookHandlers } from './book.ts'
import { cognateHandlers } from './cognates.ts'
import { entryHandlers } from './entries.ts'
import { exportHandlers } from './export.ts'
import { familyHandlers } from './family.ts'
import { findHandlers } from './finds.ts'
import { helpHandlers } from './help.ts'
import { importHandlers } from './import.ts'
import { innovationHandlers } from './innovations.ts'
import { labHandlers } from './lab.ts'
import { lexiconHandlers } from './lexicon.ts'
import { mergeHandlers } from './merging.ts'
import { predictionHandlers } from './prediction.ts'
import { pretrainedHandlers } from './pretrained.ts'
import { profileHandlers } from './profiles.ts'
import { reviewHandlers } from './review.ts'
import { revisingHandlers } from './revising.ts'
import { trainingHandlers } from './training.ts'
import { transcriptionHandlers } from './transcriptions.ts'
import { projectHandlers } from './workspace.ts'

/** One handler for every request of the contract. */
export function allHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
  manual: ManualWindow,
  perform: (command: DesktopCommand) => void,
): Handlers {
  return {
    ...projectHandlers(workbench, dialogs),
    ...helpHandlers(manual),
    'desktop.perform': perform,
    'overview.figures': () => workbench.project.read(figuresOf, workbench.node),
    ...backupHandlers(workbench),
    ...importHandlers(workbench, dialogs),
    ...profileHandlers(workbench, dialogs),
    ...exportHandlers(workbench, dialogs),
    ...bookHandlers(workbench),
    ...mergeHandlers(workbench, dialogs),
    ...lexiconHandlers(workbench),
    ...bibliographyHandlers(workbench, dialogs),
    ...entryHandlers(workbench),
    ...cognateHandlers(workbench),
    ...findHandlers(workbench),
    ...familyHandlers(workbench, dialogs),
    ...analysisHandlers(workbench),
    ...revisingHandlers(workbench, dialogs),
    ...innovationHandlers(workbench),
    ...trainingHandlers(workbench, dialogs),
    ...pretrainedHandlers(workbench, dialogs),
    ...transcriptionHandlers(workbench),
    ...labHandlers(workbench, dialogs),
    ...reviewHandlers(workbench),
    ...predictionHandlers(workbench, dialogs),
  }
}
