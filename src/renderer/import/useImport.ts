import type { Ref } from 'vue'
import { ref, shallowRef } from 'vue'
import { messageOf } from '../../core/errors.ts'
import type { ColumnRole, ImportCounts, ImportPreview, ReadOptions } from '../../shared/importing.ts'
import { ask } from '../app/api.ts'

/** One import in the making. A step that fails says why in `problem`. */
export interface PendingImport {
  fileName: Ref<string | null>
  options: Ref<ReadOptions>
  /** The last reading that succeeded. It outlasts a correction that fails, so that the user can take that back. */
  preview: Ref<ImportPreview | null>
  problem: Ref<string | null>
  /** Whether `preview` is the reading of the present options. */
  readable: Ref<boolean>
  activity: Ref<'reading' | 'importing' | null>
  /** Asks for a file and reads it. If the user cancels, nothing changes. */
  choose(): Promise<void>
  correct(change: ReadOptions): Promise<void>
  setRole(column: number, role: ColumnRole): Promise<void>
  /** Answers null if nothing was imported. */
  commit(): Promise<ImportCounts | null>
}

/** `target` is the open project's proto-language, which is preferred to the reader's guess. */
export function useImport(target?: string): PendingImport {
  const fileName = ref<string | null>(null)
  const options = shallowRef<ReadOptions>({})
  const preview = shallowRef<ImportPreview | null>(null)
  const problem = ref<string | null>(null)
  const readable = ref(false)
  const activity = ref<'reading' | 'importing' | null>(null)

  /** Reads the file under these options, unless newer ones overtake them. */
  async function read(wanted: ReadOptions): Promise<void> {
    options.value = wanted
    activity.value = 'reading'
    const outcome = await ask('import.preview', wanted).catch(messageOf)
    if (options.value !== wanted) return
    activity.value = null
    readable.value = typeof outcome !== 'string'
    problem.value = typeof outcome === 'string' ? outcome : null
    if (typeof outcome !== 'string') preview.value = outcome
  }

  function correct(change: ReadOptions): Promise<void> {
    return read({ ...options.value, ...change })
  }

  async function choose(): Promise<void> {
    const chosen = await ask('import.choose')
    if (chosen === null) return
    fileName.value = chosen
    preview.value = problem.value = null
    await read({})
    await adoptGuess()
  }

  async function adoptGuess(): Promise<void> {
    const proto = preview.value?.languages.find((name) => name === target) ?? preview.value?.proto
    if (proto) await correct({ proto })
  }

  function setRole(column: number, role: ColumnRole): Promise<void> {
    const { proto, roles } = options.value
    const losesProto = role !== 'language' && preview.value?.columns[column]?.header === proto
    return correct({ roles: { ...roles, [column]: role }, proto: losesProto ? undefined : proto })
  }

  async function commit(): Promise<ImportCounts | null> {
    activity.value = 'importing'
    problem.value = null
    try {
      return await ask('import.commit', options.value)
    } catch (error) {
      problem.value = messageOf(error)
      return null
    } finally {
      activity.value = null
    }
  }

  return { fileName, options, preview, problem, readable, activity, choose, correct, setRole, commit }
}
