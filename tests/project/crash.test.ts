import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import { readPasted } from '../../src/main/formats/read.ts'
import { Backups } from '../../src/main/project/backups.ts'
import { journalOf } from '../../src/main/project/drafts.ts'
import { Project } from '../../src/main/project/project.ts'
import { toyTable } from '../support/family.ts'
import { scratch } from '../support/scratch.ts'
import { actionAt, perform } from './crash-script.ts'
import { withSlow } from '../support/slow.ts'

const file = scratch()
const [fewestProjects, mostProjects, killsEach] = [withSlow ? 10 : 1, 20, 10]

/** Runs the script in a child, kills it `delay` milliseconds after `steps` steps, and counts those it confirmed. */
async function killed(path: string, dataset: string, from: number, steps: number, delay: number) {
  const child = spawn(
    process.execPath,
    [join(import.meta.dirname, 'crash-child.ts'), path, dataset, `${from}`],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  )
  let output = ''
  child.stdout.on('data', (chunk) => (output += chunk))
  const closed = once(child, 'close')
  const lines = () => output.split('\n').length - 1
  while (lines() <= steps && !child.stdout.closed) await Promise.race([once(child.stdout, 'data'), closed])
  await setTimeout(delay)
  child.kill('SIGKILL')
  expect(await closed).toEqual([null, 'SIGKILL'])
  return lines() - 1
}

/** The columns that hold no time and no random id. */
const repeatable = {
  steps: 'id, label, undone',
  log: 'id, label',
  log_head: '(SELECT id FROM log WHERE log.uid = log_head.uid)',
  identities: 'table_name, row_id, count',
}

/** A digest of every row, the history and the log included. */
function digestOf(project: Project) {
  return project.read((sql) => {
    const hash = createHash('sha256')
    for (const table of sql.column<string>(
      `SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name`,
    ))
      hash.update(JSON.stringify(sql.all(`SELECT ${repeatable[table] ?? '*'} FROM ${table}`)))
    return hash.digest('hex')
  })
}

async function soundDigest(path: string) {
  const project = Project.open(path)
  try {
    expect(await project.read((sql) => sql.column('PRAGMA integrity_check'))).toEqual(['ok'])
    expect(await project.read((sql) => sql.all('PRAGMA foreign_key_check'))).toEqual([])
    return await digestOf(project)
  } finally {
    await project.close()
  }
}

test('kills lose no confirmed change and leave none half made', { timeout: 600_000 }, async () => {
  const { dataset } = await readPasted(toyTable(100), { proto: 'Proto' })
  const datasetPath = file('dataset.json', JSON.stringify(dataset))
  const random = new Random(1)
  const interrupted = new Set<string>()
  let journals = 0

  // Where a kill lands is chance, so it goes on until they have met every kind of work.
  const isEnough = () =>
    ['import', 'gloss', 'undo'].every((action) => interrupted.has(action)) && journals > (withSlow ? 10 : 0)
  for (let round = 0; round < fewestProjects || !isEnough(); round++) {
    expect(round, `only ${[...interrupted]} and ${journals} commits were met`).toBeLessThan(mostProjects)
    const path = file(`killed-${round}.urform`)
    // The twin follows the same script undisturbed, and says what the file must hold.
    const twin = Project.inMemory()
    let step = 0
    for (let kill = 0; kill < killsEach; kill++) {
      // The first kill is aimed at the project's creation.
      const steps = kill === 0 ? 0 : random.int(4)
      const confirmed = await killed(path, datasetPath, step, steps, random.next() * 30)
      for (let count = 0; count < confirmed; count++) await perform(twin, step++, dataset)
      interrupted.add(actionAt(step))
      if (existsSync(journalOf(path))) journals++
      if (step === 0 && !existsSync(path)) continue
      const found = await soundDigest(path)
      // The kill may have come between a commit and its confirmation.
      if (found !== (await digestOf(twin))) await perform(twin, step++, dataset)
      expect(found, `project ${round}, kill ${kill}, step ${step}`).toBe(await digestOf(twin))
      expect(readdirSync(dirname(path)).filter((name) => name.includes('.part'))).toEqual([])
    }
    for (const backup of new Backups(path).list()) await soundDigest(backup.path)
    await twin.close()
  }
})
