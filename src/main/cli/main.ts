import { messageOf, UserError } from '../../core/errors.ts'
import { program } from './program.ts'

try {
  await program.parseAsync()
} catch (error) {
  console.error(
    error instanceof UserError ? error.message : `Something went wrong inside Urform: ${messageOf(error)}`,
  )
  process.exitCode = 1
}
