import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { stringify } from 'csv-stringify/sync'
import { readXlsx, writeXlsx } from 'hucre/xlsx'
import { readSource } from '../../src/main/formats/read.ts'
import { exportProject } from '../../src/main/operations/export/exporting.ts'
import type { Destination } from '../../src/main/operations/export/guard.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import type { ModeChoice } from '../../src/main/project/datasets/import.ts'
import { disagreementsOf } from '../../src/main/project/merging/disagreements.ts'
import type { Project } from '../../src/main/project/project.ts'
import type { ExportFormat } from '../../src/shared/export/formats.ts'
import { describeDiff } from '../../src/shared/import/merging.ts'

type Rows = string[][]

/** An export on the disk, which a test edits as a user's program would. */
export class Sheet {
  readonly path: string
  readonly format: ExportFormat

  constructor(path: string, format: ExportFormat) {
    this.path = path
    this.format = format
  }

  async write(project: Project, how: Partial<Destination> = {}): Promise<this> {
    await exportProject(project, project.node, { path: this.path, ...how }, { format: this.format })
    return this
  }

  async bring(project: Project, mode?: ModeChoice) {
    const reading = { ...(await readSource(this.path, {})), keepsTarget: true }
    const diff = await addReading(project, this.path, reading, mode)
    return { ...diff, said: describeDiff(diff).join(', ') }
  }

  /** The header is the first row. `tables` are those of a CLDF folder. */
  async edit(change: (rows: Rows) => Rows, tables = ['forms', 'cognatesets']): Promise<this> {
    const { path, format } = this
    if (format === 'xlsx') {
      const [sheet] = (await readXlsx(readFileSync(path))).sheets
      const rows = sheet!.rows.map((row) => row.map((value) => String(value ?? '')))
      writeFileSync(path, await writeXlsx({ sheets: [{ name: 'Lexicon', rows: change(rows) }] }))
    } else if (format === 'lingpy') {
      const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean)
      const rows = change(lines.filter((line) => !line.startsWith('#')).map((line) => line.split('\t')))
      const comments = lines.filter((line) => line.startsWith('#'))
      writeFileSync(path, [...rows.map((row) => row.join('\t')), ...comments, ''].join('\n'))
    } else {
      const delimiter = format === 'tsv' ? '\t' : ','
      for (const file of format === 'cldf' ? tables.map((name) => join(path, `${name}.csv`)) : [path]) {
        const rows = parse(readFileSync(file), { delimiter, bom: true })
        writeFileSync(file, stringify(change(rows), { delimiter, bom: format === 'csv' }))
      }
    }
    return this
  }

  /** Types over each cell that has this text, or its letters as segments. */
  retype(from: string, to: string): Promise<this> {
    const spaced = (text: string): string => [...text].join(' ')
    return this.edit((rows) =>
      rows.map((row) => row.map((cell) => (cell === from ? to : cell === spaced(from) ? spaced(to) : cell))),
    )
  }
}

/** What the files' side of each disagreement would write. */
export async function waitingIn(project: Project): Promise<string[]> {
  const waiting = await project.read(disagreementsOf)
  return waiting.map(({ options }) => JSON.stringify(options[1].changes))
}

export const formNamed = (project: Project, text: string): Promise<number> =>
  project.read((sql) => sql.value<number>('SELECT id FROM entries WHERE text = ?', text)!)

/**
 * A wordlist as EDICTOR 3.2 saves it: headers in capitals with underscores for spaces, the rows by concept, no
 * comments, and its own settings.
 */
export function savedByEdictor(text: string): string {
  const lines = text.split('\n').filter(Boolean)
  const [header, ...rows] = lines.filter((line) => !line.startsWith('#'))
  const settings = new Map([
    ['basics', 'DOCULECT|CONCEPT|TOKENS'],
    ['formatter', 'false'],
    ['root_formatter', 'false'],
    ['_morphology_mode', 'full'],
  ])
  for (const [, key, value] of text.matchAll(/^#@(\w+)=(.*)$/gm))
    if (settings.has(key!)) settings.set(key!, value!)
  const concept = header!.split('\t').indexOf('CONCEPT')
  return [
    header!.toUpperCase().replaceAll(' ', '_'),
    ...Object.values(Object.groupBy(rows, (row) => row.split('\t')[concept]!)).flat(),
    ...[...settings].map(([key, value]) => `#@${key}=${value}`),
    '',
  ].join('\n')
}
