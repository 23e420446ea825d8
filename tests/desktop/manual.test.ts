import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { manualPage } from '../../src/main/desktop/manual-pages.ts'
import { helpPages } from '../../src/shared/workspace/help.ts'

const docs = join(import.meta.dirname, '../../docs')
const readme = readFileSync(join(docs, '../README.md'), 'utf8')
const pages = new Map(
  readdirSync(docs)
    .filter((name) => name.endsWith('.md'))
    .map((name) => [name, manualPage(name, readFileSync(join(docs, name), 'utf8'), readme)]),
)

/** The manual's window reaches docs/ alone, and no network. */
const isShipped = (file: string) => !file.includes('..') && existsSync(join(docs, file))

test('every link and picture in the manual leads somewhere, and its menu has every page', () => {
  const broken = [...pages].flatMap(([name, html]) =>
    [...html.matchAll(/(?:href|src)="([^"#]*)(?:#([^"]+))?"/g)]
      .filter(([, file, anchor]) =>
        anchor ? !pages.get(file || name)?.includes(`id="${anchor}"`) : !isShipped(file),
      )
      .map(([link]) => `${name}: ${link}`),
  )
  expect(broken).toEqual([])
  expect([...pages.keys()].filter((name) => !readme.includes(`(docs/${name})`))).toEqual([])
})

test('every screen, tab and dialog has its page, and its heading there', () => {
  const missing = Object.entries(helpPages).filter(([, link]) => {
    const [page, anchor] = link.split('#')
    return !pages.get(page)?.includes(anchor ? `id="${anchor}"` : '<h1')
  })
  expect(missing).toEqual([])
})
