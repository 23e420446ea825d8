import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { isOnPath } from '../../scripts/setup/paths.js'
import { formats } from '../../src/main/formats/registry.ts'
import type { DictionaryFormat } from '../../src/shared/export/dictionary.ts'
import { scratch } from '../support/scratch.ts'
import { dictionary, everything, markup } from './support.ts'

const file = scratch()
const cwd = dirname(file('any'))
const slow = 120_000
const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' })
const hasChinese = isOnPath('fc-list') && run('fc-list', ':lang=zh', 'family').includes('CJK')
const canRead = isOnPath('pdftotext') && hasChinese

async function written(name: string, format: DictionaryFormat): Promise<string> {
  const { document } = dictionary(everything)
  return file(name, await formats[format].writeDocument(document))
}

function expectIntact(pdf: string): void {
  const text = run('pdftotext', '-raw', pdf, '-').replace(/\s/g, '')
  for (const piece of [markup, '*kʰwen', '犬', 'hyːn', 'a-ʃwi', 'unreviewed proposal by Model 1']) {
    expect(text).toContain(piece.replace(/\s/g, ''))
  }
}

test('HTML keeps text as text, and every link has its target', async () => {
  const html = readFileSync(await written('toy.html', 'html'), 'utf8')
  expect(html).toContain('Note: &lt;b&gt;&amp;amp;&lt;/b&gt; \\input{x}')
  expect(html).toContain('<i>South</i>\u00A0a-<b>ʃwi</b>')
  const names = (pattern: RegExp) => new Set([...html.matchAll(pattern)].map(([, name]) => name))
  expect(names(/href="#(\w+)"/g)).toEqual(names(/ id="(\w+)"/g))
  expect(names(/href="#(entry\d+)"/g).size).toBe(7)
})

test('LaTeX keeps text as text', async () => {
  const latex = readFileSync(await written('plain.tex', 'latex'), 'utf8')
  expect(latex).toContain(String.raw`<b>\&amp;</b> \textbackslash{}input\{x\} \$5 \#1 50\% a\_b`)
  expect(latex).toContain(String.raw`‘\han{犬}’`)
})

test('DOCX keeps text as text, and carries its font', async () => {
  const parts = unzipSync(readFileSync(await written('plain.docx', 'docx')))
  const body = strFromU8(parts['word/document.xml']!)
  expect(body).toContain('Note: &lt;b&gt;&amp;amp;&lt;/b&gt;')
  expect(
    new Set(body.match(/<w:bookmarkStart [^>]*>/g)?.map((tag) => /w:id="\d+"/.exec(tag)?.[0])).size,
  ).toBe(7)
  expect(Object.keys(parts).filter((name) => name.endsWith('.odttf'))).toHaveLength(3)
})

test.skipIf(!canRead || !isOnPath('xelatex'))(
  'XeLaTeX prints every character',
  { timeout: slow },
  async () => {
    run('xelatex', '-interaction=nonstopmode', '-halt-on-error', await written('typeset.tex', 'latex'))
    expect(readFileSync(file('typeset.log'), 'utf8')).not.toContain('Missing character')
    expect(existsSync(file('missfont.log'))).toBe(false)
    expectIntact('typeset.pdf')
  },
)

test.skipIf(!canRead || !isOnPath('lowriter'))('LibreOffice opens the DOCX', { timeout: slow }, async () => {
  const profile = `-env:UserInstallation=${pathToFileURL(file('profile'))}`
  run('lowriter', profile, '--headless', '--convert-to', 'pdf', await written('office.docx', 'docx'))
  expectIntact('office.pdf')
})
