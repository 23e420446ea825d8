import { type Command, Option } from 'commander'
import { UserError } from '../../core/errors.ts'
import type { LanguageView } from '../../shared/lexicon/contract.ts'
import {
  copy,
  type Stress,
  stresses,
  type TranscriptionView,
  usualName,
} from '../../shared/transcriptions/contract.ts'
import { Espeak } from '../operations/transcriptions/espeak.ts'
import { transcribe } from '../operations/transcriptions/transcribe.ts'
import { voiceSuggester } from '../operations/transcriptions/voices.ts'
import { applyEdit } from '../project/edits/apply.ts'
import type { Project } from '../project/project.ts'
import { languageNamed, languagesOf } from '../project/queries/summary.ts'
import {
  currentTranscription,
  transcriptionCounts,
  transcriptionNamed,
  transcriptionsOf,
  transcriptionWithId,
} from '../project/queries/transcriptions.ts'
import type { Sql } from '../project/sql.ts'
import { onProject, type Printed, readingProject } from './on-project.ts'
import { terminalJob } from './terminal.ts'

const leftOut = 'none'

interface TranscribeFlags {
  voice?: string[]
  suggest?: boolean
  stress?: Stress
  name?: string
}

type ListFlags = Partial<Record<'use' | 'rename' | 'remove', string>>

export function addTranscriptionCommands(program: Command): void {
  program
    .command('transcribe <project>')
    .description('make a phonemic transcription from spelling with eSpeak NG, or bring one up to date')
    .option(
      '--voice <language=voice...>',
      `a voice from "urform voices", "${copy}" to take the forms as they are, or "${leftOut}" (default: as last time, or ${leftOut})`,
    )
    .option('--suggest', 'give the other languages the voice that their name suggests')
    .addOption(
      new Option('--stress <stress>', 'stress marks (default: as last time, or remove)').choices(stresses),
    )
    .option(
      '--name <name>',
      `the transcription (default: the current one if it is generated, or ${usualName})`,
    )
    .action(onProject(generate))

  program
    .command('transcriptions <project>')
    .description("list a project's transcriptions, or choose the current one")
    .option('--use <name>', 'make this one current, for the window and all commands')
    .option('--rename <name>', 'give the current one this name')
    .option('--remove <name>', 'delete this one, with the forms that no other has')
    .option('--json', 'print the list as JSON')
    .action(readingProject(manage, ({ use, rename, remove }) => (use ?? rename ?? remove) !== undefined))

  program
    .command('voices')
    .description('list the voices of the installed eSpeak NG')
    .option('--json', 'print the list as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const voices = (await new Espeak().voices()).map(({ id, name }) => ({ id, name }))
      console.log(
        json
          ? JSON.stringify(voices, null, 2)
          : voices.map(({ id, name }) => `${id.padEnd(20)}${name}`).join('\n'),
      )
    })
}

function parseVoice(languages: readonly LanguageView[], pair: string): [language: number, voice: string] {
  const [, name, voice] = /^(.+)=([^=]+)$/s.exec(pair) ?? []
  if (!name || !voice) throw new UserError(`--voice takes LANGUAGE=VOICE, such as Italian=it, not "${pair}".`)
  const language = languageNamed(languages, name)
  if (!language)
    throw new UserError(
      `The project has no language "${name}". It has: ${languages.map(({ name }) => name).join(', ')}.`,
    )
  return [language.id, voice]
}

async function generate(project: Project, flags: TranscribeFlags): Promise<Printed> {
  const { languages, earlier } = await project.read((sql) => {
    const current = transcriptionWithId(sql, currentTranscription(sql))
    const isMeant = flags.name === undefined && current.source !== null
    return {
      languages: languagesOf(sql),
      earlier: isMeant ? current : transcriptionNamed(sql, flags.name ?? usualName),
    }
  })
  const given = new Map(flags.voice?.map((pair) => parseVoice(languages, pair)))
  const suggest = flags.suggest ? voiceSuggester(await new Espeak().voices()) : undefined
  const choices = languages.map(({ id, name }) => ({
    id,
    name,
    voice: given.get(id) ?? earlier?.recipe?.voices[id] ?? suggest?.(name)?.id ?? leftOut,
  }))
  const chosen = choices.filter(({ voice }) => voice !== leftOut)
  if (chosen.length === 0)
    throw new UserError(
      'Give a language its voice with --voice LANGUAGE=VOICE, or use --suggest. "urform voices" lists them.',
    )
  const order = {
    into: earlier?.id ?? flags.name ?? usualName,
    voices: Object.fromEntries(chosen.map(({ id, voice }) => [id, voice])),
    stress: flags.stress ?? earlier?.recipe?.stress ?? 'remove',
  }
  const outcome = await transcribe(project, order, terminalJob())
  console.error(
    `Voices: ${choices.map(({ name, voice }) => `${name}=${voice}`).join(', ')}. Stress: ${order.stress}.`,
  )
  return { json: outcome, text: `${outcome} It is the current transcription.` }
}

function named(sql: Sql, name: string): TranscriptionView {
  const found = transcriptionNamed(sql, name)
  if (found) return found
  const names = transcriptionsOf(sql).map((other) => other.name)
  throw new UserError(`The project has no transcription "${name}". It has: ${names.join(', ')}.`)
}

async function manage(project: Project, { use, rename, remove }: ListFlags): Promise<Printed> {
  const [used, removed] = await project.read((sql) =>
    [use, remove].map((name) => (name === undefined ? undefined : named(sql, name).id)),
  )
  if (used) await applyEdit(project, { kind: 'chooseTranscription', transcription: used })
  if (rename !== undefined)
    await applyEdit(project, {
      kind: 'renameTranscription',
      transcription: await project.read(currentTranscription),
      name: rename,
    })
  if (removed) await applyEdit(project, { kind: 'removeTranscription', transcription: removed })
  const list = await project.read((sql) =>
    transcriptionsOf(sql).map(({ id, name, source }) => {
      const { forms, generated, outdated } = transcriptionCounts(sql, id)
      const from = source && transcriptionWithId(sql, source).name
      return { name, current: id === currentTranscription(sql), source: from, forms, generated, outdated }
    }),
  )
  const lines = list.map(({ name, current, source, forms, generated, outdated }) => {
    const made = source ? `, ${generated} generated from ${source}, ${outdated} outdated` : ''
    return `${current ? '*' : ' '} ${name}: ${forms} forms${made}`
  })
  return { json: list, text: lines.join('\n') }
}
