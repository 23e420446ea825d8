// The entry point with which the command line makes a PDF. Its last arguments are the file to print and the PDF to write.
// Each line of its output is the fraction that is done.
import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { app } from 'electron'
import { messageOf } from '../../core/errors.ts'
import { confinePages } from './confinement.ts'
import { printPage } from './printer.ts'

const [page = '', pdf = ''] = process.argv.slice(-2)

async function print(): Promise<void> {
  confinePages()
  writeFileSync(pdf, await printPage(page, undefined, (fraction) => console.log(String(fraction))))
}

app.setPath('userData', join(dirname(pdf), 'profile'))
app.disableHardwareAcceleration()
app.dock?.hide()
// Without a listener, Electron quits when the hidden window closes.
app.on('window-all-closed', () => {})
app
  .whenReady()
  .then(print)
  .then(
    () => app.exit(0),
    (error: unknown) => {
      console.error(messageOf(error))
      app.exit(1)
    },
  )
