// The flags that say how an input is read.
import { type Command, InvalidArgumentError, Option } from 'commander'
import { conventionChoices } from '../../core/lexicon/conventions.ts'
import {
  codePlaces,
  columnRoles,
  type DictionaryChoice,
  dictionaryChoices,
  droppables,
  headwordFields,
  layouts,
  readOptions,
  type ReadOptions,
  rowKinds,
} from '../../shared/import/preview.ts'
import type { InputOptions } from '../operations/import/input.ts'

export function withInputOptions(command: Command): Command {
  const choice = (flags: string, description: string, choices: readonly string[]): Option =>
    new Option(flags, description).choices(choices)
  return command
    .option('--proto <name>', 'the language to reconstruct')
    .option('--cognates <column>', 'the column of cognate sets, where a wordlist has several')
    .option('--tree <file>', 'the family tree, in Newick or NEXUS; --proto then names a node')
    .option('--prune', 'pass over the leaves of the tree that are not in the data')
    .option('--tones <letters>', 'the letters that are tones, such as A,B,D', toneList)
    .optionsGroup('Where a file is misread:')
    .option('--encoding <label>', 'of a text that is not Unicode, such as windows-1252')
    .option('--sheet <name>', 'of a workbook')
    .addOption(
      choice(
        '--layout <layout>',
        'a column for each language, a row for each, a row for each form, or a dictionary',
        layouts,
      ),
    )
    .addOption(
      choice('--rows <kind>', 'what the rows of a wide table are, where no cognate codes tell', rowKinds),
    )
    .option('--language <name>', 'of a dictionary, or of a list that has only one')
    .option(
      '--headword <field>',
      `of a dictionary: a marker, a column, or in LIFT one of ${headwordFields.join(', ')}`,
    )
    .option('--writing-system <tag>', 'of the headwords in LIFT, such as seh-fonipa')
    .option('--gloss-language <tag>', 'of the glosses in LIFT, such as pt')
    .option('--record-marker <marker>', 'that begins a record in a Toolbox file')
    .option('--header-rows <rows>', 'such as 3, 2-3 or none', headerRows)
    .option('--first-row <n>', 'the first row of data', rowNumber)
    .option('--last-row <n>', 'the last row of data', rowNumber)
    .addOption(choice('--codes <place>', 'where a wide table has its cognate codes', codePlaces))
    .addOption(
      choice('--numbering <kind>', 'whether the codes start again for each concept', [
        'global',
        'per-concept',
      ]),
    )
    .addOption(choice('--zero <meaning>', 'whether the code 0 is a set, or means none', ['set', 'none']))
    .option(
      '--role <column=role>',
      `one of ${columnRoles.join(', ')}; a column is a header or a number`,
      withRole,
    )
    .option('--name <column=name>', 'a header for a column', withPair)
    .option(
      '--cells <column:sign=meaning>',
      `how a column is read; a sign is ${Object.keys(conventionChoices).join(', ')}`,
      withConvention,
    )
    .option(
      '--drop <what>',
      `what other tools left in a CLDF dataset: ${droppables.join(' or ')}`,
      withDropped,
    )
    .optionsGroup('Options:')
}

/** The flags that `withInputOptions` declares. */
export type InputFlags = Pick<
  InputOptions,
  | 'proto'
  | 'cognates'
  | 'tree'
  | 'prune'
  | 'tones'
  | 'encoding'
  | 'sheet'
  | 'layout'
  | 'language'
  | 'headerRows'
  | 'firstRow'
  | 'lastRow'
  | 'codes'
  | 'drop'
  | DictionaryChoice
> & {
  rows?: ReadOptions['rowsAre']
  numbering?: 'global' | 'per-concept'
  zero?: 'set' | 'none'
  role?: ReadOptions['roles']
  name?: ReadOptions['names']
  cells?: ReadOptions['conventions']
}

export function inputOf(flags: InputFlags): InputOptions {
  const {
    proto,
    cognates,
    tree,
    prune,
    encoding,
    sheet,
    layout,
    language,
    headerRows,
    firstRow,
    lastRow,
    codes,
  } = flags
  return {
    ...{
      proto,
      cognates,
      tree,
      prune,
      encoding,
      sheet,
      layout,
      language,
      headerRows,
      firstRow,
      lastRow,
      codes,
    },
    ...Object.fromEntries(dictionaryChoices.map((option) => [option, flags[option]])),
    tones: flags.tones,
    drop: flags.drop,
    rowsAre: flags.rows,
    cognatesPerConcept: flags.numbering && flags.numbering === 'per-concept',
    zeroIsCode: flags.zero && flags.zero === 'set',
    columns: { roles: flags.role, names: flags.name, conventions: flags.cells },
  }
}

function toneList(text: string): string[] {
  const tones = text.split(/[\s,*]+/).filter(Boolean)
  if (tones.length > 0) return tones
  throw new InvalidArgumentError('It must list letters, as in A,B,D.')
}

function rowNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text)
  throw new InvalidArgumentError('It must be the number of a row, from 1.')
}

function headerRows(text: string): ReadOptions['headerRows'] {
  const [first = '', last = first] = text.split(/[-–]/)
  return text === 'none' ? text : [rowNumber(first), rowNumber(last)]
}

/** For a flag that may be repeated, and has two parts. */
export function withPair(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, left, right] = /^(.+)=(.+)$/s.exec(text) ?? []
  if (!left || !right) throw new InvalidArgumentError('It must have two parts, with "=" between them.')
  return { ...earlier, [left]: right }
}

function withRole(text: string, earlier: ReadOptions['roles']): ReadOptions['roles'] {
  const { data } = readOptions.safeParse({ roles: withPair(text, earlier) })
  if (!data) throw new InvalidArgumentError(`The roles are ${columnRoles.join(', ')}.`)
  return data.roles
}

function withConvention(text: string, earlier: ReadOptions['conventions'] = {}): ReadOptions['conventions'] {
  const [, column = '', sign = '', meaning] = /^(.+):(\w+)=(\w+)$/s.exec(text) ?? []
  const { data } = readOptions.safeParse({
    conventions: { ...earlier, [column]: { ...earlier[column], [sign]: meaning } },
  })
  const choices = Object.entries(conventionChoices).map(
    ([name, { meanings }]) => `${name}=${Object.keys(meanings).join('|')}`,
  )
  if (!data) throw new InvalidArgumentError(`It must be a column, ":", and one of ${choices.join(', ')}.`)
  return data.conventions
}

function withDropped(text: string, earlier: ReadOptions['drop'] = []): ReadOptions['drop'] {
  const { data } = readOptions.safeParse({ drop: [...earlier, text] })
  if (!data) throw new InvalidArgumentError(`It must be ${droppables.join(' or ')}.`)
  return data.drop
}
