import { clipboard } from 'electron'
import type { bookRequests } from '../../../shared/book/contract.ts'
import type { Handlers } from '../../../shared/contract.ts'
import { clipPart, clipSet } from '../../operations/book/copying.ts'
import { analysed, findInBook, previewBook } from '../../operations/book/preview.ts'
import { bookSettingsOf } from '../../project/book/settings.ts'
import { printPage } from '../printer.ts'
import type { Workbench } from '../workbench.ts'

export function bookHandlers(workbench: Workbench): Handlers<keyof typeof bookRequests> {
  return {
    'book.settings': () => workbench.project.read(bookSettingsOf),
    'book.preview': (asked) => previewBook(workbench.project, asked, printPage),
    'book.analysed': async () => void (await analysed(workbench.project)),
    'book.find': (search) => findInBook(workbench.project, search),
    'book.copy': async ({ part, target }) => clipboard.write(await clipPart(workbench.project, part, target)),
    'book.copySet': async ({ set, target }) =>
      clipboard.write(await clipSet(workbench.project, workbench.node, set, target)),
  }
}
