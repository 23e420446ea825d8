import { dirname, join } from 'node:path'
import type { Handlers } from '../../../shared/contract.ts'
import type { profileRequests } from '../../../shared/profiles/contract.ts'
import { inFileName } from '../../files/names.ts'
import { readProfileFile } from '../../formats/profile-file.ts'
import { saveProfile } from '../../operations/profiles/profiles.ts'
import { languageName } from '../../project/edits/languages.ts'
import { draftFor, profileOf, tryProfile } from '../../project/profiles.ts'
import { orthographiesOf } from '../../project/queries/orthographies.ts'
import type { FileDialogs } from '../dialogs.ts'
import type { Workbench } from '../workbench.ts'
import { draftForSource, trySourceProfile } from '../../project/sources/profiles.ts'
import { sourceRulesOf } from '../../project/sources/sources.ts'

const profileFiles = { name: 'Orthography profiles', extensions: ['tsv', 'csv', 'txt', 'prf'] }

export function profileHandlers(
  workbench: Workbench,
  dialogs: FileDialogs,
): Handlers<keyof typeof profileRequests> {
  return {
    'profile.get': ({ language, source }) =>
      workbench.project.read((sql) =>
        source === undefined
          ? profileOf(sql, language)
          : [...(sourceRulesOf(sql, language).get(source) ?? [])],
      ),
    'profile.orthographies': () => workbench.project.read(orthographiesOf, workbench.node.witnesses),
    'profile.draft': ({ language, source }) =>
      workbench.project.read((sql) =>
        source === undefined ? draftFor(sql, language) : draftForSource(sql, language, source),
      ),
    'profile.try': ({ language, source, rules, replacesGiven }) =>
      source === undefined
        ? workbench.project.read(tryProfile, language, rules, replacesGiven)
        : workbench.project.read(trySourceProfile, { language, source, rules, replacesGiven }),
    async 'profile.load'() {
      const path = await dialogs.open('Load a profile', profileFiles)
      return path === null ? null : readProfileFile(path)
    },
    async 'profile.save'({ language, source = '', rules }) {
      const { project } = workbench
      const name = inFileName(`${await project.read(languageName, language)} ${source}`)
      const destination = await dialogs.save(
        'Save the profile',
        join(dirname(project.path), `${name} profile.tsv`),
        { ...profileFiles, extensions: ['tsv'] },
      )
      if (destination !== null) await saveProfile(project, destination, rules)
      return destination?.path ?? null
    },
  }
}
