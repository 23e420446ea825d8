import { type Copy, type Identities, olderStepMark } from './log.ts'
import { type IdMap, renumbered, type Row, rowOfKey, tableRules } from './tables.ts'

/** What makes two rows the same, though two people made them. `serial` is the id that a row had when it was made. */
type Likeness = (
  row: Row,
  context: { text: string; home: Row[string] | undefined; serial: number },
) => unknown[]

const byName: Likeness = ({ name }) => [String(name).toLowerCase()]
const bySerial: Likeness = (_, { serial }) => [serial]

/** For each table, in an order in which a row can name those before it. `older` are for copies with no step in common. */
const likenesses: Record<string, { usual: Likeness[]; older?: Likeness[] }> = {
  transcriptions: { usual: [byName], older: [(_, { serial }) => [serial === 1 || NaN]] },
  languages: { usual: [byName], older: [bySerial] },
  splits: { usual: [byName] },
  sets: {
    usual: [({ code, gloss }) => [code, gloss || NaN]],
    older: [({ code }, { serial }) => [serial, code], ({ gloss }, { serial }) => [serial, gloss || NaN]],
  },
  forms: {
    usual: [({ language_id, gloss }, { text, home }) => [language_id, text, home ?? gloss]],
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
  context(): Parameters<Likeness>[1]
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
    const myRows = this.#describe(table, mine.copy, own, (_, id) => id)
    const theirRows = this.#describe(table, theirs.copy, other, this.idOf)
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

  /** A copy's rows, with what their likeness goes by. That is worked out only for the few that need it. */
  #describe(table: string, { tables }: Copy, identities: Map<string, Identity>, idOf: IdMap): Described[] {
    const firstBy = (rows: Row[] = []): (() => Map<unknown, Row>) => {
      let found: Map<unknown, Row> | undefined
      return () =>
        (found ??= new Map(table === 'forms' ? rows.toReversed().map((row) => [row.form_id, row]) : []))
    }
    const [transcripts, homes] = [firstBy(tables.transcripts), firstBy(tables.memberships)]
    let serials: Map<number, number> | undefined
    return tables[table]!.map((row) => ({
      id: Number(row.id),
      row: () => renumbered(table, row, idOf),
      context() {
        serials ??= new Map([...identities.values()].map(({ id, serial }) => [id, serial]))
        const home = homes().get(row.id)?.set_id
        return {
          text: String(transcripts().get(row.id)?.text).normalize(),
          home: home === undefined ? home : idOf('sets', Number(home)),
          serial: serials.get(Number(row.id)) ?? NaN,
        }
      },
    }))
  }
}
