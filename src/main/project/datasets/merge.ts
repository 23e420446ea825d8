import type { Dataset, DatasetForm, DatasetMember, DatasetSet } from '../../../core/dataset.ts'
import type { ImportMode } from '../../../shared/merging.ts'
import { removeMember, retypeForm } from '../edits/forms.ts'
import { packed, type Sql } from '../sql.ts'
import type { Baseline, Placed } from './baselines.ts'
import { type Field, formFields, keptFields, memberFields, setCode, setFields } from './fields.ts'
import { Ledger, type Subject, titleOf } from './ledger.ts'
import type { Links } from './links.ts'
import type { Outline } from './matching.ts'
import { planRemovals } from './removals.ts'
import type { Membership, Snapshot } from './snapshot.ts'

export interface MergeInput {
  fresh: Outline
  hasIds: boolean
  mode: ImportMode
  /** What the source revises: an earlier import, or the project itself. */
  base: Placed | undefined
  /** The other imports. What they brought is never removed. */
  others: readonly Baseline[]
  project: Snapshot
  present: Outline
  links: Links
  /** A form of the source as the project would hold it, given its language's profile. */
  asKept(form: DatasetForm): DatasetForm
}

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

  constructor(input: MergeInput) {
    this.input = input
    this.#source = input.fresh.dataset
    this.isExport = input.base === input.project
  }

  async plan(sql: Sql): Promise<void> {
    const { base, project, hasIds } = this.input
    const { sets, forms } = this.#source
    await sql.each(base?.dataset.sets ?? [], ({ members }, index) => {
      for (const member of members) {
        const id = base!.forms[member.form]!
        this.homes.set(id, [...(this.homes.get(id) ?? []), { set: base!.sets[index]!, member }])
      }
    })
    // A column that the source lacks altogether says nothing.
    const given = <Item>(fields: readonly Field<Item>[], items: readonly Item[]): Field<Item>[] =>
      base ? fields.filter((field) => items.some((item) => field.read(item) !== '')) : []
    const codes = new Set(project.dataset.sets.map(({ code }) => code))
    const ofSets = [...setFields, ...keptFields('sets', sets)]
    const ofForms = [...formFields, ...keptFields('forms', forms)]
    const ofMembers = memberFields.filter(
      (field) => field.label === 'status' || sets.some(({ members }) => members.some(field.read)),
    )
    const [setsSay, formsSay] = [given(ofSets, sets), given(ofForms, forms)]
    await sql.each(sets, (set, index) => {
      this.#mergeSet(index, hasIds && !codes.has(set.code) ? [...setsSay, setCode] : setsSay)
      for (const member of set.members) this.#mergeMember(index, member, ofMembers)
    })
    const superseded = new Set(
      this.isExport
        ? this.input.others.flatMap((other) =>
            other.forms.map((id, index) => `${id} ${other.dataset.forms[index]!.text}`),
          )
        : [],
    )
    await sql.each(forms, (_, index) => this.#mergeForm(index, formsSay, superseded))
    if (base) await planRemovals(this, sql, base, ofSets, ofForms)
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

  #mergeFields<Item>(
    fields: readonly Field<Item>[],
    subject: Subject,
    id: number,
    before: Item,
    after: Item,
    now?: Item,
  ): void {
    for (const field of fields) {
      const [was, value] = [field.read(before), field.read(after)]
      // A blank in an export may be older than the note or the decision that the project has there.
      if (was === value || (this.isExport && value === '')) continue
      const own = now && field.read(now)
      if (own === value) continue
      this.ledger.note(own === was ? 'changed' : 'conflict', subject, own ?? '(deleted)', value, field.label)
      if (own === was) this.steps.push((sql) => field.write(sql, id, value))
    }
  }

  #mergeSet(index: number, fields: readonly Field<DatasetSet>[]): void {
    const { links, project, fresh } = this.input
    const [set, link] = [this.#source.sets[index]!, links.sets[index]]
    const subject = this.setSubject(link?.id ?? -1 - index, set)
    if (!link) return this.ledger.note('added', subject, '', `${fresh.keysIn(index).length}-form set`)
    const now = project.setById.get(link.id)
    if (link.before) return this.#mergeFields(fields, subject, link.id, link.before, set, now)
    // A set that the project has from elsewhere only has its blanks filled.
    const blanks = [...setFields, ...keptFields('sets', [set])].filter((field) => field.read(now!) === '')
    this.#mergeFields(blanks, subject, link.id, now!, set, now)
  }

  #mergeForm(index: number, fields: readonly Field<DatasetForm>[], superseded: ReadonlySet<string>): void {
    const { links, project, asKept } = this.input
    const [form, link, subject] = [this.#source.forms[index]!, links.forms[index], this.#formSubject(index)]
    if (!link) return this.ledger.note('added', subject, '', form.text)
    const { id, before } = link
    if (!before) return
    const now = project.formById.get(id)
    // An export gives a form without a gloss that of its set, and numbers a form that has no ID.
    const said = this.isExport
      ? fields.filter((field) => !['ID', 'gloss'].includes(field.label) || field.read(before))
      : fields
    this.#mergeFields(said, subject, id, before, form, now)

    const isRetyped = before.text.normalize('NFC') !== form.text.normalize('NFC')
    if (!isRetyped && packed(before.segments) === packed(form.segments)) return
    const after = asKept(form)
    const same = (one: DatasetForm): boolean =>
      now?.text === one.text && packed(now.segments) === packed(one.segments)
    if (same(after) || same(form)) return
    const isStale = isRetyped && superseded.has(`${id} ${form.text}`)
    const isOwn = isStale || !(same(before) || same(asKept({ ...before, language: form.language })))
    const shown = (one: DatasetForm): string => (now?.text === form.text ? packed(one.segments) : one.text)
    this.ledger.note(isOwn ? 'conflict' : 'changed', subject, now ? shown(now) : '(deleted)', shown(after))
    if (!isOwn) this.steps.push((sql) => retypeForm(sql, id, after.text, after.segments))
  }

  #mergeMember(set: number, member: DatasetMember, fields: readonly Field<DatasetMember>[]): void {
    const { links, project, fresh } = this.input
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
      return this.#mergeFields(fields, subject, now?.id ?? 0, before, member, now)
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
    if (left && !now) return this.ledger.note('conflict', subject, `${text} as you regrouped it`, destination)
    const origin = left ? titleOf(project.setById.get(left.set)!) : 'no set'
    this.ledger.note('moved', subject, origin, destination, text)
    if (now) this.leave(now)
    this.joining.push({ set, member: now ? { ...member, ...ownMarks(left.member, now) } : member })
  }

  leave(membership: Membership): void {
    this.leaving.add(membership)
    this.steps.push((sql) => removeMember(sql, membership.id))
  }
}

/** The marks that the linguist gave a member, which follow it into another set. */
function ownMarks(before: DatasetMember, now: DatasetMember): Partial<DatasetMember> {
  return {
    ...(Boolean(now.doubtful) !== Boolean(before.doubtful) && { doubtful: Boolean(now.doubtful) }),
    ...(now.exception !== before.exception && { exception: now.exception }),
    ...(now.status !== (before.status ?? 'accepted') && { status: now.status }),
  }
}
