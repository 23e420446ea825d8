import { isUnreviewedDraft } from '../../../core/review/unreviewed.ts'
import { isPartial } from '../../../core/lexicon/extent.ts'
import { Alphabet } from './alphabet.ts'
import type { Book } from './book.ts'
import { type Block, bold, type Run } from './document.ts'
import { citationsOf } from './entries.ts'
import { languageList } from './languages.ts'
import type { Chapter } from './parts.ts'

export function keyChapter(book: Book): Chapter {
  const parts = [
    { id: 'key', title: 'How to read the entries', blocks: () => keyTo(book) },
    languageList(book),
  ]
  return { section: 'key', title: 'Key', parts }
}

/** It explains only the marks that the entries use. */
function keyTo({ entries, settings, relations }: Book): Block[] {
  const cited = entries.flatMap(citationsOf)
  const drafts = cited.filter(({ status }) => status === 'draft')
  const headed = entries.some(({ headword }) => headword !== null)
  const marks: [boolean, Run[], string][] = [
    [headed, [bold('*form')], 'A reconstructed form.'],
    [
      entries.some(({ homonym }) => homonym !== null),
      [bold('*form'), ' II'],
      'The second of several entries with the same headword.',
    ],
    [
      entries.some(({ proposed }) => proposed),
      ['[unreviewed proposal]'],
      'A model proposed the headword, and no linguist has reviewed it.',
    ],
    [
      drafts.some((draft) => isUnreviewedDraft(draft.form, draft)),
      ['[unreviewed draft]'],
      'The form follows from the sound correspondences, and no linguist has reviewed it.',
    ],
    [
      drafts.some((draft) => !isUnreviewedDraft(draft.form, draft)),
      ['[draft]'],
      'A protoform that is not yet accepted.',
    ],
    [
      entries.some(({ protoform, superseded }) => protoform && superseded.length > 0),
      ['Supersedes *form'],
      'An earlier reconstruction, which the headword replaces.',
    ],
    [
      entries.some(({ ancestral }) => ancestral.length > 0),
      ['From'],
      'The form in an ancestor of the proto-language.',
    ],
    [
      entries.some(({ compared, subgroup }) => compared.length > 0 || subgroup),
      ['Compare'],
      'Cognates in languages that do not descend from that of the headword.',
    ],
    [entries.some(({ set }) => set.deferred), ['[deferred]'], 'The decision on this set is put off.'],
    [
      cited.some((each) => isPartial(each) || each.aside),
      ['a-', bold('form')],
      'Only the part in bold belongs to the set. The rest is an affix, or part of a compound.',
    ],
    [
      entries.some(({ reflexes }) => reflexes.some(({ doubtful, form }) => doubtful && !form.loan)),
      ['Doubtful'],
      'Reflexes that may not belong to the set.',
    ],
    [
      entries.some((entry) =>
        citationsOf(entry).some(
          (each) => each.doubtful && (each.form.loan || !entry.reflexes.includes(each)),
        ),
      ),
      ['?form'],
      'The form is doubtful, or may not belong to the set.',
    ],
    [
      cited.some(({ form }) => form.loan),
      ['Loan'],
      'The form is borrowed, not inherited. Its donor, source form and stratum follow where they are known.',
    ],
    [
      cited.some(({ exception }) => exception !== undefined),
      ['[exception]'],
      'The form is an exception to the correspondences; the reason follows where it is known.',
    ],
    [
      cited.some(({ preform }) => preform),
      ['(< *form)'],
      'The form continues this variant of the protoform, such as another grade or stem.',
    ],
    [settings.fields.setIds, ['(set 12)'], 'The ID of the set in the database.'],
  ]
  const rows = marks.filter(([used]) => used).map(([, mark, meaning]) => [mark, [meaning]])
  const { letters } = new Alphabet(settings.alphabet)
  const isNested = relations.descendants.some((id) => relations.childrenOf(id).length > 0)
  const order =
    letters.length > 0
      ? `Entries are in the order of their headwords, by the alphabet ${letters.join(' ')}.`
      : 'Entries are in the alphabetical order of their headwords. A phonetic letter follows the Latin letter that it resembles, ' +
        'and the glottal stop comes last however it is written. Diacritics, raised letters, length and tone count only between forms that are otherwise alike.'
  const introduction = [
    headed ? order : 'Entries are in the alphabetical order of their glosses.',
    isNested
      ? 'An entry lists the forms of one cognate set by subgroup, after the subgroup’s protoform if it has one.'
      : 'An entry lists the forms of one cognate set by language.',
    settings.fields.glosses && 'A form without a gloss has that of the entry.',
    settings.fields.crossReferences &&
      '“See also” leads to entries that share a form or a morpheme; a “possible doublet” has the same meaning and nearly the same form.',
    'Entries are referred to by their numbers.',
    settings.fields.glosses &&
      settings.sections.glossIndex &&
      'In the index of glosses, those after “cf.” have the meaning only in a reflex.',
  ]
  return [
    { kind: 'text', runs: [introduction.filter(Boolean).join(' ')] },
    ...(rows.length > 0 ? [{ kind: 'table' as const, header: [['Mark'], ['Meaning']], rows }] : []),
  ]
}
