import type { Ref } from 'vue'
import { ref, shallowRef } from 'vue'
import { messageOf } from '../../core/errors.ts'
import type { ColumnRole, ImportPreview, ReadOptions, TablePreview } from '../../shared/import/preview.ts'
import type { ImportDiff, ImportMode } from '../../shared/import/merging.ts'
import { ask } from '../app/api.ts'

export type SourceKind = 'file' | 'folder' | 'paste' | 'offered'

/** One import in the making. A step that fails says why in `problem`. */
export interface PendingImport {
  name: Ref<string | null>
  options: Ref<ReadOptions>
  /** The reading under the present options, if they allow one. */
  preview: Ref<ImportPreview | null>
  /** The cells to show. They outlast a correction that fails, so that the user can take that back. */
  table: Ref<TablePreview | null>
  /** What the import would do to a project that has data. */
  diff: Ref<ImportDiff | null>
  problem: Ref<string | null>
  activity: Ref<'reading' | 'comparing' | 'importing' | null>
  /** Asks for a source and reads it. If the user cancels, nothing changes. */
  choose(kind: SourceKind): Promise<void>
  correct(change: ReadOptions): Promise<void>
  /** Another sheet or layout has other columns, so it drops all other corrections. */
  reshape(shape: Pick<ReadOptions, 'sheet' | 'layout'>): Promise<void>
  setRole(column: number, role: ColumnRole): Promise<void>
  compare(mode?: ImportMode): Promise<void>
  /** Answers null if nothing was imported. */
  commit(): Promise<ImportDiff | null>
}

/** `target` is the open project's proto-language, which is preferred to the reader's guess. */
export function useImport({ target, hasData }: { target?: string; hasData: boolean }): PendingImport {
  const name = ref<string | null>(null)
  const options = shallowRef<ReadOptions>({})
  const preview = shallowRef<ImportPreview | null>(null)
  const table = shallowRef<TablePreview | null>(null)
  const diff = shallowRef<ImportDiff | null>(null)
  const problem = ref<string | null>(null)
  const activity: PendingImport['activity'] = ref(null)
  let chosenMode: ImportMode | undefined
  let latest = 0

  /** Reads the source under these options, unless newer ones overtake them. */
  async function read(wanted: ReadOptions, guessesProto = false): Promise<void> {
    const request = ++latest
    options.value = wanted
    activity.value = 'reading'
    const outcome = await ask('import.preview', wanted).catch((error) => ({
      problem: messageOf(error),
      table: null,
    }))
    if (request !== latest) return
    if ('problem' in outcome) {
      activity.value = preview.value = diff.value = null
      problem.value = outcome.problem
      if (!table.value?.columns.length) table.value = outcome.table ?? table.value
      return
    }
    problem.value = null
    preview.value = table.value = outcome.preview
    const { languages, proto: likely } = outcome.preview
    const proto = target === undefined ? likely : languages.find((language) => language === target)
    return guessesProto && proto ? read({ ...wanted, proto }) : compare(chosenMode)
  }

  async function compare(mode?: ImportMode): Promise<void> {
    const request = ++latest
    chosenMode = mode
    activity.value = 'comparing'
    const outcome = hasData
      ? await ask('import.diff', { options: options.value, mode }).catch(messageOf)
      : null
    if (request !== latest) return
    activity.value = null
    problem.value = typeof outcome === 'string' ? outcome : null
    diff.value = typeof outcome === 'string' ? null : outcome
  }

  const correct: PendingImport['correct'] = (change) => read({ ...options.value, ...change })

  function reshape(shape: ReadOptions): Promise<void> {
    table.value &&= { columns: [], rows: [], sheets: table.value.sheets }
    return read(shape, true)
  }

  async function choose(kind: SourceKind): Promise<void> {
    try {
      const chosen = await (kind === 'file' || kind === 'folder'
        ? ask('import.choose', kind)
        : ask(kind === 'paste' ? 'import.paste' : 'import.takeOffered'))
      if (chosen === null) return
      name.value = chosen
    } catch (error) {
      problem.value = messageOf(error)
      return
    }
    preview.value = table.value = diff.value = problem.value = null
    chosenMode = undefined
    await read({}, true)
  }

  function setRole(column: number, role: ColumnRole): Promise<void> {
    const { proto, roles, cognates } = options.value
    const header = table.value?.columns[column]?.header
    return correct({
      roles: { ...roles, [column]: role },
      proto: role !== 'language' && header === proto ? undefined : proto,
      cognates: role === 'cognates' || header === cognates ? undefined : cognates,
    })
  }

  async function commit(): Promise<ImportDiff | null> {
    activity.value = 'importing'
    problem.value = null
    try {
      return await ask('import.commit', { options: options.value, mode: diff.value?.mode })
    } catch (error) {
      problem.value = messageOf(error)
      return null
    } finally {
      activity.value = null
    }
  }

  return {
    name,
    options,
    preview,
    table,
    diff,
    problem,
    activity,
    choose,
    correct,
    reshape,
    setRole,
    compare,
    commit,
  }
}
