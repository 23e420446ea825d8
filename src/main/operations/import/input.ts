import { UserError } from '../../../core/errors.ts'
import { rootName, treeRemarks } from '../../../core/family/placement.ts'
import type { Dataset, Notice } from '../../../core/lexicon/dataset.ts'
import { useTones } from '../../../core/tones/declared.ts'
import type { ReadOptions } from '../../../shared/import/preview.ts'
import { choose, likelyProto, type Reading } from '../../formats/reading.ts'
import { attemptReading, type Order } from '../../formats/recall.ts'
import { extractDataset } from '../../project/datasets/extract.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import type { TreeChoice } from '../../project/edits/given-tree.ts'
import { isDatabase } from '../../project/file.ts'
import { Project } from '../../project/project.ts'
import { familyOf, languagesOf } from '../../project/queries/summary.ts'
import { excludedSources } from '../../project/sources/sources.ts'
import { readTreeFile } from '../family/tree-files.ts'
import { addReading } from './importing.ts'

export type Input = Pick<Reading, 'dataset' | 'notices'> & {
  tree?: TreeChoice
  /** Those that the user declared with it. */
  tones?: readonly string[]
  /** The sources that a project leaves out of the analysis, each with the name of its language. */
  leftOut?: { language: string; source: string }[]
  recalled?: string
}

/** With `tree`, the path of a Newick or NEXUS file, `proto` names one of its nodes. */
export type InputOptions = ReadOptions &
  Pick<Order, 'memory' | 'columns'> & {
    tree?: string
    prune?: boolean
    tones?: readonly string[]
    progress?: (fraction: number) => void
  }

/** Reads a command's input: any importable file, or a project, which is left as it is. */
export async function readInput(path: string, { tones, ...options }: InputOptions): Promise<Input> {
  return { ...(await readWithTree(path, options)), ...(tones && { tones }) }
}

/** For a command that works on an input with no project around it. */
export function useTonesOf({ dataset, tones = [] }: Input): void {
  useTones([...(dataset.tones ?? []), ...tones])
}

async function readWithTree(path: string, { tree: file, prune, ...options }: InputOptions): Promise<Input> {
  if (file === undefined) {
    if (prune) throw new UserError('--prune is for a tree: give one with --tree.')
    return readData(path, options)
  }
  const { tree, remarks } = readTreeFile(file)
  const input = await readData(path, { ...options, ownTree: false }).catch((error) => {
    // The node may be one that only the tree has.
    if (!(error instanceof UserError) || options.proto === undefined) throw error
    return readData(path, { ...options, ownTree: false, proto: undefined })
  })
  return {
    ...input,
    notices: [...remarks.map((message): Notice => ({ kind: 'warning', message })), ...input.notices],
    tree: { ...tree, prunes: prune, proto: options.proto },
  }
}

export function isProjectFile(path: string): boolean {
  return /\.urform$/i.test(path) || isDatabase(path)
}

/** With nobody to ask, a question is a warning, or a refusal if its guess is probably nonsense. */
async function readFile(
  path: string,
  { memory, columns, progress, ...options }: InputOptions,
): Promise<Input> {
  const attempt = await attemptReading({ source: { path }, options, memory, columns }, progress)
  if ('problem' in attempt) throw new UserError(attempt.problem)
  const { reading, recalled } = attempt
  const { questions = [] } = reading
  const stop = questions.find(({ stops }) => stops)
  if (stop) throw new UserError(`${path}: ${stop.message} ${stop.advice}`)
  const asked = questions.map(({ message, advice }): Notice => ({
    kind: 'warning',
    message: `${message} ${advice}`,
  }))
  return { ...reading, recalled, notices: [...asked, ...reading.notices] }
}

async function readData(path: string, options: InputOptions): Promise<Input> {
  if (!isProjectFile(path)) return readFile(path, options)
  if (options.cognates !== undefined) {
    throw new UserError(`${path} is a project, so it has no cognate column to choose.`)
  }
  const { dataset, leftOut } = await Project.consult(path, async (sql, node) => {
    const names = new Map(languagesOf(sql).map(({ id, name }) => [id, name]))
    return {
      dataset: await extractDataset(sql, node),
      leftOut: excludedSources(sql).map(({ language, source }) => ({
        language: names.get(language)!,
        source,
      })),
    }
  })
  if (options.proto !== undefined) dataset.target = choose(namesOf(dataset), options.proto, 'language', path)
  return { dataset, leftOut, notices: [] }
}

/** What to say of the tree of a project, once an input with a tree of the user's has come in. */
export async function treeNotices(project: Project, { tree }: Input): Promise<Notice[]> {
  return tree
    ? treeRemarks(await project.read(familyOf)).map((message) => ({ kind: 'warning', message }))
    : []
}

/**
 * A command's input as a project in memory, ready to train on. With `addsProto`, data in which no language looks like
 * an ancestor gets a proto-language above them all. With `always`, so does any data that names none.
 */
export async function scratchProject(
  path: string,
  { addsProto, ...options }: InputOptions & { addsProto?: boolean | 'always' },
): Promise<{ project: Project; notices: Notice[] }> {
  const input = await readInput(path, options)
  const lacksProto = input.dataset.target === null && options.proto === undefined
  if (lacksProto && addsProto !== 'always' && (!addsProto || likelyProto(input.dataset) !== null)) {
    throw new UserError(
      `Name the language to reconstruct with --proto. ${path} has: ${namesOf(input.dataset).join(', ')}.`,
    )
  }
  if (input.dataset.sets.length === 0) {
    throw new UserError(
      `${path} has no cognate sets. If one of its columns gives them, name it with --cognates. If its rows do, give --rows sets.`,
    )
  }
  if (input.dataset.languages.length < 2) {
    throw new UserError(`${path} has no daughter language, only ${namesOf(input.dataset)}.`)
  }
  const project = Project.inMemory()
  await addReading(project, path, input)
  for (const { language, source } of input.leftOut ?? []) {
    const found = (await project.read(languagesOf)).find(({ name }) => name === language)
    if (found && !found.reconstructed && found.id !== project.node.proto)
      await applyEdit(project, { kind: 'excludeSource', source, languages: [found.id], excluded: true })
  }
  if (project.node.proto === null && lacksProto) {
    const family = await project.read(familyOf)
    const loose = family.languages.filter(({ id, reconstructed }) => reconstructed && !family.isPlaced(id))
    if (addsProto === 'always' && loose.length > 0) {
      const languages = loose.map(({ id }) => id)
      await applyEdit(project, { kind: 'changeLanguages', languages, reconstructed: false })
    }
    await applyEdit(project, { kind: 'addTarget', name: rootName })
    input.notices.push({
      kind: 'warning',
      message: `All ${input.dataset.languages.length} languages count as daughters. If one is the ancestor, name it with --proto.`,
    })
  }
  if (project.node.witnesses.length === 0) {
    const { name } = (await project.read(familyOf)).languages.find(({ id }) => id === project.node.proto)!
    throw new UserError(
      `${path}: ${name} has no witnesses, since no language descends from it. Give a tree with --tree.`,
    )
  }
  return { project, notices: [...input.notices, ...(await treeNotices(project, input))] }
}

function namesOf({ languages }: Dataset): string[] {
  return languages.map(({ name }) => name)
}
