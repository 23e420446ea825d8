// Programs rely on every line of the two fixtures that these tests read. Lines may be added to them, never changed.
import { readFileSync } from 'node:fs'
import type { Command } from 'commander'
import { expect, test } from 'vitest'
import { program } from '../../src/main/cli/program.ts'
import { urform } from '../cli/support.ts'
import { toyTable } from '../support/family.ts'
import { scratch } from '../support/scratch.ts'
import { copyOfFormat1, fixture } from './support.ts'

const file = scratch()
const project = copyOfFormat1()
const pinned = (name: string) => fixture(name).toString().trimEnd().split('\n')

/** A line for each command with all that it requires, for each flag with its default, and for each choice. */
function usage(command: Command, name = command.name()): string[] {
  const required = [
    ...command.registeredArguments
      .filter(({ required }) => required)
      .map((argument) => `<${argument.name()}>`),
    ...command.options
      .filter(({ mandatory, defaultValue }) => mandatory && defaultValue === undefined)
      .map(({ long }) => long),
  ]
  return [
    [name, ...required].join(' '),
    ...command.registeredArguments
      .filter(({ required }) => !required)
      .map((argument) => `${name} [${argument.name()}]`),
    ...command.options.flatMap(({ flags, long, defaultValue, argChoices = [] }) => [
      `${name} ${flags}${defaultValue === undefined ? '' : ` = ${JSON.stringify(defaultValue)}`}`,
      ...argChoices.map((choice) => `${name} ${long} ${choice}`),
    ]),
    ...command.commands.flatMap((each) => usage(each, `${name} ${each.name()}`)),
  ]
}

/** The path and type of every value. Numbers as keys are ids. */
function fields(value: unknown, path: string): string[] {
  if (value === null) return []
  if (Array.isArray(value)) return [`${path}: list`, ...value.flatMap((item) => fields(item, `${path}[]`))]
  if (typeof value !== 'object') return [`${path}: ${typeof value}`]
  return Object.entries(value).flatMap(([key, item]) => fields(item, `${path}.${key.replace(/^\d+$/, '#')}`))
}

test('every released command, flag, default and choice is there', () => {
  const present = usage(program)
  expect(pinned('command-line-flags.txt').filter((line) => !present.includes(line))).toEqual([])
})

test('every released output field is there, with its type', () => {
  const table = file('toy.tsv', toyTable(120, { blank: (index) => index === 0 }))
  const counting = ['--system', 'correspondence']
  const commands = {
    systems: [],
    predictors: [],
    options: ['transformer'],
    doctor: [],
    'weights list': [],
    import: [table, file('toy.urform'), '--proto', 'Proto'],
    evaluate: [table, '--proto', 'Proto', '--folds', '2', ...counting],
    train: [file('toy.urform'), ...counting],
    transcriptions: [project],
    'lab status': [project],
    'lab compare': [project],
    'lab analyse': [project, '1'],
    'lab coverage': [project],
    'lab misses': [project, '1'],
    'lab equate': [project],
    'lab best': [project, '1'],
    'lab split': [file('toy.urform')],
    'lab queue': [file('toy.urform'), '--seeds', '1', ...counting],
    'lab run': [file('toy.urform')],
  }
  const present = Object.entries(commands).flatMap(([name, args]) =>
    fields(JSON.parse(urform(...name.split(' '), ...args, '--json').stdout), `${name} $`),
  )
  urform('reconstruct', table, '--proto', 'Proto', ...counting, '--out', file('out.tsv'))
  const columns = readFileSync(file('out.tsv'), 'utf8').split('\n')[0].split('\t')
  present.push(...columns.map((column, index) => `reconstruct column ${index + 1}: ${column}`))
  expect(pinned('command-line-fields.txt').filter((line) => !present.includes(line))).toEqual([])
})
