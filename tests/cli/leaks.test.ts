import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { spell } from '../../src/core/phonology/segments.ts'
import { unpack } from '../../src/main/formats/archive.ts'
import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { trainModel } from '../../src/main/operations/training/train.ts'
import { changePatterns } from '../../src/main/project/patterns.ts'
import { Project } from '../../src/main/project/project.ts'
import { toyTable } from '../support/family.ts'
import { contentOf, projectOf, quick, quietJob } from '../support/projects.ts'
import { scratch } from '../support/scratch.ts'
import { urform } from './support.ts'

const file = scratch()
const path = file('toy.urform')
const notes = ['onTheSet', 'onTheProtoform', 'onTheReflex']
const [comment, draft, annotated] = ['onTheLaw', 'zuzuzu', 'vuvuvu']
let proposal = ''

/** Of the three sets without a protoform, one has a proposal, one a draft, and one a draft with a note. */
beforeAll(async () => {
  const project = await projectOf(toyTable(40, { blank: (index) => index < 3 }), await Project.create(path))
  await setLaws(project, project.node, [{ language: 2, text: `p > f ; ${comment}` }])
  await project.write('Annotate', async (sql) => {
    const target = sql.value<number>('SELECT target_id FROM project')!
    const annotate = (note: string, where: string) =>
      sql.run(`UPDATE forms SET note = ? WHERE id = (SELECT max(id) FROM entries WHERE ${where})`, note)
    sql.run('UPDATE sets SET note = ? WHERE id = 10', notes[0])
    annotate(notes[1]!, `language_id = ${target}`)
    annotate(notes[2]!, `language_id <> ${target}`)
    const drafts = [draft, annotated].map((word, index) => ({
      set: index + 2,
      old: null,
      segments: [...word],
    }))
    await changePatterns(sql, { postulates: [], drafts, accepted: [] }, project.node)
    annotate('onTheDraft', `text = '${annotated}'`)
  })
  await trainModel(project, project.node, { ...quick, system: 'correspondence' }, quietJob)
  proposal = spell((await contentOf(project)).sets[0]!.proposal!.segments)
  await project.close()
})

function exported(format: string, ...flags: string[]): { text: string; stderr: string } {
  const out = file(format)
  const { status, stderr } = urform('export', path, out, '--format', format, ...flags)
  expect(status, stderr).toBe(0)
  const parts =
    format === 'cldf'
      ? readdirSync(out).map((name) => readFileSync(join(out, name)))
      : /x$/.test(format) && format !== 'latex'
        ? Object.values(unpack(readFileSync(out), out))
        : [readFileSync(out)]
  return { text: Buffer.concat(parts).toString(), stderr }
}

const found = (text: string, words: string[]) =>
  words.filter((word) => new RegExp(`(?<!\\p{L})${word}(?!\\p{L})`, 'u').test(text))

test.each(['html', 'latex', 'docx'])('a dictionary in %s has notes and guesses only when asked', (format) => {
  const [written, guessed] = [
    [...notes, comment],
    [proposal, draft, annotated],
  ]
  const plain = exported(format)
  expect(found(plain.text, [...written, ...guessed])).toEqual([])
  expect(plain.stderr).toBe('Unreviewed proposals left out: 3.\n')
  expect(found(exported(format, '--notes').text, [...written, ...guessed])).toEqual(written)
  const { text } = exported(format, '--include', 'accepted,proposed')
  expect(found(text, [...written, ...guessed])).toEqual(guessed)
  expect(text).toMatch(/unreviewed draft.*unreviewed proposal|unreviewed proposal.*unreviewed draft/s)
})

test.each(['tsv', 'csv', 'xlsx', 'lingpy', 'cldf'])(
  'data in %s has every note, and guesses only when asked',
  (format) => {
    const kept = [...notes, 'onTheDraft', annotated]
    const plain = exported(format)
    expect(found(plain.text, [...kept, proposal, draft])).toEqual(kept)
    expect(plain.stderr).toContain('Unreviewed proposals left out: 2.')
    const guessed = format === 'lingpy' ? [draft] : [proposal, draft]
    expect(found(exported(format, '--include', 'proposed').text, [proposal, draft])).toEqual(guessed)
  },
)

test('a copy has the notes unless --no-notes is given', () => {
  const written = [...notes, comment]
  const held = (name: string, ...flags: string[]) => {
    expect(urform('copy', path, file(name), ...flags)).toMatchObject({ status: 0, stdout: '' })
    return written.filter((word) => readFileSync(file(name)).includes(word))
  }
  expect(held('whole.urform')).toEqual(written)
  expect(held('plain.urform', '--no-notes')).toEqual([])
})
