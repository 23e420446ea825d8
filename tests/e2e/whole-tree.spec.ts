import { expect, test } from '@playwright/test'
import { Project } from '../../src/main/project/project.ts'
import { toyRows, toyTree, west } from '../family/toy.ts'
import { change } from '../merging/support.ts'
import { launch } from './support/launch.ts'
import { look } from './support/look.ts'

test('the whole tree is reconstructed in one job, and each node shows its own model', async () => {
  const path = test.info().outputPath('Toy.urform')
  const project = await Project.create(path, (made) => toyTree(toyRows(), made))
  await change(project, { kind: 'groupLanguages', languages: [west], name: 'Outer' })
  await project.close()
  const { app, page } = await launch({ userData: test.info().outputPath('settings'), args: [path] })
  await page.getByRole('tab', { name: 'Models' }).click()
  await page.getByText('Advanced').click()
  await page.getByLabel('System', { exact: true }).selectOption('correspondence')
  await page.getByRole('button', { name: 'Reconstruct the whole tree' }).click()
  const outcome = page.getByRole('region', { name: 'Reconstruction of the whole tree' })
  await expect(outcome).toContainText('Outer, Inner and Proto have new models.')
  const saved = page.getByRole('region', { name: 'Saved models' }).getByText(/^Model \d/)
  await expect(saved).toHaveText([/^Model 3/])
  await look(page, 'whole-tree')
  await page.getByLabel('Node', { exact: true }).selectOption('Inner')
  await expect(saved).toHaveText([/^Model 2/])
  await app.close()
})
