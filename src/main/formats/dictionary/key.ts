import { isUnreviewedDraft } from '../../../core/review/unreviewed.ts'
import { isPartial } from '../../../core/lexicon/extent.ts'
import { bold, type Run, type Section } from './document.ts'
import { citationsOf, type Entry } from './entries.ts'

/** How to read the entries. It explains only the marks that they use. */
export function keyTo(entries: readonly Entry[], soleSource: string | null): Section {
  const cited = entries.flatMap(citationsOf)
  const drafts = cited.filter(({ status }) => status === 'draft')
  const headed = entries.some(({ headword }) => headword !== null)
  const marks: [boolean, Run[], string][] = [
    [headed, [bold('*form')], 'A reconstructed form.'],
    [
      entries.some(({ homonym }) => homonym !== null),
      [bold('*form'), { text: '2', style: 'subscript' }],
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
      entries.some(({ lower }) => lower.length > 0),
      ['Lower protoforms'],
      'The forms reconstructed for its subgroups.',
    ],
    [
      entries.some(({ compared }) => compared.length > 0),
      ['Compare'],
      'Cognates in languages that do not descend from it.',
    ],
    [entries.some(({ set }) => set.deferred), ['[deferred]'], 'The decision on this set is put off.'],
    [
      cited.some((each) => isPartial(each) || each.aside),
      ['a-', bold('form')],
      'Only the part in bold belongs to the set.',
    ],
    [cited.some(({ doubtful }) => doubtful), ['?form'], 'It is doubtful that the form belongs to the set.'],
    [
      cited.some(({ form }) => form.loan),
      ['[loan]'],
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
    [true, ['(set 12)'], 'The ID of the set in the database.'],
  ]
  const rows = marks.filter(([used]) => used).map(([, mark, meaning]) => [mark, [meaning]])
  const introduction = [
    headed
      ? 'Entries are in the alphabetical order of their headwords. A phonetic letter follows the Latin letter ' +
        'that it resembles; diacritics, length and tone count only between forms that are otherwise alike.'
      : 'Entries are in the alphabetical order of their glosses.',
    'Each lists the forms of one cognate set by language. A form has a gloss of its own only where that differs',
    'from the gloss of the entry. The indexes refer to entries by their numbers.',
    ...(soleSource ? [`All forms are from ${soleSource}.`] : []),
  ]
  return {
    title: 'Key',
    blocks: [
      { kind: 'text', runs: [introduction.join(' ')] },
      { kind: 'table', header: [['Mark'], ['Meaning']], rows },
    ],
  }
}
