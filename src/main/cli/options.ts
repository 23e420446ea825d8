import { type Command, InvalidArgumentError, Option } from 'commander'
import { type Preparation, setFilters, tupleCap } from '../../core/training/preparation.ts'
import { devices, efforts, type Options, type TrainingSettings } from '../../core/training/settings.ts'
import { type InputFlags, withInputOptions } from './input-options.ts'

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`)
  }
}

export const anId = wholeNumber(1, Number.MAX_SAFE_INTEGER)

export function fraction(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0 && Number(text) <= 1) return Number(text)
  throw new InvalidArgumentError('It must be a number from 0 to 1.')
}

export function forceOption(): Option {
  return new Option('--force', "replace a file that is not Urform's own output; never a project or an input")
}

export function nodeOption(): Option {
  return new Option('--proto <name>', "a node of the tree; otherwise the project's proto-language")
}

export function withSettingsOptions(command: Command): Command {
  return command
    .option('--system <name>', 'see "urform systems"', 'urform')
    .addOption(new Option('--effort <effort>', 'how long to train').choices(efforts).default('standard'))
    .option('--seed <n>', 'one seed gives one result on a machine', wholeNumber(0, 2 ** 32 - 1), 1)
    .addOption(new Option('--device <device>', 'where to compute').choices(devices).default('auto'))
    .option('--predictor <name>', 'rerank by the exact matches of this reflex predictor')
    .option('--preset <name>', 'a published set of hyperparameters; see "urform options"')
    .option('--set <name=value>', 'one hyperparameter; may be repeated', withOption)
    .option('--augment', 'first fill in the missing reflexes of the training sets by prediction')
}

export function withTrainingOptions(command: Command): Command {
  return withTopOption(withSettingsOptions(withInputOptions(command))).option(
    '--attested-only',
    'use no protoform of a lower node as a reflex',
  )
}

export function withTopOption(command: Command): Command {
  return command.option('--top <k>', 'candidates for each set', wholeNumber(1, 100), 10)
}

/** Declares the flags of a `Preparation`. */
export function withPreparationOptions(command: Command): Command {
  return command
    .addOption(
      new Option(
        '--sets <which>',
        'keep all sets, those in two languages or more, or those in every daughter',
      )
        .choices(setFilters)
        .default('all'),
    )
    .option('--tuples', `make a set of each choice among a set's variant reflexes, up to ${tupleCap}`, false)
}

export function preparationOf({ sets, tuples }: Preparation): Preparation {
  return { sets, tuples }
}

/** The flags that `withTrainingOptions` declares. */
export interface TrainingFlags extends Omit<TrainingSettings, 'options'>, InputFlags {
  attestedOnly?: boolean
  set?: Options
  top: number
}

export function settingsOf({
  system,
  effort,
  seed,
  device,
  predictor,
  preset,
  set,
  augment,
}: Omit<TrainingFlags, 'top'>): TrainingSettings {
  return { system, effort, seed, device, predictor, preset, options: set, augment }
}

function withOption(text: string, earlier: Options = {}): Options {
  const [, name, value = ''] = /^([^=]+)=(.+)$/.exec(text) ?? []
  const parsed = value === 'true' || value === 'false' ? value === 'true' : Number(value)
  if (name === undefined || Number.isNaN(parsed)) {
    throw new InvalidArgumentError('It must be a name, "=", and a number or true or false.')
  }
  return { ...earlier, [name]: parsed }
}
