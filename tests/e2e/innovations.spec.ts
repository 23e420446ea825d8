import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { setLaws } from '../../src/main/operations/laws/laws.ts'
import { Project } from '../../src/main/project/project.ts'
import { toySets } from '../support/family.ts'
import { atNode, projectOf } from '../support/projects.ts'
import { launch } from './support/launch.ts'
import { look } from './support/look.ts'

const rows = toySets(60).map(({ gloss, proto }) => {
  const word = proto.join('')
  const [west, lenited] = [word.replaceAll('m', 'p'), (form: string) => form.replaceAll('k', 'h')]
  return [gloss, word, west, lenited(west), lenited(word), word].join('\t')
})

test('a group shows its evidence, leads to its sets, and is accepted and undone', async () => {
  const folder = test.info().outputPath()
  mkdirSync(folder, { recursive: true })
  const path = join(folder, 'Toy.urform')
  const project = await Project.create(path, (made) =>
    projectOf(['Gloss\tProto\tCoast\tHill\tLake\tPlain', ...rows].join('\n'), made),
  )
  await setLaws(...atNode(project), [
    { language: 2, text: 'm > p' },
    { language: 3, text: 'k > h\nN>p' },
  ])
  await project.close()
  const { app, page } = await launch({ userData: join(folder, 'settings'), args: [path] })
  try {
    await page.getByRole('tab', { name: 'Family' }).click()
    await page.getByRole('tab', { name: 'Shared innovations' }).click()
    const first = page
      .getByRole('listbox', { name: /^Subgroups/ })
      .getByRole('option')
      .nth(1)
    await expect(first).toContainText(/Coast, Hill\s*2 for, 1 against/)
    const table = page.getByRole('grid', { name: 'Innovations by languages' })
    await expect(table).toContainText(/For the group.*m > p.*\*m = \*p.*Against.*k > h/)
    await table.press('ArrowDown')
    await table.press('ArrowDown')
    const pane = page.getByRole('complementary', { name: 'The innovation and its sets' })
    await expect(pane).toContainText(/k > h.*Has it.*Hill.*Lake.*Lacks it/)
    await look(page, 'Shared innovations')

    await page.getByRole('button', { name: 'Accept the group…' }).click()
    await expect(page.getByRole('dialog')).toContainText(/1 sound law will move.*m > p/)
    await look(page, 'Accept the group')
    await page.keyboard.type('Proto-West\n')
    await expect(first).toContainText('is Proto-West')
    await page.getByRole('button', { name: /^Undo/ }).click()
    await expect(page.getByRole('button', { name: 'Accept the group…' })).toBeVisible()

    await pane
      .getByRole('button', { name: /^meaning/ })
      .first()
      .click()
    await expect(page.getByRole('tab', { name: 'Lexicon' })).toHaveAttribute('aria-selected', 'true')
  } finally {
    await app.close()
  }
})
