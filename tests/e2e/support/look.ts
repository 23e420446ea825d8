import { expect, type Page, test } from '@playwright/test'
import axe from 'axe-core'

/**
 * Checks that axe finds no serious fault on the page as it is, in light and in dark. With URFORM_SCREENSHOTS set, it
 * also leaves a picture of each among the test's results.
 */
export async function look(page: Page, name: string): Promise<void> {
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(axe.source)
  for (const colorScheme of ['dark', 'light'] as const) {
    // A message that is fading has too little contrast.
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    if (process.env.URFORM_SCREENSHOTS)
      await page.screenshot({ path: test.info().outputPath(`${name}, ${colorScheme}.png`) })
    const faults = await page.evaluate(async (contrastOnly) => {
      const options = {
        resultTypes: ['violations' as const],
        preload: false,
        ...(contrastOnly && { runOnly: ['color-contrast'] }),
      }
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run(
        document.querySelector('dialog:modal') ?? document,
        options,
      )
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`)
    }, colorScheme === 'dark')
    expect.soft(faults, `${name}, ${colorScheme}`).toEqual([])
  }
}
