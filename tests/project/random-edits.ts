import fc from 'fast-check'
import type { Amendment } from '../../src/core/hypotheses/hypothesis.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import type { Project } from '../../src/main/project/project.ts'
import type { Edit, EditOf } from '../../src/shared/lexicon/edits.ts'
import { lexiconOf } from './edits-fixture.ts'
import type { Span } from '../../src/core/cognates/wordlist.ts'

// Ids are drawn a little past those that exist, so that edits also meet rows that are new or gone.
const upTo = (max: number) => fc.integer({ min: 1, max })
const [set, language, form, transcription] = [upTo(5), upTo(4), upTo(12), upTo(3)]
const member = form
const some = <Item>(item: fc.Arbitrary<Item>) => fc.array(item, { minLength: 1, maxLength: 3 })
const text = fc.constantFrom('', 'ta', 'tʰa-ku', '*ta; ku', 'ma\u0303', `"; DROP TABLE sets; --`)
const segments = fc.constantFrom(['t', 'a'], ['k', 'u', '+', 'n'])
const column = fc.oneof(language, fc.constantFrom('code', 'gloss', 'note'))
const maybe = <Item>(item: fc.Arbitrary<Item>) => fc.option(item, { nil: undefined, freq: 2 })
const spans = fc.constantFrom<Span[] | null>(
  null,
  [[0, 1]],
  [[0, 2]],
  [
    [0, 1],
    [3, 4],
  ],
)
const citationKey = fc.constantFrom('Meier2005', 'Lee1999')
const pairs = some(fc.tuple(form, form))
const amendments = fc.subarray<Amendment>([
  { kind: 'rename', names: [{ from: 't', to: 'd' }] },
  { kind: 'laws', language: 2, text: 't > d ; a comment' },
])

type Fields<Kind extends Edit['kind']> = Omit<EditOf<Kind>, 'kind'>

