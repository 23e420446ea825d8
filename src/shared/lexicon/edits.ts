import { z } from 'zod'
import { lawLimits } from '../../core/laws/rule.ts'
import { judgementOrigins, protoformStatuses } from '../../core/lexicon/dataset.ts'
import { affixKinds } from '../../core/morphology/affixes.ts'
import { bookChange } from '../book/change.ts'
import { amendments } from '../hypotheses/amendment.ts'
import { labName } from '../lab/contract.ts'
import { profile } from '../profiles/contract.ts'
import { id, modelId, typed, word } from '../request.ts'

const loan = { loan: z.boolean(), donor: typed, sourceForm: typed, stratum: typed }

/** What was typed beside a form. */
const said = z
  .strictObject({
    gloss: typed,
    note: typed,
    exception: typed,
    preform: typed,
    ...loan,
    doubtful: z.boolean(),
  })
  .partial()
  .optional()

/** A column of the lexicon: a language's id, or a field of the set. */
export const column = z.union([id, z.enum(['code', 'gloss', 'note'])])
export type Column = z.infer<typeof column>

/** A find and replace. */
export const replacement = z.strictObject({
  find: typed,
  replace: typed,
  /** The forms of one language or of all, or a field of the sets. */
  within: z.union([id, z.enum(['forms', 'gloss', 'note'])]),
  /** Goes by the stored segments, in the notation of sound laws, and not by the letters of the text. */
  wholeSegments: z.boolean(),
  /** Without it, every set and every form that is in none. */
  sets: z.array(id).optional(),
})
export type Replacement = z.infer<typeof replacement>

const mostColumns = 5000

const ids = z.array(id).min(1)
/** The cognate segments of a form in the current transcription; null for all. */
export const spans = z
  .array(z.tuple([z.int().nonnegative(), z.int().nonnegative()]).readonly())
  .readonly()
  .nullable()
const pairsOfForms = z.array(z.tuple([id, id]).readonly()).readonly()
/** The option to take of a disagreement. A list of these has one for each disagreement. */
const settlement = z.literal([0, 1, 'both'])

/** The node that a decision is meant for. It is refused if another has come into view. */
const at = id.optional()

/** `cut` has the members that were cut with this text, so that they come back with their notes and marks. */
const cell = z.strictObject({ column, text: typed, cut: z.array(id).optional() })
export type Cell = z.infer<typeof cell>

function kind<Kind extends string, Shape extends z.ZodRawShape>(
  name: Kind,
  shape: Shape,
): z.ZodObject<{ kind: z.ZodLiteral<Kind> } & Shape, z.core.$strict> {
  return z.strictObject({ kind: z.literal(name), ...shape })
}

