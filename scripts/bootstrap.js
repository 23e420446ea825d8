// The entry point of `npm start`, `npm test` and the other scripts that do their own set-up. It and the modules under
// setup/ run before anything is installed, so they are plain JavaScript for Node 20 and import no package.
import { runCommand } from './setup/commands.js'

const [command = '', ...args] = process.argv.slice(2)
await runCommand(command, args)
