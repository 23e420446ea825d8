import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Edit } from '../../src/shared/lexicon/edits.ts'
import { UserError } from '../../src/core/errors.ts'
import type { Project } from '../../src/main/project/project.ts'
import { historyOf } from '../../src/main/project/queries/steps.ts'
import { inList } from '../../src/main/project/sql.ts'
import { anyEdit, fields, smallLexicon } from './random-edits.ts'

/** Every row of every table but those of the history and the log. */
function contents(project: Project) {
  return project.read((sql) => {
    const tables = sql.column<string>(
      `SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT IN ${inList}`,
      JSON.stringify(['steps', 'changes', 'sqlite_sequence', 'log', 'log_entries', 'log_head', 'identities']),
    )
    return JSON.stringify(tables.map((table) => [table, sql.all(`SELECT * FROM ${table} ORDER BY 1`)]))
  })
}

test('undo retraces any sequence of edits exactly, and redo repeats it', async () => {
  const effective = new Set<string>()
  const property = fc.asyncProperty(fc.array(anyEdit, { maxLength: 25, size: 'max' }), async (edits) => {
    const { project, edit } = await smallLexicon()
    const earlier = (await project.read(historyOf)).steps.length - 1
    const states = [await contents(project)]
    for (const change of edits) {
      await edit(change).catch((error) => expect(error).toBeInstanceOf(UserError))
      const { steps } = await project.read(historyOf)
      // An edit that is refused or changes nothing leaves neither a step nor a trace.
      if (steps.length - earlier === states.length) expect(await contents(project)).toBe(states.at(-1))
      else {
        states.push(await contents(project))
        effective.add(change.kind)
      }
    }
    for (const state of states.slice(0, -1).reverse()) {
      await project.undo()
      expect(await contents(project)).toBe(state)
    }
    for (const state of states.slice(1)) {
      await project.redo()
      expect(await contents(project)).toBe(state)
    }
    await project.close()
  })
  // Chance seldom takes back the very rejection that it made.
  const reconsidered = (['reject', 'reconsider'] as const).map((kind) => ({
    kind,
    set: 1,
    segments: ['k', 'u'],
  }))
  // Nor does it often name a member together with its own segments.
  const root = { member: 4, segments: ['k', 'u', '+', 'n'], spans: [[0, 2]] as const }
  const rare = [...reconsidered, { kind: 'acceptParts' as const, parts: [root], affixes: [] }]
  const cited: Edit[] = [
    { kind: 'changeForm', form: 1, source: 'Tape 3: 12' },
    { kind: 'saveWork', entry: '@book{Lee1999,}' },
    { kind: 'redirectCitations', work: 'Tape 3', key: 'Lee1999' },
    { kind: 'saveWork', entry: '@book{Meier2005,}', was: 'Lee1999' },
    { kind: 'removeWork', key: 'Meier2005' },
  ]
  await fc.assert(property, { seed: 3, numRuns: 150, examples: [[cited], [rare]] })
  expect([...effective].sort()).toEqual(Object.keys(fields).sort())
})