/** Every change that the window can ask for. Each is one step of the history. */
export const edit = z.discriminatedUnion('kind', [
  /** A language's cell holds its forms, separated by semicolons. Protoforms that no longer stand are not in it. */
  kind('setCells', {
    cells: z.array(cell.extend({ set: id })),
    /** The cells of sets to be added, as when a pasted block runs past the last row. */
    newSets: z.array(z.array(cell)).optional(),
  }),
  kind('replace', { replacement }),

  kind('addSet', { gloss: typed.default('') }),
  kind('changeCommentary', { set: id, text: typed }),
  kind('removeSets', { sets: ids }),
  kind('mergeSets', { into: id, sets: ids }),
  /** Moves members into a new set, which has the old one's gloss, note and part. */
  kind('splitSet', { set: id, members: ids }),

  /** The text is read as a cell is, and may hold several forms. */
  kind('addForm', { set: id, language: id, text: typed }),
  /** New text keeps the segments that it does not touch. An empty list of segments has all of it read anew. */
  kind('changeForm', {
    form: id,
    ...z
      .object({
        text: typed,
        segments: word.or(z.tuple([])),
        gloss: typed,
        concept: typed,
        source: typed,
        note: typed,
        ...loan,
      })
      .partial().shape,
  }),
  /** Deletes forms from every set that has them. */
  kind('removeForms', { forms: ids }),

  /** Adds forms to a set, or to a new one for null. They stay in the sets that they are in. */
  kind('addMembers', { forms: ids, set: id.nullable() }),
  /** Moves members to another set, or for null out of their set. */
  kind('moveMembers', { members: ids, to: id.nullable() }),
  /**
   * Stores a grouping of forms. Each form that is named leaves any other set that has the same segments of it. A group
   * without a `set` gets a new one, even if it has only one member. A set that is left with nothing at all is removed.
   * A member that was accepted in bulk is confirmed.
   */
  kind('groupForms', {
    groups: z.array(
      z.strictObject({
        set: id.nullable(),
        members: z.array(z.strictObject({ form: id, spans, doubtful: z.boolean() })),
        /** Sets that are merged into the group's, with their protoforms and all else that they have. */
        merged: z.array(id).optional(),
      }),
    ),
    origin: z.enum(judgementOrigins),
    /** Forms to mark as loans, or to unmark. */
    loans: z.array(z.strictObject({ form: id, loan: z.boolean() })).optional(),
    /** Pairs of forms that are not cognate. */
    refusals: pairsOfForms.optional(),
  }),
  /** Takes a form out of a set, as not cognate with the forms that stay there. */
  kind('refuseMember', { set: id, form: id }),
  /** Records that pairs of forms are not cognate, or takes that back. */
  kind('refusePairs', { pairs: pairsOfForms, refused: z.boolean() }),
  /** Marks what the cognate detector has found as no fault, or lists it again. */
  kind('dismissFinding', {
    finding: z.union([
      z.object({ kind: z.literal('misfit'), set: id, form: id }),
      z.object({ kind: z.literal('together'), sets: z.tuple([id, id]) }),
    ]),
    dismissed: z.boolean(),
  }),
  kind('changeMember', {
    member: id,
    ...z
      .object({
        morpheme: z.int().nonnegative().nullable(),
        spans,
        doubtful: z.boolean(),
        exception: typed.nullable(),
        status: z.enum(protoformStatuses),
        alignment: word.nullable(),
        source: typed,
      })
      .partial().shape,
  }),
  /** An empty text removes the pre-form, and an empty list of segments asks for the text to be segmented anew. */
  kind('changePreform', {
    member: id,
    text: typed.optional(),
    label: typed.optional(),
    segments: word.optional(),
  }),
  /** Puts a member first among those of its language in its set. */
  kind('preferMember', { member: id }),

  /** Stores cognate parts, each for the `segments` that it was shown in, and lists the affixes that are accepted with them. */
  kind('acceptParts', {
    parts: z.array(z.strictObject({ member: id, segments: word, spans })),
    affixes: z.array(
      z.strictObject({ language: id, kind: z.enum(affixKinds), segments: word.or(z.tuple([])) }),
    ),
  }),
  /** The text shows the kind: faka-, -ki, <um>, or the word “reduplication”. */
  kind('addAffix', { language: id, text: typed }),
  /** Another text makes it another affix, so its forms get the old one back. */
  kind('changeAffix', { affix: id, ...z.object({ text: typed, gloss: typed, note: typed }).partial().shape }),
  /** Gives it back to the forms that it was taken off. */
  kind('removeAffix', { affix: id }),

  kind('addLanguage', { name: typed }),
  kind('renameLanguage', { language: id, name: typed }),
  /** Deletes a language with its forms. */
  kind('removeLanguage', { language: id }),
  /** `position` is its new index among all languages. */
  kind('moveLanguage', { language: id, position: z.int().nonnegative() }),
  kind('hideLanguages', { languages: ids, hidden: z.boolean() }),
  kind('setTarget', { language: id.nullable() }),
  /** Gives languages another parent, with all that descends from them. Null takes them out of the tree. */
  kind('placeLanguages', { languages: ids, parent: id.nullable() }),
  /** Puts languages under a new proto-language. */
  kind('groupLanguages', { languages: ids, name: typed }),
  kind('changeLanguages', {
    languages: ids,
    reconstructed: z.boolean().optional(),
    excluded: z.boolean().optional(),
  }),
  /** Adds a language and makes it the proto-language. */
  kind('addTarget', { name: typed }),
  /** Segments a language's forms by a profile. No rules remove the profile, and leave the segments. */
  kind('setProfile', profile.shape),
  kind('excludeSource', { source: typed, languages: z.array(id).min(1), excluded: z.boolean() }),

  /**
   * Stores a BibTeX entry, in place of the one with the key `was`. If its key is another, the citations follow,
   * as do those of a work that was `cited` without an entry.
   */
  kind('saveWork', { entry: typed, was: typed.optional(), cited: typed.optional() }),
  /** Its citations stay, as text. */
  kind('removeWork', { key: typed }),
  /** Has all that cites `work`, which names no entry, cite the entry with this key. */
  kind('redirectCitations', { work: typed, key: typed }),

  kind('chooseTranscription', { transcription: id }),
  kind('renameTranscription', { transcription: id, name: typed.max(100) }),
  kind('removeTranscription', { transcription: id }),

  /** `rows` are all of the set's, the protoform's included. Refused if its forms are no longer those of the rows. */
  kind('keepAlignment', {
    set: id,
    rows: z
      .array(
        z.strictObject({
          member: id,
          cells: z.array(z.array(z.string()).readonly()).max(mostColumns).readonly(),
        }),
      )
      .min(1),
    aside: z.array(z.boolean()).max(mostColumns).readonly(),
  }),
  kind('releaseAlignment', { set: id }),

  /**
   * Makes a candidate the set's preferred protoform. Without `model`, it counts as typed by the linguist. Unless
   * `keepRival` is set, it takes the place of the protoform that it `corrects`, else of the preferred one.
   */
  kind('accept', {
    at,
    set: id,
    segments: word,
    text: typed.optional(),
    said,
    model: modelId.optional(),
    /** Forms typed after it, which become its rivals. */
    alongside: z.array(z.strictObject({ text: typed, segments: word, said })).optional(),
    corrects: word.optional(),
    keepRival: z.boolean().optional(),
  }),
  /** A form that the set does not have yet is recorded as accepted from `model`. No protoform gives way to it. */
  kind('acceptMany', {
    choices: z.array(z.strictObject({ set: id, segments: word })).min(1),
    model: modelId.optional(),
  }),
  kind('reject', { at, set: id, segments: word, model: modelId.optional() }),
  /** Takes back a rejection, so that the form is again what it was before. */
  kind('reconsider', { at, set: id, segments: word }),
  kind('defer', { at, set: id, deferred: z.boolean() }),

  kind('addHypothesis', { at, name: typed.max(200), amendments }),
  kind('changeHypothesis', {
    hypothesis: id,
    name: typed.max(200).optional(),
    amendments: amendments.optional(),
  }),
  kind('removeHypothesis', { hypothesis: id }),

  kind('changeBook', { change: bookChange }),

  /** Makes these the symbols that stand for tones, and no others. */
  kind('declareTones', { tones: z.array(typed.max(20)).max(100) }),

  /** Marks problems as none, or lists them again. */
  kind('dismissProblems', {
    problems: z
      .array(z.object({ set: id.nullable(), form: id.nullable(), text: typed, message: typed }))
      .min(1),
    dismissed: z.boolean(),
  }),

  /** Takes one of each disagreement's two options, or keeps both texts or both forms. */
  kind('settle', { disagreements: ids, choice: z.union([settlement, z.array(settlement)]) }),

  /** An empty category makes the lab's miss an error again. */
  kind('acceptError', { set: id, protoform: z.string(), proposal: z.string(), category: labName }),
  /** Replaces any of the same name. */
  kind('stateEquivalence', { name: labName.min(1), rules: z.string().max(lawLimits.characters) }),
  kind('removeEquivalence', { name: labName }),
])
export type Edit = z.output<typeof edit>
export type EditOf<Kind extends Edit['kind']> = Extract<Edit, { kind: Kind }>
