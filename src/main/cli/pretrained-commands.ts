import { Argument, type Command } from 'commander'
import { UserError } from '../../core/errors.ts'
import {
  consequences,
  formatBytes,
  type PretrainedName,
  pretrainedNames,
  type Shortfall,
  visible,
} from '../../shared/pretrained/weights.ts'
import type { WeightsView } from '../../shared/pretrained/contract.ts'
import { scratchProject } from '../operations/import/input.ts'
import { freeWeights, obtainWeights, shortfallOf, weightsView } from '../operations/pretrained/weights.ts'
import { corpusOf } from '../operations/training/corpus.ts'
import { type InputFlags, inputOf, withInputOptions } from './input-options.ts'
import { printNotices, terminalJob } from './terminal.ts'

const modelName = (): Argument => new Argument('<name>', 'a pretrained model').choices(pretrainedNames)

export function addPretrainedCommands(program: Command): void {
  const weights = program
    .command('weights')
    .description('get, list and remove the weights that flan-t5 needs')

  weights
    .command('list', { isDefault: true })
    .description('list the pretrained models with their sizes, and what the cache holds')
    .option('--json', 'print it as JSON')
    .action(({ json }: { json?: boolean }) => {
      console.log(json ? JSON.stringify(weightsView(), null, 2) : describeCache(weightsView()))
    })

  weights
    .command('download')
    .description('download a pretrained model from Hugging Face')
    .addArgument(modelName())
    .action((name: PretrainedName) => obtain(name, null))

  weights
    .command('add')
    .description('copy a pretrained model from a folder')
    .addArgument(modelName())
    .argument('<folder>', 'holds config.json, tokenizer.json and model.safetensors')
    .action((name: PretrainedName, folder: string) => obtain(name, folder))

  weights
    .command('remove <id>')
    .description('remove an item that "urform weights" lists')
    .action(async (id: string) => console.log(`Freed ${formatBytes((await freeWeights(id)).bytes)}.`))

  withInputOptions(weights.command('check'))
    .description("list the input's characters that a pretrained model cannot write")
    .addArgument(modelName())
    .argument('<input>', 'any importable file, or a project')
    .option('--json', 'print them as JSON')
    .action(
      async (name: PretrainedName, input: string, { json, ...reading }: InputFlags & { json?: boolean }) => {
        const { project, notices } = await scratchProject(input, inputOf(reading))
        printNotices(notices)
        const shortfall = shortfallOf(
          name,
          await corpusOf(project, project.node).finally(() => project.close()),
        )
        console.log(json ? JSON.stringify(shortfall, null, 2) : describeShortfall(name, shortfall))
      },
    )
}

async function obtain(name: PretrainedName, folder: string | null): Promise<void> {
  const { bytes, address, present } = weightsView().models.find((model) => model.name === name)!
  if (present && folder === null) return console.log(`${name} is already on this computer.`)
  console.error(`${name}: ${formatBytes(bytes)} from ${folder ?? address}`)
  const controller = new AbortController()
  process.once('SIGINT', () => controller.abort())
  const { progress } = terminalJob()
  const done = await obtainWeights(name, folder, {
    signal: controller.signal,
    onProgress: (arrived) => progress(folder === null ? 'Downloading' : 'Copying', arrived / bytes),
  })
  if (!done) throw new UserError('Cancelled. Nothing was kept.')
  console.log(`${name} matches its published hashes, and is ready for use offline.`)
}

function describeCache({ folder, models, items }: WeightsView): string {
  const line = (id: string, bytes: number, remark: string): string =>
    `${id.padEnd(14)} ${formatBytes(bytes).padStart(7)}  ${remark}`
  const absence = (name: string): string => (items.some(({ id }) => id === name) ? 'damaged' : 'absent')
  return [
    `Cache: ${folder}`,
    ...models.map(({ name, bytes, present }) =>
      line(name, bytes, present ? 'present' : `${absence(name)}; "urform weights download ${name}" gets it`),
    ),
    ...items
      .filter(({ kind }) => kind !== 'pretrained')
      .map(({ id, kind, bytes, stored }) =>
        line(
          id,
          bytes,
          kind === 'tuned' ? `tuned on ${stored.slice(0, 10)}` : 'being written, or left by a crash',
        ),
      ),
  ].join('\n')
}

function describeShortfall(name: PretrainedName, shortfall: Shortfall): string {
  if (shortfall.characters.length === 0) return `${name} can write every character of these forms.`
  return [
    `${name} cannot write these characters.`,
    ...consequences(shortfall),
    'Character\tProtoforms\tReflexes',
    ...shortfall.characters.map(({ character, protoforms, reflexes }) =>
      [visible(character), protoforms, reflexes].join('\t'),
    ),
  ].join('\n')
}
