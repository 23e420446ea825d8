import { bracketsPair } from '../../../core/lexicon/cell.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { segmentsTypedOver } from '../../../core/lexicon/corrections.ts'
import type { Dataset, DatasetForm, DatasetMember, DatasetSet } from '../../../core/lexicon/dataset.ts'
import { typedReader } from '../../../core/profiles/profile.ts'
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
import type { Membership, Snapshot } from './snapshot.ts'

export interface MergeInput {
  fresh: Outline
  source: Provenance
  mode: ImportMode
  /** What the source revises: an earlier import, or the project itself. */
  base: (Placed & Partial<Provenance>) | undefined
  /** Given if the source is an export, whose values may be older than the project's. */
  former: Former | undefined
  /** The other imports. What they brought is never removed. */
  others: readonly Baseline[]
  project: Snapshot
  present: Outline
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

  constructor(input: MergeInput) {
    this.input = input
    this.#source = input.fresh.dataset
    this.isExport = input.base === input.project
    this.coverage = new Coverage(input.source, input.base?.columns)
    this.#clears = 'clear' in input.mode && input.mode.clear === true
  }

  /** Plans all but the removals, and answers with the fields that it compared. */
  async plan(sql: Sql): Promise<[ofSets: Field<DatasetSet>[], ofForms: Field<DatasetForm>[]]> {
    const { base, project, source } = this.input
    const { sets, forms } = this.#source
    await sql.each(base?.dataset.sets ?? [], ({ members }, index) => {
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
    await sql.each(sets, (set, index) => {
      this.#mergeSet(index, source.hasIds && !codes.has(set.code) ? [...ofSets, setCode] : ofSets)
      for (const member of set.members) this.#mergeMember(index, member)
    })
    await sql.each(forms, (_, index) => this.#mergeForm(index, ofForms))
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
          ? 'In no set'
          : this.setSubject(links.sets[set]?.id ?? 0, this.#source.sets[set]!).place()
      return `${home}, ${this.#source.languages[form.language]!.name}`
    }
    return { thing: 'forms', id: links.forms[index]?.id ?? -1 - index, place }
  }

  /** `formerly` has the row's earlier versions, if the source may be as old as one of them. */
  #mergeFields<Item extends Part>(
    fields: readonly Field<Item>[],
    subject: Subject,
    id: number,
    [before, after, now]: [Item, Item, Item | undefined],
    formerly: readonly Partial<Item>[] = [],
  ): void {
    // Some formats write a line break as a space.
    const same = (one: string | undefined, other: string): boolean =>
      one === other || (this.isExport && one?.replace(/\s+/g, ' ').trim() === other)
    for (const field of fields) {
      const [was, value] = [field.read(before), field.read(after)]
      if (same(was, value)) continue
      const own = now && field.read(now)
      if (own === value) continue
      const isBlank = value === '' && field.whenEmpty === undefined
      if (this.#silent.has(field) || (isBlank && !this.#clears)) {
        this.retained.set(after, [...(this.retained.get(after) ?? []), field])
        if (!this.#silent.has(field) && own === was) this.ledger.note('blank', subject, own, '', field.label)
        continue
      }
      const isStale =
        !isBlank &&
        formerly.some((old) => (field.property ?? 'extra') in old && same(field.read(old as Item), value))
      const kind = own !== was || isStale ? 'conflict' : isBlank ? 'cleared' : 'changed'
      const shown = (text: string): string => text || (field.whenEmpty ?? '')
      this.ledger.note(kind, subject, shown(own ?? '(deleted)'), shown(value), field.label)
      if (kind !== 'conflict') this.steps.push((sql) => field.write(sql, id, value))
    }
  }

  #mergeSet(index: number, fields: readonly Field<DatasetSet>[]): void {
    const { links, project, fresh, former } = this.input
    const [set, link] = [this.#source.sets[index]!, links.sets[index]]
    const subject = this.setSubject(link?.id ?? -1 - index, set)
    if (!link) return this.ledger.note('added', subject, '', setOfSize(fresh.keysIn(index).length))
    const now = project.setById.get(link.id)
    if (link.before)
      return this.#mergeFields(fields, subject, link.id, [link.before, set, now], former?.sets.get(link.id))
    // A set that the project has from elsewhere only has its blanks filled.
    const blanks = [...setFields, ...keptFields('sets', [set])].filter((field) => field.read(now!) === '')
    this.#mergeFields(blanks, subject, link.id, [now!, set, now])
  }

  #mergeForm(index: number, fields: readonly Field<DatasetForm>[]): void {
    const { links, project, asKept, former } = this.input
    const [form, link, subject] = [this.#source.forms[index]!, links.forms[index], this.#formSubject(index)]
    if (!link) return this.ledger.note('added', subject, '', form.text)
    const { id, before } = link
    if (!before) return
    const now = project.formById.get(id)
    // An export gives a form without a gloss that of its set, and numbers a form that has no ID.
    const isSupplied = (field: Field<DatasetForm>): boolean =>
      ['ID', 'gloss'].includes(field.label) && !field.read(before)
    const isLeftOut = ({ property }: Field<DatasetForm>): boolean =>
      property === 'note' && this.coverage.isWide && !form.note && !!before.note && !bracketsPair(before.note)
    const said = this.isExport ? fields.filter((field) => !isSupplied(field) && !isLeftOut(field)) : fields
    const formerly = former?.forms.get(id) ?? []
    this.#mergeFields(said, subject, id, [before, form, now], formerly)

    const isRetyped = before.text.normalize('NFC') !== form.text.normalize('NFC')
    if (!isRetyped && packed(before.segments) === packed(form.segments)) return
    if (!isRetyped && this.coverage.lacksSegments(this.#source.languages[form.language]!.name)) {
      return void this.retained.set(form, [
        ...(this.retained.get(form) ?? []),
        { label: 'segments', property: 'segments' },
      ])
    }
    // In a wide table, segments only accompany a form. They are not those of a form that was typed over it.
    const isLeftBehind =
      this.coverage.isWide && isRetyped && packed(before.segments) === packed(form.segments)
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
    // It comes first, so that morphemes and alignments follow it only where the file does not give them.
    if (!isOwn) this.steps.unshift((sql) => retypeForm(sql, id, after.text, after.segments))
  }

  #mergeMember(set: number, member: DatasetMember): void {
    const { links, project, fresh, former } = this.input
    const [setId, formId] = [links.sets[set]?.id, links.forms[member.form]?.id]
    if (setId === undefined && formId === undefined) return void this.joining.push({ set, member })
    const subject = this.#formSubject(member.form)
    const homes = this.homes.get(formId ?? -1) ?? []
    const here = homes.filter((home) => home.set === setId)
    const held = project.membershipsOf(setId ?? 0, formId ?? 0)
    const position = here.findIndex((home) => !this.confirmed.has(home.member))
    if (position >= 0) {
      const [before, now] = [here[position]!.member, held[position]]
      this.confirmed.add(before)
      this.revised.set(member, before)
      const id = now?.id ?? 0
      return this.#mergeFields(memberFields, subject, id, [before, member, now], former?.members.get(id))
    }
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
    if ((left && !now) || former?.wasMember(setId ?? 0, formId))
      return this.ledger.note('conflict', subject, `${text} as you regrouped it`, destination)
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
