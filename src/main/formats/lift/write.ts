import type { Etymology, EtymologicalEntry } from '../../../core/entries/etymologies.ts'
import { entryColumns, isGuid } from '../../../core/entries/entry.ts'
import type { Sense } from '../../../core/entries/senses.ts'
import { headwordFields } from '../../../shared/import/preview.ts'

export const liftStart = '<?xml version="1.0" encoding="UTF-8"?>\n<lift producer="Urform" version="0.13">\n'

/** The tags for what does not have its own. */
export interface LiftTags {
  writingSystem: string
  glossLanguage: string
}

/** XML has no way to hold most control characters. */
const escaped = (text: string): string =>
  text
    .replace(/[^\P{Cc}\t\n]|[\p{Cs}\uFFFE\uFFFF]/gu, '')
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)

type Content = string | false | undefined

function element(
  name: string,
  attributes: Record<string, string | undefined>,
  ...content: Content[]
): string {
  const pairs = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${escaped(value)}"`,
  )
  return `<${name}${pairs.join('')}>${content.filter(Boolean).join('')}</${name}>`
}

const written = (name: 'form' | 'gloss', lang: string, text: string | undefined): Content =>
  text && element(name, { lang }, element('text', {}, escaped(text)))

function senseXml(sense: Sense, all: readonly Sense[], name: string, tags: LiftTags): string {
  const { id, gloss, definition, partOfSpeech, language = tags.glossLanguage } = sense
  // A subsense follows its parent.
  const later = all.slice(all.indexOf(sense) + 1)
  return element(
    name,
    { id },
    partOfSpeech && element('grammatical-info', { value: partOfSpeech }),
    written('gloss', language, gloss),
    definition && element('definition', {}, written('form', language, definition)),
    ...later.map((other) => id && other.parent === id && senseXml(other, later, 'subsense', tags)),
  )
}

/** FLEx shows the fields `languagenotes` and `comment` as the source language and the following comment. */
function etymologyXml({ type, source, form, gloss, comment }: Etymology, tags: LiftTags): string {
  const field = (name: string, text: string | undefined): Content =>
    text && element('field', { type: name }, written('form', tags.glossLanguage, text))
  return element(
    'etymology',
    { type, source },
    written('form', tags.writingSystem, form),
    written('gloss', tags.glossLanguage, gloss),
    field('languagenotes', source),
    field('comment', comment),
  )
}

/** An entry that came from LIFT keeps its guid, the ids of its senses and its headword's place, by which FLEx merges it. */
export function formatLift(entries: readonly EtymologicalEntry[], usual: LiftTags): string {
  const taken = new Set<string>()
  const lines = entries.map(({ code, text, senses, extra, etymologies }) => {
    const tags = { ...usual, writingSystem: extra[entryColumns.writingSystem] ?? usual.writingSystem }
    const field = headwordFields.find((each) => each === extra[entryColumns.field]) ?? 'lexical-unit'
    const morphType = extra[entryColumns.morphType]
    const own = isGuid(code) ? `${text}_${code}` : code || text
    let id = own
    for (let copy = 2; taken.has(id); copy++) id = `${own}_${copy}`
    taken.add(id)
    const parts = [
      element(field, {}, written('form', tags.writingSystem, text)),
      ...(morphType ? [element('trait', { name: 'morph-type', value: morphType })] : []),
      ...etymologies.map((etymology) => etymologyXml(etymology, tags)),
      ...senses.flatMap((sense) => (sense.parent ? [] : senseXml(sense, senses, 'sense', tags))),
    ]
    return `${element('entry', { id, guid: isGuid(code) && id === own ? code : undefined }, '\n', ...parts.map((part) => `  ${part}\n`))}\n`
  })
  return `${liftStart}${lines.join('')}</lift>\n`
}
