import { parse } from 'node:path'
import type { ProjectSummary } from '../../../shared/workspace/contract.ts'
import { nextStep } from '../../project/history.ts'
import { currentModel } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import { orthographyOf } from '../../project/queries/orthographies.ts'
import { countsOf, draftedCount, familyOf, languagesOf } from '../../project/queries/summary.ts'
import { currentTranscription, transcriptionsOf } from '../../project/queries/transcriptions.ts'
import { tonesOf } from '../../project/tones/tones.ts'

export function summaryOf(project: Project): Promise<ProjectSummary> {
  return project.read((sql) => ({
    name: parse(project.path).name,
    path: project.path,
    revision: project.revision,
    languages: languagesOf(sql),
    node: project.node,
    target: familyOf(sql).target,
    orthography: orthographyOf(sql, project.node.proto ?? 0),
    tones: tonesOf(sql),
    transcriptions: transcriptionsOf(sql),
    transcription: currentTranscription(sql),
    counts: countsOf(sql, project.node),
    drafted: draftedCount(sql, project.node),
    model: currentModel(sql, project.node)?.id ?? null,
    undo: nextStep(sql, 'undo')?.label ?? null,
    redo: nextStep(sql, 'redo')?.label ?? null,
  }))
}
