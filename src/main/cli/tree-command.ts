import type { Command } from 'commander'
import { UserError } from '../../core/errors.ts'
import { withSupport } from '../../core/family/clade.ts'
import { bootstrapSamples, inferTree } from '../../core/family/inference/infer.ts'
import { attestedIn, type CognateMatrix, cognateMatrix } from '../../core/family/inference/matrix.ts'
import { someOf } from '../../core/family/placement.ts'
import { choose } from '../formats/reading.ts'
import { newickFile } from '../formats/trees/format.ts'
import { fileInputs, guardOutput } from '../operations/export/guard.ts'
import { matrixAt } from '../operations/family/inference.ts'
import { type InputOptions, readInput, scratchProject } from '../operations/import/input.ts'
import { type InputFlags, inputOf, withInputOptions } from './input-options.ts'
import { forceOption, wholeNumber } from './options.ts'
import { printNotices } from './terminal.ts'

interface Flags extends InputFlags {
  out: string
  outgroup?: string
  minSupport: number
  seed: number
  force?: boolean
}

export function addTreeCommand(program: Command): void {
  withInputOptions(program.command('tree <input>'))
    .description('infer a first tree of the attested languages from the cognate sets')
    .requiredOption('--out <file>', 'the Newick file to write')
    .option('--outgroup <name>', 'root the tree beside this language, and not at its midpoint')
    .option('--min-support <percent>', 'keep only the groups with this much support', wholeNumber(0, 100), 0)
    .option('--seed <n>', 'for the bootstrap', wholeNumber(0, 2 ** 32 - 1), 1)
    .addOption(forceOption())
    .action(async (input: string, flags: Flags) => {
      const { out, force, seed, minSupport } = flags
      const output = await guardOutput({ path: out, force }, 'newick', await fileInputs(input, flags.tree))
      const matrix = await matrixOf(input, inputOf(flags))
      if (matrix.sets.length === 0)
        throw new UserError(
          `${input} has no cognate sets. If one of its columns gives them, name it with --cognates.`,
        )
      const outgroup =
        flags.outgroup &&
        matrix.languages[choose(matrix.languages, flags.outgroup, 'attested language', input)]
      const { root, languages, unit, units, sparse } = inferTree({ matrix, outgroup, seed })
      await output.write(newickFile(withSupport(root, minSupport / 100)))
      if (sparse.length > 0) console.error(`Too few words to be placed: ${someOf(sparse)}.`)
      if (unit === 'set')
        console.error(
          'Few of the sets share a concept, so the sets themselves were compared. Uneven sources distort such a tree.',
        )
      console.error(
        `Wrote a tree of ${languages.length} languages to ${out}, rooted ${outgroup ? `beside ${outgroup}` : 'at its midpoint'}. ` +
          `Support is in percent of ${bootstrapSamples} samples of the ${units} ${unit}s. Resemblance is no proof of a subgroup.`,
      )
    })
}

/** Of all attested languages, or with `proto` of that node's. */
async function matrixOf(input: string, flags: InputOptions): Promise<CognateMatrix> {
  if (flags.proto !== undefined) {
    const { project, notices } = await scratchProject(input, flags)
    printNotices(notices)
    return project.read(matrixAt, project.node)
  }
  if (flags.tree !== undefined)
    throw new UserError('Here --tree only tells the languages below a node. Name the node with --proto.')
  const { dataset, notices } = await readInput(input, flags)
  printNotices(notices)
  return cognateMatrix(dataset, attestedIn(dataset))
}
