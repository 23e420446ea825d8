import { parse } from 'node:path'
import type { ProjectSummary } from '../../../shared/workspace/contract.ts'
import { nextStep } from '../../project/history.ts'
import { currentModel } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import { countsOf, languagesOf, targetOf } from '../../project/queries/summary.ts'
import { currentTranscription, transcriptionsOf } from '../../project/queries/transcriptions.ts'

export function summaryOf(project: Project): Promise<ProjectSummary> {
  return project.read((sql) => ({
    name: parse(project.path).name,
    path: project.path,
    revision: project.revision,
    languages: languagesOf(sql),
    target: targetOf(sql),
    transcriptions: transcriptionsOf(sql),
    transcription: currentTranscription(sql),
    counts: countsOf(sql),
    model: currentModel(sql)?.id ?? null,
    undo: nextStep(sql, 'undo')?.label ?? null,
    redo: nextStep(sql, 'redo')?.label ?? null,
  }))
}
