import { hash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { familyIn } from '../../../core/family/dataset-tree.ts'
import { rootName } from '../../../core/family/placement.ts'
import { conceptKey, conceptOf, type Dataset, isStanding } from '../../../core/lexicon/dataset.ts'
import type { ImportDiff } from '../../../shared/import/merging.ts'
import type { ImportCounts, ImportPreview } from '../../../shared/import/preview.ts'
import { checkWritable } from '../../files/output.ts'
import { checkEnding, fingerprintOf } from '../../formats/outputs.ts'
import { findName, type Reading } from '../../formats/reading.ts'
import { keepHeapSmall } from '../../heap.ts'
import { joinLanguages } from '../../project/datasets/add.ts'
import type { Provenance } from '../../project/datasets/baselines.ts'
import { extractDataset } from '../../project/datasets/extract.ts'
import { type ModeChoice, planImport } from '../../project/datasets/import.ts'
import { marksOf } from '../../project/datasets/marks.ts'
import { knowsVersion } from '../../project/datasets/versions.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import { adoptTree, type TreeChoice } from '../../project/edits/given-tree.ts'
import { Project } from '../../project/project.ts'
import { languagesOf } from '../../project/queries/summary.ts'
import { recipeOf } from './memory.ts'

/** A dataset, with the reader's view of its table if it came from one. */
type Importable = Partial<Reading> & {
  dataset: Dataset
  /** Set if the user has named no proto-language, so that the source's own counts only in a project without one. */
  keepsTarget?: boolean
  /** A tree that the user gave with it. */
  tree?: TreeChoice
  /** Tones that the user declared with it. */
  tones?: readonly string[]
  /** Hears what share of it has been stored. */
  progress?: (fraction: number) => void
}

export function countDataset({ languages, forms, sets }: Dataset, target: number | null): ImportCounts {
  const withProtoform = sets.filter(({ members }) =>
    members.some((member) => forms[member.form]?.language === target && isStanding(member)),
  )
  return {
    languages: languages.length,
    forms: forms.length,
    sets: sets.length,
    setsWithProtoform: withProtoform.length,
  }
}

/** A CLDF dataset goes by its folder, since its metadata file has the same name everywhere. */
export function sourceName(path: string): string {
  const whole = resolve(path)
  const named = /metadata\.json$/i.test(whole) ? dirname(whole) : whole
  return basename(basename(named) === 'cldf' ? dirname(named) : named)
}

export function previewOf({
  dataset,
  notices,
  questions = [],
  preview,
  likelyProto,
}: Reading): ImportPreview {
  const languages = dataset.languages.map(({ name }) => name)
  const family = familyIn(dataset)
  const assigned = new Set(dataset.sets.flatMap(({ members }) => members.map(({ form }) => form)))
  const unassigned = dataset.forms.filter((_, index) => !assigned.has(index))
  return {
    ...preview,
    languages,
    proto: likelyProto,
    reconstructed: dataset.languages.flatMap(({ name, reconstructed }) => (reconstructed ? name : [])),
    placed: dataset.languages.filter((_, index) => family.isPlaced(index) && family.hasTree).length,
    nodesOnly: family.hasTree
      ? family.nodes.flatMap(({ id, name }) =>
          dataset.forms.some(({ language }) => language === id) ? [] : name,
        )
      : [],
    counts: countDataset(dataset, likelyProto === null ? null : findName(languages, likelyProto)),
    unassigned: {
      forms: unassigned.length,
      meanings: new Set(unassigned.map(conceptOf).map(conceptKey).filter(Boolean)).size,
    },
    affixes: dataset.affixes?.length ?? 0,
    notices,
    questions,
  }
}

function provenanceOf(
  source: string,
  { dataset, preview, options, columns, isExport = false, version }: Importable,
): Provenance {
  const has = (role: string): boolean => preview?.columns.some((column) => column.role === role) ?? false
  const isLong = !preview || preview.layout === 'long' || preview.declared === true
  return {
    name: sourceName(source),
    location: hash('sha256', resolve(source)),
    marks: marksOf(source),
    shape:
      preview?.layout === 'entries'
        ? 'entries'
        : preview?.declared
          ? 'cldf'
          : isLong
            ? 'long'
            : isExport
              ? 'export'
              : 'wide',
    hasIds: isLong || (preview.codes ?? 'none') !== 'none' ? !preview?.cognatesPerConcept : has('id'),
    isExport,
    ...(isExport && { version, fingerprint: fingerprintOf(source) }),
    columns,
    ...(preview && !isExport && { recipe: recipeOf({ dataset, preview, options }) }),
  }
}

async function datasetFor(project: Project, { dataset, keepsTarget, version }: Importable): Promise<Dataset> {
  const hasChosen = project.node.proto !== null || (await project.read(knowsVersion, version))
  // The window offers the node in view, which is no reason to make it the project's own proto-language.
  const viewed = (await project.read(languagesOf)).find(({ id }) => id === project.node.proto)
  const isViewed = viewed !== undefined && viewed.name === dataset.languages[dataset.target ?? -1]?.name
  // A column of protoforms that names no language gives those of that node.
  const isNameless =
    dataset.languages[dataset.target ?? -1]?.name === rootName &&
    dataset.forms.some(({ language }) => language === dataset.target)
  if (viewed && isNameless && !dataset.languages.some(({ name }) => name === viewed.name)) {
    const named = { ...dataset.languages[dataset.target!], name: viewed.name }
    return { ...dataset, target: null, languages: dataset.languages.with(dataset.target!, named) }
  }
  return (keepsTarget && hasChosen) || isViewed ? { ...dataset, target: null } : dataset
}

/** Fails as `addReading` would if the tree does not fit the languages. */
async function tryTree(project: Project, { languages }: Dataset, tree: TreeChoice): Promise<void> {
  const present = await project.read(extractDataset, project.node)
  const trial = Project.inMemory({ aside: true })
  await trial
    .write('Try the tree', (sql) => {
      for (const each of [present, { languages, target: null }])
        joinLanguages(sql, { ...each, forms: [], sets: [] })
      return adoptTree(sql, tree)
    })
    .finally(() => trial.close())
}

/** What `addReading` would do. */
export async function diffReading(
  project: Project,
  source: string,
  reading: Importable,
  mode?: ModeChoice,
): Promise<ImportDiff> {
  const dataset = await datasetFor(project, reading)
  if (reading.tree) await tryTree(project, dataset, reading.tree)
  return (await project.read(planImport, dataset, provenanceOf(source, reading), mode)).diff
}

/** Brings what was read from `source` into a project, as one step of its history, after a backup. */
export async function addReading(
  project: Project,
  source: string,
  reading: Importable,
  mode?: ModeChoice,
): Promise<ImportDiff> {
  keepHeapSmall(reading.dataset.forms.length)
  await project.backUp('import')
  const dataset = await datasetFor(project, reading)
  const { tree, tones, progress } = reading
  return (
    await applyEdit(project, {
      kind: 'import',
      dataset,
      source: provenanceOf(source, reading),
      mode,
      tree,
      tones,
      progress,
    })
  ).diff!
}

/** Runs `fill` on the project at `path`, which is made if there is none. The caller closes it. */
export async function fillProject(
  path: string,
  fill: (project: Project) => Promise<unknown>,
  opening?: { anyway?: boolean; toRead?: boolean },
): Promise<Project> {
  checkWritable(path)
  if (!existsSync(path)) {
    checkEnding(path, 'project')
    return Project.create(path, fill)
  }
  const project = Project.open(path, opening)
  try {
    await fill(project)
    return project
  } catch (error) {
    await project.close()
    throw error
  }
}

/** Adds what was read to the project at `path`, which is made if there is none. The caller closes it. */
export function importInto(path: string, source: string, reading: Importable): Promise<Project> {
  return fillProject(path, (project) => addReading(project, source, reading))
}
