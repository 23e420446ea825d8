import { readdirSync, realpathSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import type { Dataset } from '../../../core/lexicon/dataset.ts'
import { UserError } from '../../../core/errors.ts'
import type { Format } from '../../formats/format.ts'
import { readBytes } from '../../formats/input.ts'
import { readSource } from '../../formats/read.ts'
import { type Baseline, isOfSource } from '../../project/datasets/baselines.ts'
import { identityMark, marksOf } from '../../project/datasets/marks.ts'
import { Outline } from '../../project/datasets/matching.ts'
import { sourceName } from '../import/importing.ts'

/** The paths by which the CLDF dataset in a folder can be read: the folder, its metadata, and the folder around `cldf`. */
export function entrancesTo(folder: string): string[] {
  const real = realpathSync(folder)
  return [...new Set([resolve(folder), real])].flatMap((each) => [
    each,
    ...metadataIn(each),
    ...(basename(each) === 'cldf' ? [dirname(each)] : []),
  ])
}

function metadataIn(folder: string): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (/\.json$/i.test(name) ? join(folder, name) : []))
  } catch {
    // Urform cannot have read a dataset from a folder that it cannot list.
    return []
  }
}

/** The entrances to any CLDF dataset that a file, or a link to it, may be part of. A table may lie one folder down. */
export function entrancesAround(file: string): string[] {
  return [...new Set([resolve(file), realpathSync(file)])].flatMap((path) => {
    const [folder, above] = [dirname(path), dirname(dirname(path))]
    const url = `${basename(folder)}/${basename(path, '.zip')}"`
    const isListed = metadataIn(above).some((metadata) => mentions(metadata, url))
    return [...entrancesTo(folder), ...(isListed ? entrancesTo(above) : [])]
  })
}

function mentions(path: string, text: string): boolean {
  try {
    return readBytes(path).includes(text)
  } catch {
    return false
  }
}

/**
 * The imports that one of Urform's own outputs at `path` can have been the source of. It may also just lie where a
 * source of another kind once lay.
 */
export function importsOfOutput(path: string, format: Format, imports: readonly Baseline[]): Baseline[] {
  const identity = identityMark(path)
  return imports.filter(({ shape, marks }) => shape === format.shape || marks?.includes(identity))
}

/** The import that came from one of these paths, wherever that file or folder was at the time. */
export function importFrom(paths: readonly string[], imports: readonly Baseline[]): Baseline | undefined {
  const present = new Set(paths.flatMap(marksOf))
  return imports.find(({ location, marks = [] }) => [location, ...marks].some((mark) => present.has(mark)))
}

/**
 * The import whose source has come to one of these paths from another disk, or has been saved anew there: it has the
 * same name, and half of the forms. Every export has those forms too, so one of Urform's must hold the very same data.
 */
export async function importLike(
  paths: readonly string[],
  imports: readonly Baseline[],
  isOwnOutput: boolean,
): Promise<Baseline | undefined> {
  for (const path of paths) {
    const namesakes = imports.filter(({ name }) => name === sourceName(path))
    const dataset = namesakes.length > 0 ? await datasetAt(path) : null
    const found = dataset && namesakes.find((each) => (isOwnOutput ? isOfSource : isAlike)(each, dataset))
    if (found) return found
  }
}

async function datasetAt(path: string): Promise<Dataset | null> {
  try {
    return (await readSource(path, {})).dataset
  } catch (error) {
    if (error instanceof UserError) return null
    throw error
  }
}

function isAlike({ dataset: imported }: Baseline, present: Dataset): boolean {
  const [had, has] = [new Set(new Outline(imported).formKeys), new Set(new Outline(present).formKeys)]
  return had.intersection(has).size >= had.size / 2
}
