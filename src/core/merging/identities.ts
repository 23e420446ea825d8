import { type Copy, type Identities, olderStepMark } from './log.ts'
import { type SetContent, similarSets } from './similar-sets.ts'
import { type IdMap, renumbered, type Row, rowOfKey, tableRules } from './tables.ts'

interface Context {
  /** The id that the row had when it was made. */
  serial: number
  /** A form's text, its first set, and whether one step has made both since the copies parted. */
  text: string
  home: number | undefined
  cameWithHome: boolean
  /** Whether a set has forms from before the copies parted, as one does that was split off. */
  isRegrouped: boolean
}

/** What makes two rows the same, though two people made them. A row with NaN among these is like no other. */
type Likeness = (row: Row, context: Context) => unknown[]

const byName: Likeness = ({ name }) => [String(name).toLowerCase()]
const bySerial: Likeness = (_, { serial }) => [serial]

/** For each table, in an order in which a row can name those before it. `older` are for copies with no step in common. */
const likenesses: Record<string, { usual: Likeness[]; older?: Likeness[] }> = {
  transcriptions: { usual: [byName], older: [(_, { serial }) => [serial === 1 || NaN]] },
  languages: { usual: [byName], older: [bySerial] },
  splits: { usual: [byName] },
  sets: {
    usual: [({ code, gloss }, { isRegrouped }) => [code, gloss || NaN, !isRegrouped || NaN]],
    older: [({ code }, { serial }) => [serial, code], ({ gloss }, { serial }) => [serial, gloss || NaN]],
  },
  forms: {
    usual: [
      ({ language_id, gloss }, { text, home }) => [language_id, text, home ?? gloss],
      // Both have imported one set, and one of them has corrected this word since.
      ({ language_id }, { home, cameWithHome }) => [language_id, cameWithHome ? home : NaN],
    ],
    older: [
      ({ language_id }, { serial, text }) => [serial, language_id, text],
      ({ language_id }, { serial, home }) => [serial, language_id, home ?? NaN],
    ],
  },
  memberships: {
    usual: [({ set_id, form_id }) => [set_id, form_id]],
    older: [({ form_id }, { serial }) => [serial, form_id]],
  },
  patterns: {
    usual: [({ target_id, transcription_id, signatures }) => [target_id, transcription_id, signatures]],
  },
  hypotheses: { usual: [({ target_id, transcription_id, name }) => [target_id, transcription_id, name]] },
}

export const identifiedTables = Object.keys(likenesses)

interface Identity {
  step: string
  serial: number
  id: number
}

interface Described {
  id: number
  row(): Row
  context(): Context
  content(): SetContent
}

/** A copy, with the steps that the other has not seen. */
export interface Branch {
  copy: Copy
  own: ReadonlySet<string>
}

function identitiesIn({ identities }: Copy, table: string): Map<string, Identity> {
  const found = new Map<string, Identity>()
  for (const range of identities) {
    for (let at = 0; range.table === table && at < range.count; at++)
      found.set(`${range.step}.${range.serial + at}`, {
        step: range.step,
        serial: range.serial + at,
        id: range.id + at,
      })
  }
  return found
}

/** Which of their rows is which of mine. A row that I have never had gets an id that is free here. */
export class RowMatching {
  /** What I must add to my identities. */
  readonly gained: Identities[] = []
  /** How many of their forms are mine too. */
  sharedForms = 0
  readonly #ids = new Map<string, Map<number, number>>()
  readonly #names = new Map<string, Map<number, string>>()
  readonly #highest: Readonly<Record<string, number>>

  /** `highest` is the last id that each of my tables has given out. */
  constructor(mine: Branch, theirs: Branch, highest: Readonly<Record<string, number>>) {
    this.#highest = highest
    for (const table of identifiedTables) this.#match(table, mine, theirs)
  }

  /** Zero for what no copy knows any more. */
  readonly idOf: IdMap = (table, id) => this.#ids.get(table)?.get(id) ?? 0

