import { entryColumns } from '../../../core/entries/entry.ts'
import { glossOfSenses, partsOfSpeech, type Sense } from '../../../core/entries/senses.ts'
import { UserError } from '../../../core/errors.ts'
import type { Notice } from '../../../core/lexicon/dataset.ts'
import { checkLimit } from '../../../core/limits.ts'
import {
  type ColumnRole,
  type HeadwordField,
  headwordFields,
  type ReadOptions,
  type TablePreview,
} from '../../../shared/import/preview.ts'
import { unpackEntry } from '../archive.ts'
import { type Entry, readEntries } from '../entries/read.ts'
import { textOf } from '../input.ts'
import { choose, previewRows, type Reading, Unreadable } from '../reading.ts'
import type { Source } from '../source.ts'
import { withoutBlanks } from '../table/values.ts'
import { liftFilesIn } from './files.ts'
import { childrenOf, type Element, parseLift } from './parse.ts'

/** One thing in several writing systems, each under its tag. */
type Multitext = (readonly [tag: string, text: string])[]

interface LiftSense extends Pick<Sense, 'id' | 'parent' | 'partOfSpeech'> {
  gloss: Multitext
  definition: Multitext
}

/** What Urform can use of an entry, before anything is chosen. */
interface LiftEntry extends Pick<Entry, 'at' | 'id' | 'morphType' | 'note'> {
  headwords: Record<HeadwordField, Multitext>
  senses: LiftSense[]
  etymology: string
}

function multitext(forms: readonly Element[]): Multitext {
  return forms.flatMap((form) => {
    const text = childrenOf(form, 'text')[0]?.text.replace(/\s+/g, ' ').trim()
    return text ? [[form.attributes.lang ?? 'und', text] as const] : []
  })
}

const formsIn = (parent: Element, name: string): Multitext =>
  multitext(childrenOf(parent, name).flatMap((child) => childrenOf(child, 'form')))
const textsIn = (all: Multitext, tag: string | undefined): string[] =>
  all.flatMap(([own, text]) => (own === tag ? text : []))

function sensesIn(parent: Element, name: string, above?: string): LiftSense[] {
  return childrenOf(parent, name).flatMap((sense) => [
    {
      id: sense.attributes.id,
      parent: above,
      partOfSpeech: childrenOf(sense, 'grammatical-info')[0]?.attributes.value,
      gloss: multitext(childrenOf(sense, 'gloss')),
      definition: formsIn(sense, 'definition'),
    },
    ...sensesIn(sense, 'subsense', sense.attributes.id),
  ])
}

function etymologyOf(etymology: Element): string {
  const [form, gloss] = ['form', 'gloss'].map((name) => multitext(childrenOf(etymology, name))[0]?.[1])
  const remarks = formsIn(etymology, 'field').map(([, text]) => text)
  const { source } = etymology.attributes
  const others = [...new Set(remarks)].filter((remark) => remark !== source).join('; ')
  return [source, form, gloss && `‘${gloss}’`, others && (source || form ? `(${others})` : others)]
    .filter(Boolean)
    .join(' ')
}

function entryOf(entry: Element): LiftEntry {
  const notes = childrenOf(entry, 'note').filter(({ attributes }) => !attributes.type)
  return {
    at: entry.line,
    id: entry.attributes.guid || entry.attributes.id,
    headwords: {
      'lexical-unit': formsIn(entry, 'lexical-unit'),
      citation: formsIn(entry, 'citation'),
      pronunciation: formsIn(entry, 'pronunciation'),
    },
    morphType: childrenOf(entry, 'trait').find(({ attributes }) => attributes.name === 'morph-type')
      ?.attributes.value,
    note: multitext(notes.flatMap((note) => childrenOf(note, 'form')))[0]?.[1],
    senses: sensesIn(entry, 'sense'),
    etymology: childrenOf(entry, 'etymology').map(etymologyOf).filter(Boolean).join('; '),
  }
}

/** The tags with the number of items that have each, the commonest first. Recordings are no writing. */
function tally(items: readonly Multitext[]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const item of items)
    for (const tag of new Set(item.map(([each]) => each)))
      if (!tag.endsWith('-audio')) counts.set(tag, (counts.get(tag) ?? 0) + 1)
  return new Map([...counts].sort(([, one], [, other]) => other - one))
}

/** As in FLEx, the lexeme form and the citation form stand in for each other. */
const standIns: Partial<Record<HeadwordField, HeadwordField>> = {
  citation: 'lexical-unit',
  'lexical-unit': 'citation',
}

