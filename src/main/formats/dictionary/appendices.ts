import { standingOf } from '../../../core/correspondences/reflexes.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { positedPart, reflexPart } from '../../../core/lexicon/evidence.ts'
import { readingsOf } from '../../../core/phonology/alternatives.ts'
import { soundsAlike } from '../../../core/laws/phonology.ts'
import { starred } from '../../../core/phonology/segments.ts'
import { blended, type Orthography, write } from '../../../core/profiles/orthography.ts'
import type { ConditionedReflex, CorrespondenceTable } from '../../../shared/correspondences/contract.ts'
import { type Block, bold, italic, joined, type Run, type Section } from './document.ts'
import type { Entry } from './entries.ts'
import { readPreform } from '../../../core/preforms/preform.ts'

/** A daughter's laws, as plain data. */
export interface PrintedLaws {
  language: string
  /** `number` counts the rules from 1; a class or a comment has none. */
  lines: { number: number | null; text: string; comment: string }[]
  derived: number
  total: number
  /** By `derivationKey` of the protoform. Empty if derivations are not printed. */
  derivations: Map<string, { number: number; result: Word }[]>
  /** How the language above it is written, and how it is itself. */
  orthographies: { parent: Orthography; own: Orthography }
}

/** What the dictionary says of the family's sounds. `names` are those of the table's languages. */
export interface SoundHistory {
  table: CorrespondenceTable & { names: string[] }
  laws: PrintedLaws[]
}

export const derivationKey = (protoform: Word): string => protoform.join(' ')

const protoShare = 0.1
const orNothing = (sounds: string): string => sounds || '∅'
const countOf = (count: number | string): Run => ({ text: String(count), style: 'subscript' })

/** The conditioned reflexes first, so that the last is the one found elsewhere. */
function reflexCell(reflexes: readonly ConditionedReflex[]): Run[] {
  const ordered = reflexes.toSorted((one, other) => Number(!one.condition) - Number(!other.condition))
  return joined(
    ordered.map(({ reflex, condition, count, exceptions }) => [
      standingOf({ count, exceptions }) === 'regular' ? bold(orNothing(reflex)) : `(${orNothing(reflex)})`,
      countOf(exceptions > 0 ? `${count}/${count + exceptions}` : count),
      condition
        ? ` /\u00A0${condition.replace(/\[[^\]]*\]/g, (name) => name.replaceAll(' ', '\u00A0'))}`
        : '',
    ]),
    '; ',
  )
}

/** The languages are dealt evenly over as many tables as it takes to fit the page. */
export function correspondenceSection({ names, rows }: SoundHistory['table']): Section {
  const attested = [...names.keys()].filter((column) =>
    rows.some(({ reflexes }) => reflexes[column]!.length > 0),
  )
  const hasLongName = names.some((name) => /\S{15}/.test(name))
  const count = Math.ceil(attested.length / (hasLongName ? 4 : 5))
  const groups = Map.groupBy(attested, (_, index) => Math.floor((index * count) / attested.length))
  const tables = [...groups.values()].flatMap((columns): Block[] => {
    const shown = rows.filter(({ reflexes }) => columns.some((column) => reflexes[column]!.length > 0))
    const share = Math.min(0.3, (1 - protoShare) / columns.length)
    const table: Block = {
      kind: 'table',
      shares: [protoShare, ...columns.map(() => share)],
      header: [[''], ...columns.map((column) => [italic(names[column]!)])],
      rows: shown.map(({ proto, reflexes }) => [
        [proto === '' ? '∅' : starred(proto)],
        ...columns.map((column) => reflexCell(reflexes[column]!)),
      ]),
    }
    const range = [columns[0]!, columns.at(-1)!].map((column) => names[column]).join(' to ')
    return count > 1 ? [{ kind: 'subheading', text: range }, table] : [table]
  })
  const introduction: Run[] = [
    'Each row gives the reflexes of one proto-sound, counted over the whole database. ',
    ...[bold('s'), countOf('9/11'), ' /\u00A0_i says that 9 of the 11 sets with the sound before i have s. '],
    'A reflex with no environment is the one found elsewhere, and one in parentheses is in a single set, or in no more than half. # is an edge, V a vowel, C a consonant and ∅ no sound.',
  ]
  return {
    title: 'Sound correspondences',
    blocks: tables.length > 0 ? [{ kind: 'text', runs: introduction }, ...tables] : [],
  }
}

/** The comments among the laws are working notes. */
export function lawSection(laws: readonly PrintedLaws[], notes = false): Section {
  const daughters = laws.flatMap(({ language, lines, derived, total }): Block[] => [
    { kind: 'subheading', text: language },
    { kind: 'text', runs: [`These laws derive ${derived} of ${total} inherited reflexes.`] },
    ...lines.flatMap(({ number, text, comment: written }): Block[] => {
      const comment = notes ? written : ''
      const runs = [
        number ? `${number}.\u00A0` : '',
        text,
        text && comment ? '\u2002' : '',
        italic(text && comment ? `(${comment})` : comment),
      ]
      return text || comment ? [{ kind: 'index', runs }] : []
    }),
  ])
  const introduction = [
    'Each language’s laws apply in their order. After the slash, _ is the place of the sound, # the edge of a word,',
    '+ a morpheme boundary, C₀ any number of consonants and … any sounds. Sets in braces pair up in order.',
    ...(laws.some(({ derivations }) => derivations.size > 0)
      ? ['In an entry, each stage of a derivation has the number of its law.']
      : []),
  ]
  return {
    title: 'Sound laws',
    columns: 2,
    blocks: daughters.length > 0 ? [{ kind: 'text', runs: [introduction.join(' ')] }, ...daughters] : [],
  }
}

/** A line for each language with laws and an inherited reflex, and for each own pre-form. One that misses the reflex says so. */
export function derivationLines(
  { protoform, reflexes, lower }: Entry,
  laws: readonly PrintedLaws[],
): Run[][] {
  if (!protoform) return []
  const lines = laws.flatMap((each) => {
    const inherited = [...reflexes, ...lower].filter(
      (reflex) => reflex.language === each.language && !reflex.form.loan && reflex.exception === undefined,
    )
    return [...Map.groupBy(inherited, ({ preform }) => preform)].map(([preform, cited]) => ({
      ...each,
      readings: readingsOf(
        preform
          ? positedPart(readPreform(preform) ?? protoform.form)
          : positedPart(protoform.form, protoform),
      ),
      attested: cited.map((form) => reflexPart(form, lower.includes(form))),
    }))
  })
  return lines.flatMap(({ language, derivations, orthographies: { parent, own }, readings, attested }) => {
    const derives = (reading: Word): boolean =>
      attested.some((reflex) =>
        soundsAlike(reflex, derivations.get(derivationKey(reading))?.at(-1)?.result ?? reading),
      )
    const start = readings.find(derives) ?? readings[0]!
    const steps = derivations.get(derivationKey(start))
    if (!steps) return []
    const stages = steps.map(
      (step) => ` >\u00A0${orNothing(write(step.result, blended(own, parent)))}\u00A0(${step.number})`,
    )
    const miss = lower.some((cited) => cited.language === language)
      ? `, but reconstructed as ${attested.map((form) => starred(write(form, own))).join(', ')}`
      : `, but attested as ${attested.map((form) => write(form, own)).join(', ')}`
    return [
      [
        italic(language),
        `: ${starred(write(start, parent))}`,
        ...(steps.length > 0 ? stages : [' unchanged']),
        derives(start) ? '' : miss,
      ],
    ]
  })
}