  /** Their id for each of mine that they know. */
  theirOrder(table: string): Map<number, number> {
    return new Map([...this.#ids.get(table)!].map(([theirs, mine]) => [mine, theirs]))
  }

  /** A key as every copy would spell it. */
  nameOf(table: string, key: string): string {
    const rule = tableRules[table]!
    const names = Object.entries(rowOfKey(table, key)).map(([column, value]) => {
      const other = rule.key ? (rule.references?.[column] ?? rule.mentions?.[column]) : table
      return other ? this.#names.get(other)!.get(Number(value)) : value
    })
    return `${table} ${names.join(' ')}`
  }

  #match(table: string, mine: Branch, theirs: Branch): void {
    const [own, other] = [identitiesIn(mine.copy, table), identitiesIn(theirs.copy, table)]
    const [ids, taken] = [new Map<number, number>(), new Set<number>()]
    this.#ids.set(table, ids)
    function pair(myId: number, theirId: number): void {
      if (ids.has(theirId) || taken.has(myId)) return
      ids.set(theirId, myId)
      taken.add(myId)
    }
    // What I know only from a merge that I have undone may have been made here since.
    const [known, seen] = [mine, theirs].map(({ copy }) => new Set(copy.steps.map(({ uid }) => uid)))
    const shared = [...other.keys()].filter((uid) => own.has(uid)).sort()
    const isSure = (uid: string): boolean => known!.has(own.get(uid)!.step) === seen!.has(own.get(uid)!.step)
    for (const uid of shared.filter(isSure)) pair(own.get(uid)!.id, other.get(uid)!.id)

    // Two histories may remember different beginnings. Up to a step that both have, ids are the same.
    const isBeforeParting = ({ step }: Identity, branch: Branch): boolean =>
      step.startsWith(olderStepMark) && !branch.own.has(step)
    const bySerial = new Map(
      [...own.values()].flatMap((each) =>
        !taken.has(each.id) && isBeforeParting(each, mine) ? [[each.serial, each.id]] : [],
      ),
    )
    for (const each of other.values())
      if (bySerial.has(each.serial) && isBeforeParting(each, theirs))
        pair(bySerial.get(each.serial)!, each.id)

    const { usual, older = [] } = likenesses[table]!
    const areStrangers = mine.own.size === mine.copy.steps.length
    const myRows = describe(table, mine, own, (_, id) => id)
    const theirRows = describe(table, theirs, other, this.idOf)
    // Sets go by their words first, since the next free ID depends on what else a copy has added.
    if (table === 'sets' && !areStrangers) {
      const similar = similarSets(
        myRows.flatMap(({ id, content }) => (taken.has(id) ? [] : content())),
        theirRows.flatMap(({ id, content }) => (ids.has(id) ? [] : content())),
      )
      for (const [myId, theirId] of similar) pair(myId, theirId)
    }
    for (const likeness of areStrangers ? [...usual, ...older] : usual) {
      const keyOf = ({ row, context }: Described): string | null => {
        const parts = likeness(row(), context())
        return parts.includes(NaN) ? null : JSON.stringify(parts)
      }
      const waiting = Map.groupBy(
        myRows.filter(({ id }) => !taken.has(id)),
        keyOf,
      )
      waiting.delete(null)
      for (const each of waiting.size > 0 ? theirRows : []) {
        const twin = ids.has(each.id) ? undefined : waiting.get(keyOf(each))?.shift()
        if (twin) pair(twin.id, each.id)
      }
    }
    for (const uid of shared) pair(own.get(uid)!.id, other.get(uid)!.id)
    if (table === 'forms') this.sharedForms = theirRows.filter(({ id }) => ids.has(id)).length

    let next = this.#highest[table] ?? 0
    const theirIds = [...other.values()].map(({ id }) => id).sort((one, other) => one - other)
    for (const id of theirIds) if (!ids.has(id)) ids.set(id, ++next)
    for (const [uid, { step, serial, id: theirId }] of other) {
      const [id, last] = [ids.get(theirId)!, this.gained.at(-1)]
      if (own.get(uid)?.id === id) continue
      own.set(uid, { step, serial, id })
      if (
        last?.table === table &&
        last.step === step &&
        last.serial + last.count === serial &&
        last.id + last.count === id
      )
        last.count++
      else this.gained.push({ table, step, serial, id, count: 1 })
    }
    const names = new Map<number, string>()
    for (const [uid, { id }] of own) if (!(names.get(id)! < uid)) names.set(id, uid)
    this.#names.set(table, names)
  }
}

function lazy<Value>(make: () => Value): () => Value {
  let value: Value | undefined
  return () => (value ??= make())
}

/** A copy's rows, with what their likeness goes by. That is worked out only for the few that need it. */
function describe(
  table: string,
  { copy, own }: Branch,
  identities: Map<string, Identity>,
  idOf: IdMap,
): Described[] {
  const by = (table: string, column: string): (() => Map<unknown, Row[]>) =>
    lazy(() => Map.groupBy(copy.tables[table]!, (row) => row[column]))
  const [forms, transcripts] = [by('forms', 'id'), by('transcripts', 'form_id')]
  const [homes, members] = [by('memberships', 'form_id'), by('memberships', 'set_id')]
  const serials = lazy(() => new Map([...identities.values()].map(({ id, serial }) => [id, serial])))
  const makers = lazy(() => {
    const rows = copy.identities.flatMap(({ table, step, id, count }) =>
      Array.from({ length: count }, (_, at) => ({ row: table + (id + at), step })),
    )
    return Map.groupBy(rows, ({ row }) => row)
  })
  const madeBy = (table: string, id: unknown): string[] =>
    (makers().get(table + id) ?? []).map(({ step }) => step)
  const common = new Set(copy.steps.map(({ uid }) => uid)).difference(own)
  const isCommon = (step: string): boolean => common.has(step)
  const textOf = (form: unknown): string => String(transcripts().get(form)?.[0]?.text).normalize()
  const formsIn = (set: unknown): unknown[] => (members().get(set) ?? []).map(({ form_id }) => form_id)
  return copy.tables[table]!.map((row) => ({
    id: Number(row.id),
    row: () => renumbered(table, row, idOf),
    context() {
      const home = table === 'forms' ? homes().get(row.id)?.[0]?.set_id : undefined
      return {
        serial: serials().get(Number(row.id)) ?? NaN,
        text: table === 'forms' ? textOf(row.id) : '',
        home: home === undefined ? home : idOf('sets', Number(home)),
        cameWithHome:
          home !== undefined &&
          common.size > 0 &&
          madeBy('forms', row.id).some((step) => own.has(step) && madeBy('sets', home).includes(step)),
        isRegrouped: table === 'sets' && formsIn(row.id).some((form) => madeBy('forms', form).some(isCommon)),
      }
    },
    content: () => ({
      id: Number(row.id),
      code: row.code,
      gloss: row.gloss,
      words: new Set(
        formsIn(row.id).map(
          (form) => `${idOf('languages', Number(forms().get(form)![0]!.language_id))} ${textOf(form)}`,
        ),
      ),
    }),
  }))
}
