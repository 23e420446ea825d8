import { isNoForm, detailFits, noteFits } from '../../../core/lexicon/cell.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { segmentsTypedOver } from '../../../core/lexicon/corrections.ts'
import {
  conceptKey,
  conceptOf,
  type Dataset,
  type DatasetForm,
  type DatasetMember,
  type DatasetSet,
  isStanding,
} from '../../../core/lexicon/dataset.ts'
import { morphemes } from '../../../core/phonology/segments.ts'
import { typedReader } from '../../../core/lexicon/typing.ts'
import { isPartial, restated, sameExtent, spansOf } from '../../../core/lexicon/extent.ts'
import type { ImportMode } from '../../../shared/import/merging.ts'
import { removeMember, retypeForm } from '../edits/forms.ts'
import { packed, type Sql } from '../sql.ts'
import type { Baseline, Placed, Provenance } from './baselines.ts'
import { Coverage } from './coverage.ts'
import { type Field, formFields, keptFields, memberFields, setCode, setFields } from './fields.ts'
import type { Former } from './former.ts'
import { Ledger, setOfSize, type Subject, titleOf } from './ledger.ts'
import type { Links } from './links.ts'
import type { Outline } from './matching.ts'
import { isRelocated } from './relocated.ts'
import type { Edits } from './returned.ts'
import { isSnapshot, type Membership, type Snapshot } from './snapshot.ts'
import { loanDetails } from '../../../core/loans/details.ts'

export interface MergeInput {
  fresh: Outline
  source: Provenance
  mode: ImportMode
  /** What the source revises: an earlier import, or the project as it is or was. */
  base: (Placed & Partial<Provenance>) | undefined
  /** Given if the source is an export of unknown age, whose values may be older than the project's. */
  former: Former | undefined
  /** The other imports. What they brought is never removed. */
  others: readonly Baseline[]
  project: Snapshot
  present: Outline
  /** Whether the source has a place for the status of this form, by its id. Most exports have one only for protoforms. */
  hasStatus(form: number): boolean
  links: Links
  /** A form of the source as the project would hold it, given its language's profile. */
  asKept(form: DatasetForm): DatasetForm
}

type Retained = { label: string; property?: string }
type Part = DatasetSet | DatasetForm | DatasetMember

/**
 * A three-way merge, worked out but not yet made (Khanna, Kunal & Pierce 2007, "A formal investigation of diff3").
 * Only what differs between the base and the source is touched, and only where the project still has the base's value.
 */
export class Merge {
  readonly ledger = new Ledger()
  /** Changes to rows that exist. */
  readonly steps: ((sql: Sql) => void)[] = []
  /** Changes for when the new rows are there. They get the id of each form of the source. */
  readonly lastSteps: ((sql: Sql, forms: readonly number[]) => void)[] = []
  /** What the source would change, had the linguist not changed it too. It waits as a disagreement. */
  readonly waiting: Merge['lastSteps'] = []
  /** Where the source differs from the base, whatever the project has. */
  readonly edits: Edits = new Map()
  /** The memberships to make, each with the index of its set in the source. */
  readonly joining: { set: number; member: DatasetMember }[] = []
  readonly input: MergeInput
  readonly #source: Dataset
  readonly isExport: boolean
  /** The memberships of the base that the source still has, and those of the project that go. */
  readonly confirmed = new Set<DatasetMember>()
  readonly leaving = new Set<DatasetMember>()
  /** The memberships that the base had for each form, by the ids of form and set. */
  readonly homes = new Map<number, { set: number; member: DatasetMember }[]>()
  /** The ids of what is deleted. */
  readonly removed = { sets: new Set<number>(), forms: new Set<number>() }
  /** For a part of the source, the fields in which it is blank or silent, so that the base's value stands. */
  readonly retained = new Map<Part, Retained[]>()
  /** The member of the base that each member of the source revises. */
  readonly revised = new Map<DatasetMember, DatasetMember>()
  readonly coverage: Coverage
  /** The fields that the source has no column for. */
  readonly #silent = new Set<object>()
  readonly #clears: boolean
  /** Whether the base is an import that did not tell concepts from glosses. */
  readonly #lacksConcepts: boolean
  /** Of the base's sets, by id. */
  readonly #glosses = new Map<number, string | undefined>()

  constructor(input: MergeInput) {
    this.input = input
    this.#source = input.fresh.dataset
    this.isExport = input.mode.kind === 'revise'
    this.coverage = new Coverage(input.source, input.base?.columns)
    this.#clears = 'clear' in input.mode && input.mode.clear === true
    const { base } = input
    this.#lacksConcepts = !!base && !isSnapshot(base) && !base.columns?.forms.includes('concept')
  }

