import { once } from 'node:events'
import { createRequire } from 'node:module'
import { Worker } from 'node:worker_threads'

const check = `
  const { parentPort, workerData: { library, path } } = require('node:worker_threads')
  let database
  try {
    database = new (require(library))(path, { readonly: true })
    database.pragma('trusted_schema = OFF')
    parentPort.postMessage(database.pragma('integrity_check(1)', { simple: true }) === 'ok')
  } catch (error) {
    if (!/CORRUPT|NOTADB/.test(error.code)) throw new Error(error.message)
    parentPort.postMessage(false)
  } finally {
    database?.close()
  }`

/** Whether a closed database passes SQLite's full integrity check. It runs in a thread, as it can take seconds. */
export async function isSound(path: string): Promise<boolean> {
  const library = createRequire(import.meta.url).resolve('better-sqlite3')
  const worker = new Worker(check, { eval: true, execArgv: [], workerData: { library, path } })
  const [[sound]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')])
  return sound === true
}
