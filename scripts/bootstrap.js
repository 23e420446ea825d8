// The entry point of `npm start`, `npm test` and the other scripts that do their own set-up. It and the modules under
// setup/ and checkout/ start before anything is installed, so they are plain JavaScript for Node 20.
import { runCommand } from './setup/run.js'

const [command = '', ...args] = process.argv.slice(2)
await runCommand(command, args)
