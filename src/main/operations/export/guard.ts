import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { Cancelled, UserError } from '../../../core/errors.ts'
import { onFile } from '../../file-errors.ts'
import { checkWritable, isStream, writeContent } from '../../files/output.ts'
import type { Content, Format } from '../../formats/format.ts'
import { readBytes } from '../../formats/input.ts'
import { checkEnding, fingerprintOf, isEditedExport, isOwnOutput } from '../../formats/outputs.ts'
import { type FormatName, formats } from '../../formats/registry.ts'
import { type Baseline, baselinesOf } from '../../project/datasets/baselines.ts'
import { identityOf, isProjectFile } from '../../project/file.ts'
import { Project } from '../../project/project.ts'
import { entrancesAround, entrancesTo, importFrom, importLike, importsOfOutput } from './sources.ts'

/** Where the user wants an output. */
export interface Destination {
  path: string
  /** Whether a file that is not Urform's own may be replaced: by `--force`, or by a yes to a dialog's "Replace?". */
  force?: boolean
  /** A message for the window names no flag. */
  inWindow?: boolean
  /** Asks whether an export may be replaced though it has edits that the project lacks. `force` does not answer it. */
  confirmEdits?(): Promise<boolean>
}

/** What an output is made from. None of it is ever replaced. */
export interface Inputs {
  /** Whether a path leads to the file or folder being read. It does not open the file. */
  isAt(path: string): boolean
  imports(): Promise<Baseline[]>
}

export interface Output {
  /** Checks the destination again, since it may have changed meanwhile, and writes all of `content` or none. */
  write(content: Content, signal?: AbortSignal): Promise<void>
}

export function projectInputs(project: Project): Inputs {
  return { isAt: (path) => project.isAt(path), imports: () => project.read(baselinesOf) }
}

/** For a command that reads a file, a CLDF folder or a project that is not open, and perhaps a `tree`. */
export async function fileInputs(input: string, tree?: string): Promise<Inputs> {
  const identity = identityOf(input)
  const project = isProjectFile(input) ? Project.open(input, { toRead: true }) : null
  const imports = (await project?.read(baselinesOf).finally(() => project.close())) ?? []
  return {
    isAt: (path) =>
      identity !== null &&
      [identity, identityOf(input), ...(tree ? [identityOf(tree) ?? identity] : [])].includes(
        identityOf(path),
      ),
    imports: async () => imports,
  }
}

/**
 * The one way to write where the user says. It refuses at once what could not be written later. An output may replace
 * an empty file and Urform's own output in the same format, unless that has edits which were not imported; with `force`,
 * any file but a project or an input.
 */
export async function guardOutput(
  destination: Destination,
  format: FormatName,
  inputs: Inputs,
): Promise<Output> {
  const { folder }: Format = formats[format]
  let confirmed: string | undefined
  async function check(files: readonly string[]): Promise<void> {
    const { path, confirmEdits } = destination
    const hasEdits = await (folder
      ? checkFolder(destination, format, folder.metadata, files, inputs)
      : checkFile(destination, format, inputs))
    if (!hasEdits) return
    if (!confirmEdits)
      return checkForced(
        destination,
        'it has edits that the project has not taken in',
        'Import it first, or choose',
      )
    const present = fingerprintOf(path)
    if (present !== confirmed && !(await confirmEdits())) throw new Cancelled()
    confirmed = present
  }
  checkEnding(destination.path, format)
  await check(folder?.files ?? [])
  return {
    async write(content, signal) {
      await check(content instanceof Map ? [...content.keys()] : [])
      if (signal?.aborted) throw new Cancelled()
      writeContent(destination.path, content)
    },
  }
}

function refusal(path: string, cause: string): UserError {
  return new UserError(`Cannot write ${path}: ${cause}.`)
}

/** An export that came back is no source. At `path` there may be one: as it was imported, or with edits that were not. */
async function stateAt(
  path: string,
  inputs: Inputs,
): Promise<{ sources: Baseline[]; wasImported: boolean; hasEdits: boolean }> {
  const { sources = [], returned = [] } = Object.groupBy(await inputs.imports(), (baseline) =>
    baseline.returned ? 'returned' : 'sources',
  )
  const present = returned.length > 0 && fingerprintOf(path)
  const wasImported = !!present && returned.some(({ fingerprint }) => fingerprint === present)
  return { sources, wasImported, hasEdits: !wasImported && isEditedExport(path) }
}

