import { isStanding } from '../../src/core/lexicon/dataset.ts'
import {
  columnsOf,
  keyColumns,
  picked,
  renumbered,
  type Row,
  wholeRow,
} from '../../src/core/merging/tables.ts'
import { mergeCopy } from '../../src/main/operations/merging/merge.ts'
import { extractDataset } from '../../src/main/project/datasets/extract.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { authorsOf, copyOf } from '../../src/main/project/log/reading.ts'
import { disagreementViews } from '../../src/main/project/merging/wording.ts'
import { Project } from '../../src/main/project/project.ts'
import { edit } from '../../src/shared/lexicon/edits.ts'

/** The same file on someone else's computer. It is in memory, and has no history to undo. */
export async function cloneOf(project: Project, name: string) {
  const clone = Project.inMemory()
  const names = `SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT IN ('steps', 'changes') ORDER BY name = 'sqlite_sequence', rowid`
  const tables = await project.read((sql) =>
    sql.column<string>(names).map((table) => [table, sql.all<Row>(`SELECT * FROM main.${table}`)] as const),
  )
  await clone.store((sql) => {
    sql.run('UPDATE recording SET step_id = 0')
    for (const [table, rows] of tables) {
      sql.run(`DELETE FROM main.${table}`)
      for (const row of rows)
        sql.run(
          `INSERT INTO main.${table} VALUES (${Object.keys(row).map(() => '?')})`,
          ...Object.values(row),
        )
    }
    sql.run('UPDATE recording SET step_id = NULL')
    sql.run('DELETE FROM changes')
  })
  clone.author = { id: name, name }
  return clone
}

/** A copy as it is now, as if it had been sent. */
export const sent = async (project: Project) => ({
  path: 'theirs.urform',
  copy: await project.read(copyOf),
  authors: await project.read(authorsOf),
})

export const merge = async (into: Project, from: Project) => mergeCopy(into, await sent(from))
export const waiting = (project: Project) => project.read(disagreementViews)
export const change = (project: Project, asked: object) => applyEdit(project, edit.parse(asked))
export const type = (project: Project, set: number, column: number | string, text: string) =>
  change(project, { kind: 'setCells', cells: [{ set, column, text }] })

/** All that merges, with each id replaced by the row's identity, so that copies compare. */
export async function stateOf(project: Project) {
  const { tables, identities } = await project.read(copyOf)
  const owners = new Map<string, string>()
  for (const { table, step, serial, id, count } of identities)
    for (let at = 0; at < count; at++) owners.set(`${table} ${step}.${serial + at}`, `${table} ${id + at}`)
  const names = new Map(
    [...owners]
      .sort()
      .reverse()
      .map(([name, row]) => [row, name]),
  )
  const nameOf = (table: string, id: number) => names.get(`${table} ${id}`) as never
  return Object.entries(tables).flatMap(([table, rows]) =>
    rows
      .map((row) =>
        JSON.stringify([
          table,
          picked(renumbered(table, row, nameOf), [...keyColumns(table), ...columnsOf(table, wholeRow)]),
        ]),
      )
      .sort(),
  )
}

/** What a reader sees: the sets by their IDs, with their cells in order. */
export async function rowsOf(project: Project) {
  const { languages, forms, sets } = await project.read(extractDataset, project.node)
  const rows = sets.map(({ code, gloss = '', members }) => {
    const cell = (language: number) =>
      members
        .filter((member) => forms[member.form].language === language && isStanding(member))
        .map(({ form }) => forms[form].text)
        .join('; ')
    return [`${code} ${gloss}`, ...languages.map((_, language) => cell(language))]
      .join(' | ')
      .replace(/ +/g, ' ')
      .trim()
  })
  return rows.sort()
}
