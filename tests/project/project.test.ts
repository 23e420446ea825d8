import { readdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import Sqlite from 'better-sqlite3'
import { describe, expect, test } from 'vitest'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { historyLength } from '../../src/main/project/history.ts'
import { formatOf, migrate, migrations } from '../../src/main/project/migrations/index.ts'
import { Project } from '../../src/main/project/project.ts'
import { countsOf } from '../../src/main/project/queries/summary.ts'
import { toyTable } from '../support/family.ts'
import { contentOf, projectOf } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'

const file = scratch()
const gloss = (project: Project, text: string) =>
  applyEdit(project, { kind: 'setCells', cells: [{ set: 1, column: 'gloss', text }] })

describe('the history', () => {
  test('undoes and redoes after a restart', async () => {
    const path = file('restart.urform')
    const first = await projectOf(toyTable(5), await Project.create(path))
    const imported = await contentOf(first)
    await applyEdit(first, { kind: 'removeSets', sets: [1, 3] })
    const edited = await contentOf(first)
    await first.close()

    const second = Project.open(path)
    expect(await second.undo()).toBe('Delete 2 sets')
    expect(await contentOf(second)).toEqual(imported)
    expect(await second.undo()).toBe('Import')
    expect(await second.read(countsOf, second.node)).toEqual({
      languages: 0,
      forms: 0,
      sets: 0,
      setsWithProtoform: 0,
    })
    expect(await second.undo()).toBeNull()
    await second.close()

    const third = Project.open(path)
    await third.redo()
    await third.redo()
    expect(await contentOf(third)).toEqual(edited)
    await third.close()
  })

  test('keeps the way forward after an edit that changes nothing, but not after a real one', async () => {
    const project = await projectOf(toyTable(2))
    await gloss(project, 'night')
    await project.undo()
    await gloss(project, 'meaning 1')
    expect(await project.redo()).toContain('Edit the gloss')
    await project.undo()
    await gloss(project, 'day')
    expect(await project.redo()).toBeNull()
  })

  test('forgets only its oldest steps', async () => {
    const project = await projectOf(toyTable(1))
    for (let step = 0; step <= historyLength; step++) await gloss(project, `gloss ${step}`)
    while (await project.undo());
    expect((await contentOf(project)).sets[0]?.gloss).toBe('gloss 0')
  })

  test('cannot be bypassed', async () => {
    const project = await projectOf(toyTable(1))
    await expect(project.store((sql) => sql.run(`UPDATE sets SET gloss = 'x'`))).rejects.toThrow(/step_id/)
  })
})

describe('a write', () => {
  test('that fails half way changes nothing', async () => {
    const project = await projectOf(toyTable(3))
    const before = await contentOf(project)
    const cells = [1, 99].map((set) => ({ set, column: 'gloss' as const, text: 'changed' }))
    await expect(applyEdit(project, { kind: 'setCells', cells })).rejects.toThrow(
      'That set no longer exists.',
    )
    expect(await contentOf(project)).toEqual(before)
    expect(await project.undo()).toBe('Import')
  })

  test('that would leave a reference dangling is refused', async () => {
    const project = await projectOf(toyTable(3))
    await expect(project.write('Bad', (sql) => sql.run('DELETE FROM sets'))).rejects.toThrow(/FOREIGN KEY/)
    expect((await project.read(countsOf, project.node)).sets).toBe(3)
  })

  test('is never seen half done', async () => {
    const project = await projectOf(toyTable(2))
    void project.write('Slow', async (sql) => {
      sql.run(`UPDATE sets SET gloss = 'new' WHERE id = 1`)
      await new Promise((resolve) => setImmediate(resolve))
      sql.run(`UPDATE sets SET gloss = 'new' WHERE id = 2`)
    })
    expect(await project.read((sql) => sql.column('SELECT gloss FROM sets'))).toEqual(['new', 'new'])
  })
})

describe('a project file', () => {
  test('does not appear if filling it fails', async () => {
    const path = file('failed.urform')
    await expect(Project.create(path, () => Promise.reject(new Error('no')))).rejects.toThrow('no')
    expect(readdirSync(dirname(path)).filter((name) => name.startsWith('failed'))).toEqual([])
  })

  test('is told from other files, which stay untouched', () => {
    const other = new Sqlite(file('other.urform'))
    other.exec('CREATE TABLE things (name)').close()
    for (const path of [file('other.urform'), file('text.urform', toyTable(9)), file('empty.urform', '')]) {
      const before = readFileSync(path)
      expect(() => Project.open(path)).toThrow(`${path} is not an Urform project.`)
      expect(readFileSync(path)).toEqual(before)
    }
    expect(() => Project.open(file('absent.urform'))).toThrow('does not exist')
  })

  test('from a newer version is refused', async () => {
    const path = file('newer.urform')
    await (await Project.create(path)).close()
    new Sqlite(path).exec(`PRAGMA user_version = ${migrations.length + 1}`).close()
    expect(() => Project.open(path)).toThrow('saved by a newer version of Urform')
  })

  test('is open in one place at a time', async () => {
    const path = file('held.urform')
    const project = await Project.create(path)
    expect(() => Project.open(path)).toThrow('in use by another Urform window or command')
    await project.close()
    await Project.open(path).close()
  })

  test('keeps its format when a migration fails', () => {
    const database = new Sqlite(':memory:')
    expect(() => migrate(database, [...migrations, 'CREATE TABLE half (id); NOT SQL'])).toThrow(/syntax/)
    expect(formatOf(database)).toBe(migrations.length)
    expect(database.prepare(`SELECT name FROM sqlite_schema WHERE name = 'half'`).all()).toEqual([])
  })
})
