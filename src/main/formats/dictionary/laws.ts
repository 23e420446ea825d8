import { soundsAlike } from '../../../core/laws/phonology.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { positedPart, reflexPart } from '../../../core/lexicon/evidence.ts'
import { readingsOf } from '../../../core/phonology/alternatives.ts'
import { starred } from '../../../core/phonology/segments.ts'
import { readPreform } from '../../../core/preforms/preform.ts'
import { blended, write } from '../../../core/profiles/orthography.ts'
import type { Book } from './book.ts'
import { type Block, italic, type Run } from './document.ts'
import type { Entry } from './entries.ts'
import { orNothing } from './notation.ts'
import type { Chapter, Part } from './parts.ts'
import { derivationKey, type PrintedLaws } from './sound-history.ts'

/** The laws of each branch, in the order of the tree. */
export function lawChapter(book: Book): Chapter {
  const { sounds, relations, settings, dataset } = book
  const parts = relations.descendants.flatMap((id): Part | [] => {
    const laws = sounds?.laws.find(({ language }) => language === book.nameOf(id))
    if (!laws) return []
    const parent = relations.family.parentOf(id) ?? dataset.target
    const heading = parent === null ? laws.language : `From ${book.nameOf(parent)} to ${laws.language}`
    return {
      id: `laws:${laws.language}`,
      title: heading,
      heading,
      blocks: () => lawLines(laws, settings.notes),
    }
  })
  const preface = [
    'The laws of a branch apply in their order. After the slash, _ is the place of the sound, # the edge of a word,',
    '+ a morpheme boundary, C₀ any number of consonants and … any sounds. Sets in braces pair up in order.',
    ...(settings.derivations ? ['In an entry, each stage of a derivation has the number of its law.'] : []),
  ]
  return { section: 'laws', title: 'Sound laws', columns: 2, preface: preface.join(' '), parts }
}

/** The comments among the laws are working notes. */
function lawLines({ lines, derived, total }: PrintedLaws, notes: boolean): Block[] {
  return [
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
  ]
}

/** A line for each language with laws and an inherited reflex, and for each own pre-form. One that misses the reflex says so. */
export function derivationLines(book: Book, { protoform, reflexes, lower }: Entry): Run[][] {
  if (!protoform || !book.sounds || !book.settings.derivations) return []
  const lines = book.sounds.laws.flatMap((each) => {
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
        italic(book.abbreviated(language)),
        `: ${starred(write(start, parent))}`,
        ...(steps.length > 0 ? stages : [' unchanged']),
        derives(start) ? '' : miss,
      ],
    ]
  })
}
