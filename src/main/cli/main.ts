import { messageOf, UserError } from '../../core/errors.ts'
import { OpenElsewhere } from '../project/failures.ts'
import { program } from './program.ts'

try {
  await program.parseAsync()
} catch (error) {
  console.error(
    error instanceof UserError ? error.message : `Something went wrong inside Urform: ${messageOf(error)}`,
  )
  if (error instanceof OpenElsewhere)
    console.error('If you are sure that it is closed there, add --open-anyway.')
  process.exitCode = 1
}