  /** Plans all but the removals, and answers with the fields that it compared. */
  async plan(sql: Sql): Promise<[ofSets: Field<DatasetSet>[], ofForms: Field<DatasetForm>[]]> {
    const { base, project, source } = this.input
    const { sets, forms } = this.#source
    await sql.each(base?.dataset.sets ?? [], ({ members, gloss }, index) => {
      this.#glosses.set(base!.sets[index]!, gloss)
      for (const member of members) {
        const id = base!.forms[member.form]!
        this.homes.set(id, [...(this.homes.get(id) ?? []), { set: base!.sets[index]!, member }])
      }
    })
    const codes = new Set(project.dataset.sets.map(({ code }) => code))
    const ofSets = [...setFields, ...keptFields('sets', [...sets, ...(base?.dataset.sets ?? [])])]
    const ofForms = [...formFields, ...keptFields('forms', [...forms, ...(base?.dataset.forms ?? [])])]
    const members = sets.flatMap((set) => set.members)
    for (const field of [
      ...this.coverage.silent('sets', ofSets, sets),
      ...this.coverage.silent('forms', ofForms, forms),
      ...this.coverage.silent('members', memberFields, members),
    ])
      this.#silent.add(field)
    // A wordlist that has lost the details of its sets has only numbers for their IDs, and concepts for their glosses.
    const isBare =
      this.isExport && source.shape === 'long' && source.isExport && !source.columns?.sets.includes('note')
    const said = isBare ? ofSets.filter(({ property }) => property !== 'gloss') : ofSets
    await sql.each(sets, (set, index) => {
      this.#mergeSet(index, source.hasIds && !isBare && !codes.has(set.code) ? [...said, setCode] : said)
      for (const member of set.members) this.#mergeMember(index, member)
    })
    await sql.each(forms, (_, index) => this.#mergeForm(index, ofForms))
    for (const thing of ['sets', 'forms'] as const) {
      const linked = new Set(this.input.links[thing].map((link) => link?.id))
      for (const id of base?.[thing] ?? []) if (!linked.has(id)) this.edits.set(`${thing} ${id}`, '')
    }
    for (const [form, homes] of this.homes) {
      for (const { set, member } of homes)
        if (!this.confirmed.has(member)) this.edits.set(`${form} in ${set}`, '')
    }
    return [ofSets, ofForms]
  }

  setSubject(id: number, set: DatasetSet): Subject {
    return { thing: 'sets', id, place: () => titleOf(this.input.project.setById.get(id) ?? set) }
  }

  #formSubject(index: number): Subject {
    const { fresh, links } = this.input
    const place = (): string => {
      const form = this.#source.forms[index]!
      const set = fresh.setsOf[index]![0]
      const home =
        set === undefined
          ? form.senses
            ? `The entry ${form.text}`
            : 'In no set'
          : this.setSubject(links.sets[set]?.id ?? 0, this.#source.sets[set]!).place()
      return `${home}, ${this.#source.languages[form.language]!.name}`
    }
    return { thing: 'forms', id: links.forms[index]?.id ?? -1 - index, place }
  }

  /**
   * `formerly` has the row's earlier versions, if the source may be as old as one of them. `formBefore` is the base's
   * version of the form that the row is about.
   */
  #mergeFields<Item extends Part>(
    fields: readonly Field<Item>[],
    subject: Subject,
    id: number,
    [before, after, now]: [Item, Item, Item | undefined],
    formerly: readonly Partial<Item>[] = [],
    formBefore?: DatasetForm,
  ): void {
    // Some formats write a line break as a space, or have words for an exception without a reason.
    const plain = (text: string): string =>
      text
        .replace(/\s+/g, ' ')
        .trim()
        .replace(/^no reason given$/, 'yes')
    const same = (one: string, other: string): boolean =>
      one === other || (this.isExport && plain(one) === plain(other))
    for (const field of fields) {
      const [was, value] = [field.read(before), field.read(after)]
      if (same(was, value)) continue
      if (!this.#silent.has(field)) this.edits.set(`${subject.thing} ${subject.id} ${field.label}`, value)
      const own = now && field.read(now)
      if (own === value) continue
      const isBlank = value === '' && field.whenEmpty === undefined
      if (this.#silent.has(field) || (isBlank && !this.#clears)) {
        this.retained.set(after, [...(this.retained.get(after) ?? []), field])
        if (!this.#silent.has(field) && own === was)
          this.ledger.note('blank', subject, field.shown?.(own) ?? own, '', field.label)
        continue
      }
      const write = (sql: Sql): void => field.write(sql, id, value)
      if (this.#lacksConcepts && formBefore && isRelocated(field.property, was, value, formBefore)) {
        if (own === was) this.steps.push(write)
        continue
      }
      const isStale =
        !isBlank &&
        formerly.some((old) => (field.property ?? 'extra') in old && same(field.read(old as Item), value))
      const kind =
        own === undefined || !same(own, was) || isStale ? 'conflict' : isBlank ? 'cleared' : 'changed'
      const shown = (text: string): string => field.shown?.(text) ?? (text || (field.whenEmpty ?? ''))
      this.ledger.note(kind, subject, own === undefined ? '(deleted)' : shown(own), shown(value), field.label)
      if (kind !== 'conflict') this.steps.push(write)
      else if (now && !isStale) this.waiting.push(write)
    }
  }

  #mergeSet(index: number, fields: readonly Field<DatasetSet>[]): void {
    const { links, project, fresh, former } = this.input
    const [set, link] = [this.#source.sets[index]!, links.sets[index]]
    const subject = this.setSubject(link?.id ?? -1 - index, set)
    if (this.isExport && !link?.before) this.edits.set(`new ${titleOf(set)}`, 'added')
    if (!link) return this.ledger.note('added', subject, '', setOfSize(fresh.keysIn(index).length))
    const now = project.setById.get(link.id)
    if (link.before)
      return this.#mergeFields(fields, subject, link.id, [link.before, set, now], former?.sets.get(link.id))
    // A set that the project has from elsewhere only has its blanks filled.
    const blanks = [...setFields, ...keptFields('sets', [set])].filter((field) => field.read(now!) === '')
    this.#mergeFields(blanks, subject, link.id, [now!, set, now])
  }

  #mergeForm(index: number, fields: readonly Field<DatasetForm>[]): void {
    const { links, project, asKept, former, fresh } = this.input
    const [form, link, subject] = [this.#source.forms[index]!, links.forms[index], this.#formSubject(index)]
    const [home] = fresh.setsOf[index]!
    if (this.isExport && !link?.before) {
      const place = `new in ${this.#source.sets[home ?? -1]?.code ?? form.gloss} ${fresh.languageOf(index)}`
      this.edits.set(place, `${this.edits.get(place) ?? ''}${form.text};`)
    }
    if (!link) return this.ledger.note('added', subject, '', form.text)
    const { id, before } = link
    if (!before) return
    const now = project.formById.get(id)
    // An export gives a form without a gloss that of its set, and numbers a form that has no ID.
    const isSupplied = (field: Field<DatasetForm>): boolean =>
      !field.read(before) && (field.property === 'code' || (field.property === 'gloss' && !hasOwnGloss()))
    const hasOwnGloss = (): boolean =>
      !former &&
      fresh.setsOf[index]!.every((set) => links.sets[set]?.before?.gloss !== form.gloss) &&
      (this.homes.get(id) ?? []).every(({ set }) => this.#glosses.get(set) !== form.gloss)
    const isLeftOut = ({ property }: Field<DatasetForm>): boolean =>
      this.coverage.isWide &&
      ((property === 'gloss' && !form.gloss) ||
        loanDetails.some((detail) => detail === property && !form[detail] && !detailFits(before[detail])) ||
        (property === 'note' && !form.note && !!before.note && !noteFits(before.note)))
    // A form with a concept and no other gloss is written as one that has only a gloss.
    const isPlain = ({ gloss, concept }: DatasetForm): boolean => !gloss || !concept || gloss === concept
    const isRespelled =
      before.gloss === form.gloss && conceptKey(conceptOf(before)) === conceptKey(conceptOf(form))
    const hasSameMeaning =
      isRespelled || (isPlain(before) && isPlain(form) && conceptOf(before) === conceptOf(form))
    const isSaid = (field: Field<DatasetForm>): boolean =>
      !(hasSameMeaning && (field.property === 'gloss' || field.property === 'concept')) &&
      !isSupplied(field) &&
      !isLeftOut(field)
    const said = this.isExport ? fields.filter(isSaid) : fields
    const formerly = former?.forms.get(id) ?? []
    this.#mergeFields(said, subject, id, [before, form, now], formerly, before)

    const isRetyped = before.text.normalize('NFC') !== form.text.normalize('NFC')
    if (!isRetyped && packed(before.segments) === packed(form.segments)) return
    // In a wide table, segments only accompany the forms of a cell. They stay behind when those are retyped or reordered.
    const cell = this.coverage.isWide && home !== undefined ? this.#cellOf(index, home) : undefined
    const isLeftBehind =
      cell !== undefined &&
      [before, ...cell.before].some(({ segments }) => packed(segments) === packed(form.segments))
    const isUnsaid =
      isLeftBehind ||
      (this.isExport && isNoForm(packed(before.segments))) ||
      (this.isExport && cell !== undefined && cell.before.length !== cell.size)
    if (
      !isRetyped &&
      (isUnsaid || this.coverage.lacksSegments(this.#source.languages[form.language]!.name))
    ) {
      return void this.retained.set(form, [
        ...(this.retained.get(form) ?? []),
        { label: 'segments', property: 'segments' },
      ])
    }
    this.edits.set(`forms ${id} text`, `${form.text}\t${packed(form.segments)}`)
    const isSpaced = before.segments.length > 1 && before.text.includes(packed(before.segments))
    const read = (text: string): Word =>
      asKept({ ...form, text, segments: typedReader([], isSpaced)(text) }).segments
    const after = isLeftBehind
      ? { ...form, segments: segmentsTypedOver(now ?? before, form.text, read) }
      : asKept(form)
    const same = (one: DatasetForm): boolean =>
      now?.text === one.text && packed(now.segments) === packed(one.segments)
    if (same(after) || same(form)) return
    const isStale = formerly.some(
      ({ text, segments = [] }) =>
        text === form.text && (isRetyped || packed(segments) === packed(form.segments)),
    )
    const asImported = [before, asKept({ ...before, language: form.language })]
    const isOwn = isStale || !(asImported.some(same) || (isLeftBehind && now?.text === before.text))
    const shown = (one: DatasetForm): string => (now?.text === form.text ? packed(one.segments) : one.text)
    this.ledger.note(isOwn ? 'conflict' : 'changed', subject, now ? shown(now) : '(deleted)', shown(after))
    const write = (sql: Sql): void => retypeForm(sql, id, after.text, after.segments)
    // It comes first, so that morphemes and alignments follow it only where the file does not give them.
    if (!isOwn) this.steps.unshift(write)
    else if (now && !isStale && !this.#showsPart(index)) this.waiting.push(write)
  }

  /** Whether a cell of a wide export stands for a part of a word, and so cannot replace the word. */
  #showsPart(index: number): boolean {
    const { project, links, source } = this.input
    return this.coverage.isWide && source.isExport && project.homesOf(links.forms[index]!.id).some(isPartial)
  }

  /** How many forms share a form's cell, and those that the base had there. */
  #cellOf(index: number, set: number): { size: number; before: DatasetForm[] } {
    const { base, links } = this.input
    const inCell = ({ forms }: Dataset, members: readonly DatasetMember[], language: number): DatasetForm[] =>
      members
        .filter(isStanding)
        .map(({ form }) => forms[form]!)
        .filter((form) => form.language === language)
    return {
      size: inCell(this.#source, this.#source.sets[set]!.members, this.#source.forms[index]!.language).length,
      before: inCell(
        base!.dataset,
        links.sets[set]?.before?.members ?? [],
        links.forms[index]!.before!.language,
      ),
    }
  }

  /** Those of a member's fields that a wordlist, with its one row for each form, has written as they were. */
  #fieldsInRow(
    member: DatasetMember,
    before: DatasetMember,
    homes: readonly { member: DatasetMember }[],
  ): Field<DatasetMember>[] {
    const isUniform = (field: Field<DatasetMember>): boolean =>
      homes.every((home) => field.read(home.member) === field.read(before))
    const isSpread = this.#isSpread(member, before)
    return memberFields.filter((field) =>
      field.property === 'morpheme' || field.property === 'alignment' ? !isSpread : isUniform(field),
    )
  }

  /** No export can point to a part that the form lacks, or tell its only morpheme from the whole. */
  #hasNoSlice(member: DatasetMember, before: DatasetMember): boolean {
    if (!this.isExport || !isPartial(before) || isPartial(member)) return false
    const { segments } = this.#source.forms[member.form]!
    return (
      spansOf(segments, before)!.length === 0 ||
      (before.morpheme !== undefined && morphemes(segments).length === 1)
    )
  }

  /** Spans that have only followed a correction of their form are no change of their own. */
  #hasFollowed(member: DatasetMember, before: DatasetMember): boolean {
    return !!before.spans && sameExtent(restated(this.#source.forms[member.form]!.segments, before), member)
  }

  /** Among partial cognates, a compound that is cognate as a whole is written with the set's number for each morpheme. */
  #isSpread(member: DatasetMember, before: DatasetMember): boolean {
    const slots = this.input.fresh.setsOf[member.form]!.length
    return (
      !isPartial(before) &&
      member.morpheme !== undefined &&
      slots === morphemes(this.#source.forms[member.form]!.segments).length
    )
  }

  #mergeMember(set: number, member: DatasetMember): void {
    const { links, project, fresh, former } = this.input
    const [setId, formId] = [links.sets[set]?.id, links.forms[member.form]?.id]
    if (setId === undefined && formId === undefined) return void this.joining.push({ set, member })
    const subject = this.#formSubject(member.form)
    const homes = this.homes.get(formId ?? -1) ?? []
    const here = homes.filter((home) => home.set === setId)
    const held = project.membershipsOf(setId ?? 0, formId ?? 0)
    const onlyHome = project.homesOf(formId ?? 0).find((_, __, all) => all.length === 1)
    const isRow = this.isExport && this.input.source.shape === 'long'
    // A word can be in one set with several of its morphemes.
    const open = here.filter((home) => !this.confirmed.has(home.member))
    const position = here.indexOf(open.find((home) => sameExtent(home.member, member)) ?? open[0]!)
    if (position >= 0) {
      const before = here[position]!.member
      // Marks follow a form that the linguist has moved.
      const now =
        held.find(({ id }) => 'id' in before && id === before.id) ??
        held[position] ??
        (homes.length === 1 ? onlyHome : undefined)
      this.confirmed.add(before)
      this.revised.set(member, before)
      const id = now?.id ?? 0
      const written = isRow ? this.#fieldsInRow(member, before, homes) : memberFields
      const fields = written.filter(({ property }) =>
        property === 'status'
          ? member.status !== undefined || this.input.hasStatus(formId!)
          : property !== 'morpheme' ||
            !(this.#hasNoSlice(member, before) || this.#hasFollowed(member, before)),
      )
      return this.#mergeFields(
        fields,
        subject,
        id,
        [before, member, now],
        former?.members.get(id),
        links.forms[member.form]?.before,
      )
    }
    if (isRow && here.some((home) => this.#isSpread(member, home.member))) return
    if (links.forms[member.form]?.before) this.edits.set(`forms ${formId} set`, this.#source.sets[set]!.code)
    if (held.length > here.length) return

    const destination = this.setSubject(setId ?? 0, this.#source.sets[set]!).place()
    const isGone =
      (setId !== undefined && !project.setById.has(setId)) ||
      (formId !== undefined && !project.formById.has(formId))
    const { text } = this.#source.forms[member.form]!
    if (isGone) return this.ledger.note('conflict', subject, '(deleted)', `${text} in ${destination}`)
    if (formId === undefined) return void this.joining.push({ set, member })

    const stays = fresh.setsOf[member.form]!.map((other) => links.sets[other]?.id)
    const left = homes.find((home) => !stays.includes(home.set) && !this.confirmed.has(home.member))
    const now = left && project.membershipsOf(left.set, formId)[0]
    if (left) this.confirmed.add(left.member)
    const isStale = former?.wasMember(setId ?? 0, formId)
    if ((left && !now) || isStale) {
      if (!isStale && onlyHome && setId !== undefined)
        this.waiting.push((sql) => moveMember(sql, onlyHome.id, setId))
      return this.ledger.note('conflict', subject, `${text} as you regrouped it`, destination)
    }
    const origin = left ? titleOf(project.setById.get(left.set)!) : 'no set'
    this.ledger.note('moved', subject, origin, destination, text)
    if (now) this.leave(now)
    this.joining.push({
      set,
      member: now ? { ...member, ...this.#marksThatFollow(left.member, member, now) } : member,
    })
  }

  /** The marks that follow a member into another set: the linguist's own, and those that the source does not clear. */
  #marksThatFollow(before: DatasetMember, after: DatasetMember, now: DatasetMember): Partial<DatasetMember> {
    const marks = memberFields.filter(({ property }) => property !== 'alignment' && property !== 'morpheme')
    const following = marks.filter(
      (field) =>
        field.read(now) !== field.read(before) ||
        this.#silent.has(field) ||
        (field.read(after) === '' && field.whenEmpty === undefined && !this.#clears),
    )
    return Object.fromEntries(following.map(({ property }) => [property, now[property!]]))
  }

  leave(membership: Membership): void {
    this.leaving.add(membership)
    this.steps.push((sql) => removeMember(sql, membership.id))
  }
}

function moveMember(sql: Sql, membership: number, set: number): void {
  sql.run('DELETE FROM alignments WHERE membership_id = ?', membership)
  sql.run('UPDATE memberships SET set_id = ?, preferred = 0 WHERE id = ?', set, membership)
}
