import { spawnSync } from 'node:child_process'
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { beforeAll, describe, expect, test } from 'vitest'
import { readPasted } from '../../src/main/formats/read.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { mergeCopy, readCopy } from '../../src/main/operations/merging/merge.ts'
import { saveCopy } from '../../src/main/operations/sharing/copy.ts'
import { baselinesOf } from '../../src/main/project/datasets/baselines.ts'
import { stepsOf } from '../../src/main/project/log/reading.ts'
import { Project } from '../../src/main/project/project.ts'
import { countsOf } from '../../src/main/project/queries/summary.ts'
import { urform } from '../cli/support.ts'
import { lexiconOf } from '../project/edits-fixture.ts'
import { fixture } from '../released/support.ts'
import { scratch } from '../support/scratch.ts'
import { change, cloneOf, merge, rowsOf, stateOf, type, waiting } from './support.ts'

const file = scratch()
let count = 0
const table = ['night | *nokte | notte | noche', 'eight | | otto | ocho', 'milk | | latte | leche']
const started = async () => cloneOf((await lexiconOf(table)).project, 'A')
const notesOf = (project: Project) => project.read((sql) => sql.column('SELECT note FROM sets ORDER BY id'))

async function shared(project: Project, notes = true) {
  const path = file(`copy ${++count}.urform`)
  await saveCopy(project, { path }, { notes })
  return path
}
const mergeFile = async (project: Project, path: string) => mergeCopy(project, await readCopy(project, path))

describe('a copy saved for sharing', () => {
  test('holds nothing deleted, and merges back even when it is shared in turn', async () => {
    const a = await started()
    await type(a, 1, 'note', 'Mine')
    await change(a, { kind: 'stateEquivalence', name: 'secretName', rules: 'h > ∅' })
    await change(a, { kind: 'removeEquivalence', name: 'secretName' })
    await type(a, 3, 2, 'secretWord')
    await change(a, { kind: 'removeSets', sets: [3] })
    const path = await shared(a)
    expect(readFileSync(path, 'latin1').match(/secret\w+|latte|milk/g)).toBeNull()
    const b = Project.open(path)
    await type(b, 1, 'note', 'Corrected')
    await change(b, { kind: 'removeForms', forms: [5] })
    await type(a, 2, 2, 'otte')
    const back = await shared(b)
    expect(readFileSync(back, 'latin1').match(/ocho|Mine/g)).toBeNull()
    await mergeFile(a, back)
    expect([await rowsOf(a), await notesOf(a), await waiting(a)]).toEqual([
      ['1 night | *nokte | notte | noche', '2 eight | | otte |'],
      ['Corrected', ''],
      [],
    ])
    await b.close()
  })

  test('holds no concept whose forms are gone, and takes none away on its way back', async () => {
    const a = await started()
    await a.write('Concepts', (sql) => sql.run(`INSERT INTO concepts (name) VALUES ('night'), ('milk')`))
    await change(a, { kind: 'removeSets', sets: [3] })
    const path = await shared(a)
    expect(readFileSync(path, 'latin1')).not.toContain('milk')
    const b = Project.open(path)
    await type(b, 1, 'note', 'Theirs')
    await b.close()
    await mergeFile(a, path)
    const names = await a.read((sql) => sql.column('SELECT name FROM concepts ORDER BY id'))
    expect([names, await waiting(a)]).toEqual([['night', 'milk'], []])
  })

  test('holds no word that only a kept or a disputed alignment still spells', async () => {
    const a = await started()
    const b = await cloneOf(a, 'B')
    const align = (project: Project, member: number, text: string) =>
      change(project, { kind: 'changeMember', member, alignment: [...text] })
    await align(b, 2, 'notte-')
    await align(b, 3, 'noche-')
    await align(a, 2, '-notte')
    await align(a, 3, '-noche')
    await merge(a, b)
    await change(a, { kind: 'changeForm', form: 2, text: 'nottata' })
    const path = await shared(a)
    expect(readFileSync(path, 'latin1').match(/n o t t e|notte/g)).toBeNull()
    const copy = Project.open(path)
    expect((await waiting(copy))[0].options.map(({ text }) => text.trim())).toEqual([
      '- n o c h e',
      'n o c h e -',
    ])
    await copy.close()
    await mergeFile(b, path)
    expect((await waiting(b)).map(({ subject }) => subject)).toEqual(['alignment'])
  })

  test('holds no such word in what it remembers of an import', async () => {
    const project = Project.inMemory()
    const wordlist = [
      'ID\tDOCULECT\tCONCEPT\tTOKENS\tCOGID\tALIGNMENT',
      '1\tWest\tnight\tʒ o t e\t1\tʒ o t e',
      '2\tEast\tnight\tn o t\t1\tn o t -',
    ]
    await addReading(project, 'words.tsv', await readPasted(wordlist.join('\n'), {}))
    await change(project, { kind: 'changeForm', form: 1, text: 'nottata' })
    const copy = Project.open(await shared(project))
    const remembered = JSON.stringify(await copy.read(baselinesOf))
    await copy.close()
    expect(remembered).toContain('["n","o","t","-"]')
    expect(remembered).not.toContain('ʒ')
  })

  test.each([false, true])(
    'without notes erases none when it comes back (shared again: %s)',
    async (again) => {
      const a = await started()
      for (const set of [1, 2, 3]) await type(a, set, 'note', `Private ${set}`)
      await setLaws(a, a.node, [{ language: 2, text: 'k > t ; Private' }])
      const path = await shared(a, false)
      expect(readFileSync(path, 'latin1')).not.toContain('Private')
      const b = Project.open(path)
      await type(b, 2, 'note', 'Theirs')
      await change(b, { kind: 'removeSets', sets: [3] })
      await setLaws(b, b.node, [{ language: 2, text: 'k > h' }])
      await (again ? mergeFile(a, await shared(b)) : merge(a, b))
      expect(
        (await stateOf(a))
          .join()
          .match(/Private( \d)?/g)!
          .sort(),
      ).toEqual(['Private', 'Private 1', 'Private 2', 'Private 3'])
      expect((await waiting(a)).map(({ subject }) => subject).sort()).toEqual(['note', 'set', 'sound laws'])
      await merge(b, a)
      expect(await stateOf(b)).toEqual(await stateOf(a))
      await b.close()
    },
  )

  test('carries the disagreements that wait, but none about notes where those are left out', async () => {
    const a = await started()
    const b = await cloneOf(a, 'B')
    for (const [index, each] of [a, b].entries()) {
      await type(each, 1, 'note', `Private ${index}`)
      await type(each, 1, 'gloss', `night ${index}`)
    }
    await merge(a, b)
    const path = await shared(a, false)
    expect(readFileSync(path, 'latin1')).not.toContain('Private')
    const copy = Project.open(path)
    expect(await waiting(copy)).toMatchObject([{ subject: 'gloss' }])
    await copy.close()
  })
})

