import type { Handlers } from '../../../shared/contract.ts'
import type { transcriptionRequests } from '../../../shared/transcriptions/contract.ts'
import { Espeak } from '../../operations/transcriptions/espeak.ts'
import { previewVoice, transcribe } from '../../operations/transcriptions/transcribe.ts'
import { voiceSuggester } from '../../operations/transcriptions/voices.ts'
import { languagesOf } from '../../project/queries/summary.ts'
import { transcriptionCounts, transcriptionsOf } from '../../project/queries/transcriptions.ts'
import type { Workbench } from '../workbench.ts'

export function transcriptionHandlers(workbench: Workbench): Handlers<keyof typeof transcriptionRequests> {
  return {
    'transcriptions.counts': () =>
      workbench.project.read((sql) =>
        Object.fromEntries(transcriptionsOf(sql).map(({ id }) => [id, transcriptionCounts(sql, id)])),
      ),
    async 'transcriptions.voices'() {
      const installed = await new Espeak().voices()
      const suggest = voiceSuggester(installed)
      const languages = await workbench.project.read(languagesOf)
      return {
        voices: installed.map(({ id, name }) => ({ id, name })),
        suggested: Object.fromEntries(
          languages.flatMap(({ id, name }) => (suggest(name) ? [[id, suggest(name)!.id]] : [])),
        ),
      }
    },
    'transcriptions.preview': (choice) => previewVoice(workbench.project, choice),
    'transcriptions.generate'(order) {
      const { project } = workbench
      workbench.start('transcription', (job) => transcribe(project, order, job))
    },
  }
}
