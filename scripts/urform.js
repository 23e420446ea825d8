#!/usr/bin/env node
// The `urform` command that npm puts on the PATH.
import { runCommand } from './setup/run.js'

await runCommand('urform', process.argv.slice(2))
