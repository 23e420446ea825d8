import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { Project } from '../../src/main/project/project.ts'
import { projectOf } from '../support/projects.ts'
import { skipsEspeak } from '../transcriptions/support.ts'
import { launch } from './support/launch.ts'
import { openMore } from './support/lexicon.ts'

test('phonemes are made from spelling, corrected, updated, left and removed', async () => {
  test.skip(skipsEspeak, 'eSpeak NG is not installed')
  const folder = test.info().outputPath()
  mkdirSync(folder, { recursive: true })
  const path = join(folder, 'Toy.urform')
  const table = 'Gloss\tProto\tItalian\tSpanish\nnight\tnokte\tnotte\tnoche\neight\tokto\totto\tocho'
  await (await Project.create(path, (made) => projectOf(table, made))).close()
  const { app, page, resize } = await launch({ userData: join(folder, 'settings'), args: [path] })
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const cell = (text: string) => page.getByRole('gridcell', { name: text, exact: true })
  try {
    await openMore(page, 'Transcriptions')
    await button('Make phonemes from spelling…').click()
    await expect(page.getByRole('dialog')).toContainText('/not͡ʃe/')
    await button('Transcribe').click()
    await expect(page.getByRole('dialog')).toContainText('Phonemic: 4 forms generated.')
    await button('Done').click()
    await expect(cell('*nokteuntranscribed')).toBeVisible()

    await resize(1280, 720)
    const search = (await page.getByRole('searchbox', { name: 'Search' }).boundingBox())!
    expect((await button('Side panel').boundingBox())!.y).toBeLessThan(search.y + search.height)

    await cell('ot͡ʃogen.').click()
    await page.keyboard.type('ocho!')
    await page.keyboard.press('Enter')
    await expect(cell('ocho!')).toBeVisible()

    await openMore(page, 'Transcriptions')
    await button('Update Phonemic').click()
    await page.getByLabel('Keep stress marks').check()
    await button('Transcribe').click()
    await expect(page.getByRole('dialog')).toContainText('3 forms generated, 1 form left as you wrote it')
    await button('Done').click()
    await expect(cell('nˈot͡ʃegen.')).toBeVisible()

    await page.getByRole('combobox', { name: 'Transcription' }).selectOption('Main')
    await expect(cell('ocho')).toBeVisible()
    await openMore(page, 'Transcriptions')
    await button('Remove Phonemic').click()
    await button('Remove').click()
    await expect(page.getByLabel('Name of Phonemic')).toHaveCount(0)
  } finally {
    await app.close()
  }
})
