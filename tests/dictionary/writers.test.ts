import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { beforeAll, describe, expect, test } from 'vitest'
import { isOnPath } from '../../scripts/setup/paths.js'
import { bold, type Run } from '../../src/main/formats/dictionary/document.ts'
import { formatDocx } from '../../src/main/formats/dictionary/docx.ts'
import { htmlExcerpt, latexExcerpt, textExcerpt } from '../../src/main/formats/dictionary/excerpt.ts'
import * as writers from '../../src/main/formats/dictionary/format.ts'
import { formatHtml } from '../../src/main/formats/dictionary/html.ts'
import { formatLatex } from '../../src/main/formats/dictionary/latex.ts'
import { plain } from '../../src/main/formats/dictionary/layout.ts'
import { scripts } from '../../src/main/formats/dictionary/scripts.ts'
import { stretchesOf } from '../../src/main/formats/dictionary/stretches.ts'
import { scratch } from '../support/scratch.ts'
import { skipsWithout } from '../support/tools.ts'
import { entry, specimen, table, tree, words } from './specimen.ts'
import { dictionary, everything, markup } from './support.ts'

const file = scratch()
const cwd = dirname(file('any'))
const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' })
const hasFonts =
  isOnPath('fc-list') &&
  ['CJK', 'Noto Sans Syriac'].every((name) => run('fc-list', ':', 'family').includes(name))

test.each<[Run[], string[]]>([
  [['a كتب 12'], ['a ', 'Arabic:كتب', ' 12']],
  [
    ['كتب', ', ', 'قلم'],
    ['Arabic:كتب', ', ', 'Arabic:قلم'],
  ],
  [['‘מים, נהר (גדול)’'], ['‘', 'Hebrew:מים, נהר (גדול)', '’']],
  [
    ['*', 'مَ', bold('كتب'), ' > -ים'],
    ['*', 'Arabic:مَكتب', ' > ', 'Hebrew:-ים'],
  ],
  [['(ܟܬܒ 3)'], ['(', 'Syriac:ܟܬܒ', ' 3)']],
  [['θaβ χ θεός вода'], ['θaβ χ ', 'Greek:θεός', ' вода']],
  [['a\u202Eb 𐤀𐤁'], ['ab ', 'Phoenician:𐤀𐤁']],
])('%j is cut by script', (runs, expected) => {
  const cut = stretchesOf(runs).map(({ script, runs }) => (script ? `${script.name}:` : '') + plain(runs))
  expect(cut).toEqual(expected)
})

test('every script is one that Unicode knows', () => {
  expect(scripts.filter(({ letters }) => new RegExp(letters, 'v').test('a'))).toEqual([])
})

test('HTML keeps text as text and right-to-left words apart, and every link has its target', () => {
  for (const document of [specimen(), dictionary(everything).document]) {
    const html = formatHtml(document)
    expect(html).toContain('&lt;b&gt;&amp;amp;&lt;/b&gt; \\input{x}')
    const names = (pattern: RegExp) => [...html.matchAll(pattern)].map(([, name]) => name)
    expect(names(/ id="(\w+)"/g)).toEqual(expect.arrayContaining(names(/href="#(\w+)"/g)))
  }
  expect(formatHtml(specimen())).toContain(`dir="rtl">${words.Arabic}</span> 12`)
})

test.each(['html', 'latex'] as const)(
  'an output in %s is Urform’s own until it is edited',
  async (format) => {
    const { writeDocument, isOwn } = writers[format]
    const text = String(await writeDocument({ ...specimen(), title: 'Toy: a comparative dictionary' }))
    expect(isOwn!(Buffer.from(text))).toBe(true)
    expect(isOwn!(Buffer.from(text.replace('stone', 'rock')))).toBe(false)
  },
)

test('LaTeX keeps text as text, and joins a word across its bold part', () => {
  const latex = formatLatex(specimen())
  expect(latex).toContain(String.raw`<b>\&amp;</b> \textbackslash{}input\{x\} \$5 \#1 50\% a\_b`)
  expect(latex).toContain(
    '\\righttoleft{\\inscript{Arabic}{مَ\u200D}\\textbf{\\inscript{Arabic}{\u200Dكْتَب\u200D}}',
  )
})

