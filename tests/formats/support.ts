import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { UserError } from '../../src/core/errors.ts'
import { isOwnOutput } from '../../src/main/formats/outputs.ts'
import { readSource } from '../../src/main/formats/read.ts'
import { writeDataset } from '../support/writing.ts'
import type { ExportFormat } from '../../src/shared/export/formats.ts'
import type { ReadOptions } from '../../src/shared/import/preview.ts'

/** A folder with the given files, removed after the test. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'urform-formats-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content)
  return folder
}

export const fileWith = (content: string | Uint8Array, name = 'data.tsv') =>
  join(folderWith({ [name]: content }), name)

/** Tab-separated text from rows whose cells are separated by `|`. */
export const tsv = (...rows: string[]) => `${rows.join('\n').replaceAll('|', '\t')}\n`

export const read = (content: string | Uint8Array, options: ReadOptions = {}) =>
  readSource(fileWith(content), options)

/** Each set's members, as in `Latin: n o k t e`, with `#` before a morpheme's index and `?` for doubt. */
export function outline({ languages, forms, sets }: Dataset) {
  const lines = sets.map(({ code, members }) => [
    code,
    members.map(({ form, morpheme, doubtful }) => {
      const { language, segments } = forms[form]!
      return `${languages[language]!.name}: ${segments.join(' ')}${morpheme === undefined ? '' : ` #${morpheme}`}${doubtful ? ' ?' : ''}`
    }),
  ])
  return Object.fromEntries(lines)
}

export async function refusal(action: Promise<unknown>) {
  const error = await action.then(
    () => null,
    (thrown: unknown) => thrown,
  )
  expect(error).toBeInstanceOf(UserError)
  return (error as UserError).message
}

export async function roundTrip(dataset: Dataset, format: ExportFormat) {
  const path = join(folderWith(), `export.${format}`)
  const { omitted } = await writeDataset(dataset, path, format)
  expect(isOwnOutput(format === 'cldf' ? join(path, 'cldf-metadata.json') : path, format)).toBe(true)
  return { path, omitted, ...(await readSource(path, {})) }
}

/** A dataset's content without its indexes. Only the order of sets, and of a language's forms in a set, counts. */
export function content({ languages, target, forms, sets }: Dataset) {
  const formAt = (index: number) => ({ ...forms[index]!, language: languages[forms[index]!.language]!.name })
  const inSets = new Set(sets.flatMap((set) => set.members.map((member) => member.form)))
  return {
    languages: Object.fromEntries(languages.map(({ name, extra }) => [name, extra ?? {}])),
    target: languages[target ?? -1]?.name,
    sets: sets.map((set) => ({
      ...set,
      members: Object.groupBy(
        set.members.map((member) => ({ ...member, form: formAt(member.form) })),
        (member) => member.form.language,
      ),
    })),
    loose: [...forms.keys()].filter((index) => !inSets.has(index)).map(formAt),
  }
}
