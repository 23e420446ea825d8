import { type Command, InvalidArgumentError, Option } from 'commander'
import { devices, efforts } from '../../core/training.ts'

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`)
  }
}

export function fraction(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0 && Number(text) <= 1) return Number(text)
  throw new InvalidArgumentError('It must be a number from 0 to 1.')
}

export function withInputOptions(command: Command): Command {
  return command
    .option('--proto <name>', 'the language to reconstruct')
    .option('--cognates <column>', 'the column of cognate sets, where a wordlist has several')
}

export function withTrainingOptions(command: Command): Command {
  return withInputOptions(command)
    .option('--system <name>', 'see "urform systems"', 'urform')
    .addOption(new Option('--effort <effort>', 'how long to train').choices(efforts).default('standard'))
    .option('--seed <n>', 'one seed gives one result on a machine', wholeNumber(0, 2 ** 32 - 1), 1)
    .addOption(new Option('--device <device>', 'where to compute').choices(devices).default('auto'))
    .option('--top <k>', 'candidates for each set', wholeNumber(1, 100), 10)
}