let word: Buffer
beforeAll(async () => void (word = await formatDocx({ ...specimen(), paper: 'Letter' })))

test('DOCX carries its font, its paper and its guide words', () => {
  const parts = unzipSync(word)
  const body = strFromU8(parts['word/document.xml']!)
  expect(Object.keys(parts).filter((name) => name.endsWith('.odttf'))).toHaveLength(3)
  expect(body).toMatch(/<w:pgSz w:w="122\d\d"/)
  expect(body.match(/<w:rStyle w:val="guide"/g)).toHaveLength(4)
  expect(body).not.toContain('w:val="continuous"')
  const ids = body.match(/(?<=<w:bookmarkStart [^>]*w:id=")\d+/g)!
  expect(new Set(ids).size).toBe(ids.length)
})

test.skipIf(skipsWithout(isOnPath('pandoc')))('pandoc converts the DOCX whole', () => {
  const html = run('pandoc', '--wrap=none', '--to=html', file('specimen.docx', word))
  for (const piece of [
    ...Object.values(words),
    '&lt;b&gt;&amp;amp;&lt;/b&gt; \\input{x}',
    `<span dir="rtl">${words.Syriac}</span>\u200E 12`,
    '<h1 id="entries">Entries</h1>',
    '<td>b → p / _#</td>',
    '<a href="#entry1">1</a>',
    '└─ Isle',
  ])
    expect(html).toContain(piece)
})

test('an excerpt needs nothing of the book', () => {
  expect(textExcerpt([table, tree])).toBe(
    `Table 1. Stops\n*p\t${words.Hebrew}\tSets\n[p]\t${words.Arabic} 3\t1\n*b\t\tb → p / _#\n` +
      `Figure 1. The tree\nProto\n├─ Inland\n│  ├─ North\n│  └─ ${words.Syriac}\n└─ Coast\n   ├─ South\n   └─ Isle`,
  )
  const html = htmlExcerpt([{ kind: 'text', runs: [markup] }, ...entry, table, tree])
  expect(html).toContain('&lt;b&gt;&amp;amp;')
  expect(html).toContain(`${words.Arabic}</span>\u200E 3`)
  expect(html).not.toMatch(/class=|href=|<style/)
})

describe.skipIf(skipsWithout(hasFonts && isOnPath('xetex') && isOnPath('pdftotext')))('XeLaTeX', () => {
  const options = ['-interaction=nonstopmode', '-halt-on-error']
  // Debian has the command xelatex only in a package that doubles the download, so its format is made here.
  beforeAll(() => void run('xetex', '-ini', '-etex', ...options, 'xelatex.ini'))

  function compiled(name: string, latex: string): string {
    run('xetex', '-fmt=./xelatex', ...options, file(`${name}.tex`, latex))
    expect(readFileSync(join(cwd, `${name}.log`), 'utf8').match(/(Missing character|Overfull).*/g)).toBeNull()
    expect(existsSync(join(cwd, 'missfont.log'))).toBe(false)
    return run('pdftotext', '-raw', `${name}.pdf`, '-').replace(/\s/g, '')
  }

  test('prints every character of a book', () => {
    const text = compiled('book', formatLatex(specimen(60)))
    for (const piece of [
      markup,
      words.Devanagari,
      words.Ethiopic,
      words.Chinese,
      words.Greek,
      'Entries *pāka61',
    ])
      expect(text.normalize()).toContain(piece.replace(/\s/g, ''))
  })

  test('prints an excerpt in a paper that has what its comment asks for', () => {
    const excerpt = latexExcerpt([...entry, table, tree])
    const needs = excerpt.match(/(?<=^% {3}).*/gm)!.join('\n')
    const charis = join(import.meta.dirname, '../../node_modules/@expo-google-fonts/charis-sil/400Regular/')
    const preamble = needs.replace(
      '{Charis SIL}',
      `{CharisSIL_400Regular.ttf}[Path=${charis.replaceAll('\\', '/')}]`,
    )
    const paper = `\\documentclass[twocolumn]{article}\n${preamble}\n\\begin{document}\n${excerpt}\\end{document}`
    expect(compiled('paper', paper)).toMatch(/‘write’.*Table1\.Stops.*Isle/)
  })
})