describe('two copies of a format 1 file', () => {
  /** Edits a copy of the fixture as that release did, with a step in the history, and forgets the oldest steps. */
  function edited(
    who: string,
    forgotten: number,
    edits: (write: (table: string, id: number, row: object | null) => void) => void,
  ) {
    const path = file(`${who} ${++count}.urform`, fixture('format-1.urform'))
    const database = new Sqlite(path)
    const oldest = `SELECT id FROM steps WHERE undone UNION SELECT id FROM (SELECT id FROM steps ORDER BY id LIMIT ${forgotten})`
    database.exec(
      `DELETE FROM changes WHERE step_id IN (${oldest}); DELETE FROM steps WHERE id IN (${oldest})`,
    )
    database.transaction(() => {
      const step = database
        .prepare(`INSERT INTO steps (label, time) VALUES (?, '2099-01-01T00:00:00.000Z')`)
        .run(who).lastInsertRowid
      edits((table, id, row) => {
        const before = database.prepare(`SELECT * FROM ${table} WHERE id = ?`).get(id)
        database
          .prepare('INSERT INTO changes VALUES (NULL, ?, ?, ?, ?)')
          .run(step, table, id, before ? JSON.stringify(before) : null)
        const after = { id, ...before, ...row }
        database.prepare(`DELETE FROM ${table} WHERE id = ?`).run(id)
        if (row)
          database
            .prepare(
              `INSERT INTO ${table} (${Object.keys(after)}) VALUES (${Object.keys(after).map(() => '?')})`,
            )
            .run(...Object.values(after))
      })
    })()
    database.close()
    return path
  }

  test.each([
    ['the same history', 0, 0],
    ['histories that begin at different steps', 1, 3],
    ['no step in common', 1000, 1000],
  ])('with %s merge', async (_, mine, theirs) => {
    const a = Project.open(
      edited('A', mine, (write) => {
        write('sets', 10, { gloss: 'mine' })
        write('sets', 12, { note: 'Mine' })
        write('sets', 900, { code: '900', gloss: 'my set' })
      }),
    )
    const other = edited('B', theirs, (write) => {
      write('sets', 11, { gloss: 'theirs' })
      write('sets', 12, { note: 'Theirs' })
      write('transcripts', 20, { text: 'zuzu', segments: 'z u z u' })
      write('sets', 900, { code: '900', gloss: 'their set' })
      write('laws', 1, { text: 'k > h' })
    })
    const [bytes, before] = [readFileSync(other), await a.read(countsOf, a.node)]
    await mergeFile(a, other)
    expect(readFileSync(other).equals(bytes)).toBe(true)
    expect(await a.read(countsOf, a.node)).toEqual({ ...before, sets: before.sets + 1 })
    expect(
      (await rowsOf(a))
        .join('\n')
        .match(/\b(mine|theirs|zuzu|my set|their set)\b/g)!
        .sort(),
    ).toEqual(['mine', 'my set', 'their set', 'theirs', 'zuzu'])
    expect(await a.read((sql) => sql.value('SELECT text FROM laws WHERE id = 1'))).toBe('k > h')
    expect(await waiting(a)).toMatchObject([{ subject: 'note', set: 12 }])

    // The colleague goes on in her own file, which is migrated only now.
    const b = Project.open(other)
    await type(b, 900, 'note', 'Later')
    expect(await merge(a, b)).toMatchObject({
      changes: [{ things: 'sets', added: 0, changed: 1 }],
      disagreements: 0,
    })
    await merge(b, a)
    expect(await stateOf(b)).toEqual(await stateOf(a))
    await Promise.all([a.close(), b.close()])
  })
})