/** Answers whether edits would be lost, as `checkFolder` does. */
async function checkFile(destination: Destination, format: FormatName, inputs: Inputs): Promise<boolean> {
  const { path } = destination
  if (!isStream(path)) checkWritable(path)
  if (!existsSync(path) || !statSync(path).isFile()) return false
  checkNotProject(path, inputs)
  if (statSync(path).size === 0) return false
  const { sources, wasImported, hasEdits } = await stateAt(path, inputs)
  const isOwn = wasImported || hasEdits || isOwnOutput(path, format)
  await checkNotSource(path, format, isOwn, inputs, sources)
  // Standard output that the shell has sent to a file is added to, and replaces nothing.
  if (isStream(path)) return false
  if (!isOwn)
    checkForced(destination, `a file of that name exists, and it is not ${formats[format].name} from Urform`)
  return hasEdits
}

/** An output that is a folder replaces the files that `names` lists, and leaves the others alone. */
async function checkFolder(
  destination: Destination,
  format: FormatName,
  metadataName: string,
  names: readonly string[],
  inputs: Inputs,
): Promise<boolean> {
  const { path } = destination
  checkWritable(path, 'folder')
  if (!existsSync(path)) return false
  const isFilled = (name: string): boolean => !!statSync(join(path, name), { throwIfNoEntry: false })?.size
  const replaced = names.filter(isFilled)
  for (const name of replaced) checkNotProject(join(path, name), inputs)

  const metadata = join(path, metadataName)
  const isOwn = isOwnOutput(metadata, format)
  const { sources: all, hasEdits } = await stateAt(path, inputs)
  const imports = isOwn ? importsOfOutput(path, formats[format], all) : all
  const tables = replaced.map((name) => join(path, name))
  const source =
    importFrom(entrancesTo(path), imports) ??
    importFrom(tables, all) ??
    (await importLike([path], imports, isOwn))
  if (source) throw refusal(path, `the project was imported from it (${source.name}). Choose another folder`)

  const listed = isOwn ? readBytes(metadata) : ''
  const foreign = [
    ...replaced.filter((name) => !(isOwn && (name === metadataName || listed.includes(`"${name}"`)))),
    ...onFile('read', path, () => readdirSync(path)).filter(
      (name) => /metadata\.json$/i.test(name) && name !== metadataName,
    ),
  ]
  if (foreign.length > 0) checkForced(destination, `it holds a ${foreign[0]} that Urform did not write`)
  return hasEdits
}

/** The input is asked first, because opening and closing the file of an open project would drop its lock. */
function checkNotProject(path: string, inputs: Inputs): void {
  if (inputs.isAt(path)) throw refusal(path, 'it is the file being read. Choose another name')
  if (isProjectFile(path) || (/\.urform$/i.test(realpathSync(path)) && statSync(path).size > 0))
    throw refusal(path, 'it is a project, and Urform never replaces a project. Choose another name')
}

async function checkNotSource(
  path: string,
  format: FormatName,
  isOwn: boolean,
  inputs: Inputs,
  all: readonly Baseline[],
): Promise<void> {
  // Urform's own output can lie beside the tables of a CLDF dataset without being one of them.
  const datasets = isOwn ? [] : entrancesAround(path)
  if (datasets.some(inputs.isAt))
    throw refusal(path, 'it is a file of the CLDF dataset being read. Choose another name')
  const imports = isOwn ? importsOfOutput(path, formats[format], all) : all
  const source =
    importFrom([path, ...datasets], imports) ?? (await importLike([path, ...datasets], imports, isOwn))
  if (source) throw refusal(path, `the project was imported from it (${source.name}). Choose another name`)
}

function checkForced({ path, force, inWindow }: Destination, cause: string, choose = 'Choose'): void {
  if (force) return
  throw refusal(path, `${cause}. ${choose} another name${inWindow ? '' : ', or add --force to replace it'}`)
}
