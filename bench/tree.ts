// Scores nodes of a tree by folds: from the attested forms without the subgroups and with them, and with lower protoforms.
//   npx node bench/tree.ts INPUT TREE NODE... [--given NAME] [--system NAME] [--effort EFFORT] [--folds K]
// The trees in bench/trees are rough, and only for this purpose.
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { attestedOnly, type ProtoNode } from '../src/core/family/node.ts'
import type { Effort } from '../src/core/training/settings.ts'
import { scratchProject } from '../src/main/operations/import/input.ts'
import { evaluate } from '../src/main/operations/training/evaluate.ts'
import { familyOf } from '../src/main/project/queries/summary.ts'
import { WorkerPool } from '../src/main/workers/pool.ts'
import { forkWorker } from '../src/main/workers/spawn.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    given: { type: 'string' },
    system: { type: 'string', default: 'correspondence' },
    effort: { type: 'string', default: 'quick' },
    folds: { type: 'string', default: '5' },
  },
})
const [input = '', tree, ...protos] = positionals
const settings = {
  ...({ seed: 1, device: 'cpu', top: 10, on: 'dev', labelledFraction: 1 } as const),
  system: values.system,
  effort: values.effort as Effort,
  folds: Number(values.folds),
}
const job = {
  pool: new WorkerPool(forkWorker(join(import.meta.dirname, '../src/main/workers/main.ts'))),
  progress: () => undefined,
  note: () => undefined,
}

for (const proto of protos) {
  const { project } = await scratchProject(input, { proto, tree })
  const { node } = project
  const attested = attestedOnly(node)
  const variants: Record<string, ProtoNode> = {
    flat: { ...attested, parents: Object.fromEntries(attested.witnesses.map((id) => [id, node.proto])) },
    'with the tree': attested,
  }
  if (values.given) {
    const given = (await project.read(familyOf)).languages.find(({ name }) => name === values.given)?.id
    if (!given || !node.reconstructed.includes(given))
      throw new Error(`${values.given} is not below ${proto}.`)
    variants[`given ${values.given}`] = {
      ...node,
      witnesses: [...attested.witnesses, given],
      reconstructed: [given],
    }
    variants['given all lower protoforms'] = node
  }
  for (const [name, variant] of Object.entries(variants)) {
    const { count, acc, ted } = await evaluate(project, variant, settings, job)
    console.log(
      `${proto}, ${name}: ${(100 * acc).toFixed(1)}% of ${count} right, edit distance ${ted.toFixed(2)}`,
    )
  }
}
