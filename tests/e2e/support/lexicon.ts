import type { Page } from '@playwright/test'

/** Opens a dialog from the Lexicon's More menu. */
export async function openMore(page: Page, name: string): Promise<void> {
  await page.getByRole('button', { name: 'More', exact: true }).click()
  await page.getByRole('menuitem', { name }).click()
  await page.getByRole('dialog').waitFor()
}
