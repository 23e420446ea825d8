/**
 * The generalised quartet distance from a reference tree to the one that is inferred from a wordlist.
 * Usage: node bench/trees.ts INPUT REFERENCE.nwk
 */
import { inferTree } from '../src/core/family/inference/infer.ts'
import { attestedIn, cognateMatrix } from '../src/core/family/inference/matrix.ts'
import { readTreeFile } from '../src/main/operations/family/tree-files.ts'
import { readInput } from '../src/main/operations/import/input.ts'
import { quartetDistance } from './support/quartets.ts'

const [input = '', reference = ''] = process.argv.slice(2)
const { dataset } = await readInput(input, { ownTree: false })
const started = performance.now()
const { root, languages, unit, units } = inferTree({ matrix: cognateMatrix(dataset, attestedIn(dataset)) })
const seconds = (performance.now() - started) / 1000
const distance = quartetDistance(readTreeFile(reference).tree.root, root)
console.log(
  `${languages.length} languages, ${units} ${unit}s: distance ${distance.toFixed(5)}, in ${seconds.toFixed(1)} s`,
)