/** Typed by kind, so that a new kind of edit cannot be left out. */
export const fields: { [Kind in Exclude<Edit['kind'], 'settle'>]: fc.Arbitrary<Fields<Kind>> } = {
  setCells: fc.record({
    cells: some(fc.record({ set, column, text })),
    newSets: maybe(some(some(fc.record({ column, text })))),
  }),
  replace: fc.record({
    replacement: fc.record({
      find: fc.constantFrom('t', 'a'),
      replace: fc.constantFrom('', 'd'),
      within: fc.oneof(language, fc.constantFrom('forms', 'gloss', 'note')),
      wholeSegments: fc.boolean(),
      sets: maybe(some(set)),
    }),
  }),
  addSet: fc.record({ gloss: text }),
  changeCommentary: fc.record({ set, text }),
  removeSets: fc.record({ sets: some(set) }),
  mergeSets: fc.record({ into: set, sets: some(set) }),
  splitSet: fc.record({ set, members: some(member) }),
  addForm: fc.record({ set, language, text }),
  changeForm: fc.record({
    form,
    text: maybe(text),
    segments: maybe(segments),
    gloss: maybe(text),
    concept: maybe(text),
    note: maybe(text),
    loan: maybe(fc.boolean()),
    donor: maybe(text),
    sourceForm: maybe(text),
    stratum: maybe(text),
  }),
  removeForms: fc.record({ forms: some(form) }),
  addMembers: fc.record({ forms: some(form), set: fc.option(set) }),
  moveMembers: fc.record({ members: some(member), to: fc.option(set) }),
  groupForms: fc.record({
    groups: some(
      fc.record({
        set: fc.option(set),
        members: some(fc.record({ form, spans, doubtful: fc.boolean() })),
        merged: maybe(some(set)),
      }),
    ),
    origin: fc.constantFrom('typed', 'suggested', 'bulk'),
    loans: maybe(some(fc.record({ form, loan: fc.boolean() }))),
    refusals: maybe(pairs),
  }),
  refuseMember: fc.record({ set, form }),
  refusePairs: fc.record({ pairs, refused: fc.boolean() }),
  dismissFinding: fc.record({
    finding: fc.record({ kind: fc.constant('misfit'), set, form }),
    dismissed: fc.boolean(),
  }),
  changeMember: fc.record({
    member,
    morpheme: maybe(fc.option(fc.nat(1))),
    spans: maybe(spans),
    doubtful: maybe(fc.boolean()),
    exception: maybe(fc.option(text)),
    status: maybe(fc.constantFrom('accepted', 'draft', 'superseded', 'rejected')),
    alignment: maybe(fc.option(segments)),
    source: maybe(text),
  }),
  preferMember: fc.record({ member }),
  acceptParts: fc.record({
    parts: some(fc.record({ member, segments, spans })),
    affixes: fc.subarray([{ language: 3, kind: 'suffix' as const, segments: ['n'] }]),
  }),
  addAffix: fc.record({ language, text: fc.constantFrom('-n', 'ta-', 'ku') }),
  changeAffix: fc.record({
    affix: upTo(2),
    text: maybe(fc.constant('<um>')),
    gloss: maybe(text),
    note: maybe(text),
  }),
  removeAffix: fc.record({ affix: upTo(2) }),
  addLanguage: fc.record({ name: text }),
  renameLanguage: fc.record({ language, name: text }),
  removeLanguage: fc.record({ language }),
  moveLanguage: fc.record({ language, position: fc.nat(4) }),
  hideLanguages: fc.record({ languages: some(language), hidden: fc.boolean() }),
  setTarget: fc.record({ language: fc.option(language) }),
  placeLanguages: fc.record({ languages: some(language), parent: fc.option(language) }),
  groupLanguages: fc.record({ languages: some(language), name: text }),
  changeLanguages: fc.record({
    languages: some(language),
    reconstructed: maybe(fc.boolean()),
    excluded: maybe(fc.boolean()),
  }),
  addTarget: fc.record({ name: text }),
  changePreform: fc.record({ member, text: maybe(text), label: maybe(text) }),
  saveWork: fc.record({
    entry: fc.tuple(citationKey, fc.nat(2)).map(([key, year]) => `@book{${key}, year = {200${year}}}`),
    was: maybe(citationKey),
  }),
  removeWork: fc.record({ key: citationKey }),
  redirectCitations: fc.record({ work: text, key: citationKey }),
  excludeSource: fc.record({
    source: fc.constantFrom('', 'ta'),
    languages: some(language),
    excluded: fc.boolean(),
  }),
  setProfile: fc.record({
    language,
    source: maybe(fc.constant('')),
    rules: fc.constantFrom([], [{ grapheme: 'ta', output: 'd a' }]),
  }),
  chooseTranscription: fc.record({ transcription }),
  renameTranscription: fc.record({ transcription, name: text }),
  removeTranscription: fc.record({ transcription }),
  keepAlignment: fc.constant({
    set: 4,
    rows: [{ member: 10, cells: [['m'], [], ['a']] }],
    aside: [false, false, true],
  }),
  releaseAlignment: fc.record({ set }),
  acceptError: fc.record({ set: upTo(4), protoform: text, proposal: text, category: text }),
  stateEquivalence: fc.record({ name: fc.constant('h'), rules: fc.constantFrom('h > ∅', 't > d', '>') }),
  removeEquivalence: fc.record({ name: fc.constant('h') }),
  accept: fc.record({ set, segments, corrects: maybe(segments), keepRival: maybe(fc.boolean()) }),
  acceptMany: fc.record({ choices: fc.array(fc.record({ set, segments }), { minLength: 1, maxLength: 3 }) }),
  reject: fc.record({ set, segments }),
  reconsider: fc.record({ set, segments }),
  defer: fc.record({ set, deferred: fc.boolean() }),
  addHypothesis: fc.record({ name: text, amendments }),
  changeHypothesis: fc.record({ hypothesis: upTo(2), name: maybe(text), amendments: maybe(amendments) }),
  removeHypothesis: fc.record({ hypothesis: upTo(2) }),
  changeBook: fc.record({
    change: fc.oneof(
      fc.record({ title: text }),
      fc.record({ node: fc.option(language) }),
      fc.record({ sections: fc.record({ key: fc.boolean() }), leastWitnesses: upTo(3) }),
      fc.record({ abbreviations: some(fc.record({ language, text })) }),
    ),
  }),
  declareTones: fc.record({ tones: fc.subarray(['A', 'B', '+']) }),
  dismissProblems: fc.record({
    problems: some(fc.record({ set: upTo(4), form: fc.option(upTo(9)), text, message: text })),
    dismissed: fc.boolean(),
  }),
}
export const anyEdit = fc.oneof(
  ...Object.entries(fields).map(([kind, values]) =>
    (values as fc.Arbitrary<object>).map((rest) => ({ kind, ...rest }) as Edit),
  ),
)

/** A small project for these edits to work on, with a second transcription of a few forms. */
export async function smallLexicon(project?: Project) {
  const table = ['one | *ta | ta; tʰa | ku-n', 'two | *ku | ta-ku |', 'three | | ta | ku-n', 'four | | | ma']
  const lexicon = await lexiconOf(
    table,
    ({ sets }) => {
      Object.assign(sets[0]!, { part: 'train', note: 'a note', extra: { Page: '4' } })
      sets[0]!.members[1]!.alignment = ['t', 'a', '-']
      sets[1]!.members.push({ form: 3, morpheme: 0 })
      sets[2]!.members[1]!.status = 'rejected'
    },
    project,
  )
  const made = [1, 2, 4].map((form) => ({ form, text: 'da', segments: 'd a', generated: true, stamp: '' }))
  const recipe = { voices: {}, stress: 'keep' }
  await applyEdit(lexicon.project, {
    kind: 'transcribe',
    name: 'Sounds',
    into: 'Sounds',
    source: 1,
    recipe,
    made,
  })
  await lexicon.edit({ kind: 'chooseTranscription', transcription: 1 })
  await lexicon.edit({ kind: 'addAffix', language: 3, text: '-n' })
  await lexicon.edit({ kind: 'stateEquivalence', name: 'h', rules: 'k > g' })
  await lexicon.edit({ kind: 'addHypothesis', name: 'Voiced', amendments: [] })
  return lexicon
}
