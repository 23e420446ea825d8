import type { Ref } from 'vue'
import { ref, shallowRef } from 'vue'
import { messageOf } from '../../core/errors.ts'
import type { PreviewOutcome } from '../../shared/import/contract.ts'
import { withCorrection } from '../../shared/import/corrections.ts'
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
  /** The earlier import whose choices it started from. */
  recalled: Ref<string | null>
  /** Whether the source was read again because it had been saved. */
  hasChanged: Ref<boolean>
  activity: Ref<'reading' | 'comparing' | 'importing' | null>
  /** Asks for a source and reads it. If the user cancels, nothing changes. */
  choose(kind: SourceKind): Promise<void>
  correct(change: ReadOptions): Promise<void>
  /** Reads it again with none of the user's or remembered choices. */
  startAfresh(): Promise<void>
  /** Reads it again if it has been saved since. */
  checkSource(): Promise<void>
  setName(column: number, name: string): Promise<void>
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
  const recalled = ref<string | null>(null)
  const hasChanged = ref(false)
  let edition: string | undefined
  let chosenMode: ImportMode | undefined
  let latest = 0

  /** Reads the source under these options, unless newer ones overtake them. */
  async function read(wanted: ReadOptions, { guessesProto = false, recalls = false } = {}): Promise<void> {
    const request = ++latest
    options.value = wanted
    activity.value = 'reading'
    const outcome = await ask('import.preview', { options: wanted, recalls }).catch(
      (error): PreviewOutcome => ({ options: wanted, edition: '', problem: messageOf(error), table: null }),
    )
    if (request !== latest) return
    edition = outcome.edition
    options.value = outcome.options
    if (recalls) recalled.value = outcome.recalled ?? null
    if ('problem' in outcome) {
      activity.value = preview.value = diff.value = null
      problem.value = outcome.problem
      const headersOf = (shown: TablePreview | null): string =>
        JSON.stringify([shown?.layout, shown?.columns.map(({ header }) => header)])
      if (outcome.table && headersOf(outcome.table) !== headersOf(table.value)) table.value = outcome.table
      return
    }
    problem.value = null
    preview.value = table.value = outcome.preview
    const { languages, proto: likely } = outcome.preview
    const proto = target === undefined ? likely : languages.find((language) => language === target)
    return guessesProto && proto ? read({ ...outcome.options, proto }) : compare(chosenMode)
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

  function correct(change: ReadOptions): Promise<void> {
    const { encoding, sheet, headerRows, firstRow, lastRow, confirmed, recordMarker } = options.value
    const isAsShown = JSON.stringify(change.headerRows) === JSON.stringify(table.value?.frame?.headerRows)
    const has = (option: keyof ReadOptions): boolean =>
      option in change && !(option === 'headerRows' && isAsShown)
    // What was said of the columns holds for no other table.
    const kept =
      has('encoding') || has('sheet')
        ? { encoding, sheet }
        : has('layout') || has('headerRows')
          ? { encoding, sheet, headerRows, firstRow, lastRow, confirmed, recordMarker }
          : has('codes')
            ? { ...options.value, roles: undefined, cognatesPerConcept: undefined, zeroIsCode: undefined }
            : has('cognates')
              ? { ...options.value, cognatesPerConcept: undefined }
              : options.value
    return read(withCorrection(kept, change), { guessesProto: !('proto' in kept) && !has('proto') })
  }

  function startAfresh(): Promise<void> {
    recalled.value = null
    return read({ encoding: options.value.encoding }, { guessesProto: true })
  }

  function readChanged(): Promise<void> {
    hasChanged.value = true
    // The user agreed to remove what another version lacked.
    chosenMode = undefined
    return read(options.value)
  }

  async function checkSource(): Promise<void> {
    if (name.value === null || activity.value) return
    if ((await ask('import.edition')) !== edition && !activity.value) await readChanged()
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
    hasChanged.value = false
    await read({}, { guessesProto: true, recalls: true })
  }

  const nameOf = (column: number): string | undefined =>
    table.value?.columns[column]?.name ?? table.value?.columns[column]?.header

  function setRole(column: number, role: ColumnRole): Promise<void> {
    const { proto, cognates } = options.value
    const isProto = nameOf(column) === proto || table.value?.columns[column]?.role === 'protoform'
    const change = {
      roles: { [column]: role },
      proto: role !== 'language' && isProto ? undefined : proto,
      cognates: role === 'cognates' || nameOf(column) === cognates ? undefined : cognates,
    }
    return read(withCorrection({ ...options.value, layout: table.value?.layout }, change))
  }

  function setName(column: number, given: string): Promise<void> {
    const { proto, cognates } = options.value
    const isProto = !proto || nameOf(column) === proto || table.value?.columns[column]?.role === 'protoform'
    const change = {
      names: { [column]: given },
      proto: isProto ? undefined : proto,
      cognates: nameOf(column) === cognates ? undefined : cognates,
    }
    return read(withCorrection(options.value, change), { guessesProto: isProto })
  }

  async function commit(): Promise<ImportDiff | null> {
    activity.value = 'importing'
    problem.value = null
    const outcome = await ask('import.commit', {
      options: options.value,
      mode: diff.value?.mode,
      edition,
    }).catch((error) => {
      problem.value = messageOf(error)
      return null
    })
    activity.value = null
    if (outcome !== 'changed') return outcome
    await readChanged()
    return null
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
    recalled,
    hasChanged,
    startAfresh,
    checkSource,
    setName,
    setRole,
    compare,
    commit,
  }
}
