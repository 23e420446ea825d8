import { userMessage } from '../../core/errors.ts'
import { OpenElsewhere } from '../project/failures.ts'
import { program } from './program.ts'

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return
  console.error(`Cannot write to standard output: ${error.message}.`)
  process.exitCode = 1
})

try {
  await program.parseAsync()
} catch (error) {
  console.error(userMessage(error))
  if (error instanceof OpenElsewhere)
    console.error('If you are sure that it is closed there, add --open-anyway.')
  process.exitCode = 1
}