/** What is on offer, and what was chosen or else is likeliest. IPA and English are preferred where nine in ten have them. */
function choicesFor(
  entries: readonly LiftEntry[],
  name: string,
  options: ReadOptions,
): NonNullable<TablePreview['choices']> {
  function choice(
    offered: string[],
    wanted: string | undefined,
    kind: string,
    likeliest = offered[0] ?? '',
  ): { chosen: string; offered: string[] } {
    return {
      chosen: wanted === undefined ? likeliest : offered[choose(offered, wanted, kind, name)]!,
      offered,
    }
  }
  const preferred = (counts: Map<string, number>, pattern: RegExp): string | undefined =>
    [...counts].find(([tag, count], _, [most]) => pattern.test(tag) && count >= 0.9 * most![1])?.[0]
  const systemsOf = (field: HeadwordField): Map<string, number> =>
    tally(entries.map(({ headwords }) => headwords[field]))
  const fields = headwordFields.filter((field) => systemsOf(field).size > 0)
  if (fields.length === 0)
    throw new UserError(`${name}, line ${entries[0]!.at}: neither this entry nor any other has a form.`)
  const fitting = fields.find((field) => systemsOf(field).has(options.writingSystem ?? ''))
  const headword = choice(fields, options.headword, 'headword field', fitting)
  const systems = systemsOf(headword.chosen as HeadwordField)
  const languages = tally(
    entries.flatMap(({ senses }) => senses.map(({ gloss, definition }) => [...gloss, ...definition])),
  )
  return {
    headword,
    writingSystem: choice(
      [...systems.keys()],
      options.writingSystem,
      'writing system',
      preferred(systems, /-fonipa/),
    ),
    ...(languages.size > 0 && {
      glossLanguage: choice(
        [...languages.keys()],
        options.glossLanguage,
        'gloss language',
        preferred(languages, /^en\b/),
      ),
    }),
  }
}

/** A sense that has nothing in the `wanted` language keeps what it has in another. */
function senseIn({ gloss, definition, ...rest }: LiftSense, wanted: string | undefined): Sense {
  const tags = [...gloss, ...definition].map(([tag]) => tag)
  const language = tags.find((tag) => tag === wanted) ?? tags[0]
  return withoutBlanks({
    ...rest,
    gloss: textsIn(gloss, language).join('; '),
    definition: textsIn(definition, language).join('; '),
    language,
  })
}

const shown: [header: string, role: ColumnRole, text: (entry: Entry) => string | undefined][] = [
  ['Headword', 'form', ({ headword }) => headword],
  ['Part of speech', 'partOfSpeech', ({ senses }) => partsOfSpeech(senses)],
  ['Gloss', 'gloss', ({ senses }) => glossOfSenses(senses)],
  [
    'Definition',
    'definition',
    ({ senses }) => senses.flatMap(({ definition }) => definition ?? []).join('; '),
  ],
  ['Morph type', 'morphType', ({ morphType }) => morphType],
  ['Note', 'note', ({ note }) => note],
  ['ID', 'id', ({ id }) => id],
]

function xmlOf(
  { kind, path, text, bytes, entries }: Source,
  encoding?: string,
): { xml: string; name: string } {
  if (kind === 'text') return { xml: text, name: path }
  const [file = '', ...others] = liftFilesIn(entries)
  if (others.length > 0)
    throw new UserError(
      `${path} holds several dictionaries: ${[file, ...others].join(', ')}. Unpack it, and choose one.`,
    )
  const name = `${path}/${file}`
  return { xml: textOf(unpackEntry(bytes, path, file), name, encoding), name }
}

export function readLift(source: Source, options: ReadOptions): Reading {
  const { xml, name } = xmlOf(source, options.encoding)
  const all: LiftEntry[] = []
  let deleted = 0
  parseLift(xml, name, (entry, fraction) => {
    if (entry.attributes.dateDeleted) return void deleted++
    checkLimit('rows', all.push(entryOf(entry)), name)
    if (all.length % 2048 === 0) source.progress?.(fraction)
  })
  if (all.length === 0) throw new UserError(`${name} has no entries.`)
  const choices = choicesFor(all, name, options)
  const [field, tag, language] = [
    choices.headword!.chosen as HeadwordField,
    choices.writingSystem!.chosen,
    choices.glossLanguage?.chosen,
  ]
  const entries = all.map(({ headwords, senses, etymology, ...rest }): Entry => {
    const own = textsIn(headwords[field], tag).length > 0 ? field : (standIns[field] ?? field)
    return {
      ...rest,
      headword: textsIn(headwords[own], tag)[0] ?? '',
      senses: senses.map((sense) => senseIn(sense, language)),
      extra: {
        [entryColumns.field]: own,
        [entryColumns.writingSystem]: tag,
        ...(etymology && { Etymology: etymology }),
      },
    }
  })
  const foreign = entries
    .flatMap(({ senses }) => senses)
    .filter((sense) => sense.language && sense.language !== language).length
  const notices: Notice[] = []
  if (/<(example|variant|relation|field type)\b/.test(xml))
    notices.push({
      kind: 'skipped',
      message: 'Examples, variants, relations and custom fields are not imported.',
    })
  if (deleted > 0)
    notices.push({
      kind: 'skipped',
      message: `Entries that are marked as deleted: ${deleted.toLocaleString('en')}.`,
    })
  if (foreign > 0)
    notices.push({
      kind: 'changed',
      message: `Senses with nothing in ${language}, which keep their gloss in another language: ${foreign.toLocaleString('en')}.`,
    })
  const preview: TablePreview = {
    layout: 'entries',
    choices,
    columns: shown.map(([header, role]) => ({ header, role, segmented: false })),
    rows: entries
      .slice(0, previewRows)
      .map((entry) => shown.map(([, , text]) => ({ text: text(entry) ?? '', forms: [] }))),
  }
  try {
    return readEntries({ name, unit: 'line', entries, notices, preview, isLiteral: true }, options)
  } catch (error) {
    throw error instanceof UserError ? new Unreadable(error.message, preview) : error
  }
}