describe('the command', () => {
  const source = (notte: string, noche: string) =>
    file(
      `words ${++count}.tsv`,
      `ID\tGloss\tA\tB\n1\tnight\t${notte}\t${noche}\n2\teight\totto\tocho\n3\tmilk\tlatte\tleche\n4\tfact\tfatto\thecho\n`,
    )
  const [first, changed] = [file('first.urform'), file('changed.urform')]
  beforeAll(() => {
    urform('import', source('notte', 'noche'), first)
    copyFileSync(first, changed)
    urform('--author', 'B', 'import', source('notti', 'nochi'), changed, '--update')
  })
  function twoFiles() {
    const [mine, theirs] = [file(`mine ${++count}.urform`), file(`theirs ${count}.urform`)]
    copyFileSync(first, mine)
    copyFileSync(changed, theirs)
    return [mine, theirs]
  }

  test('says what it merged and what waits, and does nothing the second time', () => {
    const [mine, theirs] = twoFiles()
    urform('--author', 'A', 'import', source('notta', 'noche'), mine, '--update')
    const { stdout } = urform('merge', mine, theirs)
    expect(stdout).toContain('Merged the work of B.\n  forms: 1 changed\n1 disagreement waits')
    expect(stdout).toMatch(/1 ‘night’, A, form: A has "notta" \(.+\); B has "notti"/)
    expect(JSON.parse(urform('merge', mine, theirs, '--json').stdout)).toMatchObject({
      changes: [],
      steps: 0,
      disagreements: 0,
      waiting: [{ subject: 'form' }],
    })
  })

  test('tells the two sides apart though neither has a name', () => {
    const [mine, theirs] = twoFiles()
    urform('import', source('nottu', 'nochi'), theirs, '--update')
    urform('import', source('notta', 'noche'), mine, '--update')
    expect(urform('merge', mine, theirs).stdout).toMatch(/you have "notta" \(.+\); a colleague has "nottu"/)
  })

  test('names whoever merges for the steps that they made without a name, and counts a question as a change', () => {
    const [mine, theirs] = twoFiles()
    urform('import', source('notta', 'nochi'), mine, '--update')
    expect(urform('--author', 'A', 'merge', mine, theirs).stdout).toMatch(
      /^Merged the work of B\.\n1 disagreement waits.*A has "notta"/s,
    )
  })

  const tampered = (statement: string) => (path: string) =>
    void new Sqlite(path).exec(`PRAGMA foreign_keys = OFF; ${statement}`).close()
  test.each([
    [
      'cut short',
      'is damaged, so nothing was merged',
      (path) => writeFileSync(path, readFileSync(path).subarray(0, 50_000)),
    ],
    ['that lacks a row', 'is damaged, so nothing was merged', tampered('DELETE FROM forms WHERE id = 1')],
    [
      'with a garbled log',
      'is damaged, so nothing was merged',
      tampered(`UPDATE log_entries SET row_key = '[', table_name = 'x' || row_key`),
    ],
    ['of a newer format', 'a newer version of Urform', tampered('PRAGMA user_version = 99')],
    ['that is a table', 'is not an Urform project', (path) => writeFileSync(path, 'A\tB\n')],
    [
      'of another project',
      'use "urform import"',
      (path) => (rmSync(path), urform('import', source('pa', 'fa'), path)),
    ],
  ])('refuses a copy %s, and leaves the project as it was', (_, message, spoil) => {
    const [mine, theirs] = twoFiles()
    spoil(theirs)
    const before = readFileSync(mine)
    expect(urform('merge', mine, theirs)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    })
    expect(readFileSync(mine).equals(before)).toBe(true)
  })

  test('killed just before it commits leaves the project as it was', async () => {
    const [mine, theirs] = twoFiles()
    const contents = async () => {
      const project = Project.open(mine)
      return Promise.all([stateOf(project), project.read(stepsOf)]).finally(() => project.close())
    }
    const before = await contents()
    expect(
      spawnSync(process.execPath, [join(import.meta.dirname, 'killed-child.ts'), mine, theirs]),
    ).toMatchObject(process.platform === 'win32' ? { status: 1 } : { signal: 'SIGKILL' })
    expect(readFileSync(`${mine}-journal`).length).toBeGreaterThan(512)
    expect(await contents()).toEqual(before)
    expect(urform('merge', mine, theirs).stdout).toContain('forms: 2 changed')
  })
})
