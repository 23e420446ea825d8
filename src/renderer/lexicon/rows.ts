import { shallowRef, type Ref } from 'vue'
import type { LexiconQuery, SetView } from '../../shared/lexicon/contract.ts'
import { ask } from '../app/api.ts'
import { useMessages } from '../app/messages.ts'
import { unlessSame } from './stable.ts'

/** Rows that are read beyond each edge of the view, so that scrolling finds them ready. */
const margin = 30
const mostPerRequest = 20_000

export interface Rows {
  /** The sets that match the query, in order. An edit does not take the kept set out from under the cursor. */
  ids: Ref<number[]>
  /** The sets in and around the view, by id. */
  sets: Ref<ReadonlyMap<number, SetView>>
  /** Whether the first answer has come. */
  ready: Ref<boolean>
  /** Asks for the ids and the rows again, and shows both at once. Resolves when they are up to date. */
  refresh(): Promise<void>
  /** Whether newer rows are on their way. */
  isReading(): boolean
  /** Tells which rows are in view. */
  watchRows(first: number, last: number): Promise<void>
}

/**
 * The rows of the grid, read as they come into view. One request is under way at a time, so fast typing or scrolling
 * never builds a queue. `kept` names a set that is read even when it is out of view, and `answered` is called
 * whenever the query has been answered.
 */
export function useRows(
  query: () => LexiconQuery,
  kept: () => number | undefined,
  answered: () => void,
): Rows {
  const messages = useMessages()
  const ids = shallowRef<number[]>([])
  const sets = shallowRef<ReadonlyMap<number, SetView>>(new Map())
  const ready = shallowRef(false)
  let view = { first: 0, last: 40 }
  let digest = ''
  let matching: number[] = []
  let answeredQuery = ''
  let outdated = false
  let moved = false
  let scrolled = false
  let reading: Promise<void> | null = null

  function around(reach: number): number[] {
    const near = ids.value.slice(Math.max(0, view.first - reach), view.last + reach + 1)
    const extra = kept()
    return extra === undefined || near.includes(extra) ? near : [...near, extra]
  }

  /** A set that has not changed keeps its object, so that its row is not drawn again. */
  async function readAnew(): Promise<void> {
    const { first, last } = view
    const [asked, wanted] = [JSON.stringify(query()), kept()]
    const page = await ask('lexicon.page', {
      query: query(),
      digest,
      first,
      count: last - first + 1,
      kept: wanted,
    })
    sets.value = new Map(page.sets.map((set) => [set.id, unlessSame(set, sets.value.get(set.id))]))
    if (page.ids) matching = Array.from(page.ids)
    digest = page.digest
    const held = asked === answeredQuery ? kept() : undefined
    answeredQuery = asked
    const isLeaving = held !== undefined && !matching.includes(held)
    // If the cursor has come to this set meanwhile, the next answer tells whether it still exists.
    outdated ||= isLeaving && held !== wanted
    ids.value = isLeaving && (held !== wanted || sets.value.has(held)) ? withHeld(held) : matching
    ready.value = moved = true
    answered()
  }

  function withHeld(held: number): number[] {
    const present = new Set(matching)
    const place = ids.value.slice(0, ids.value.indexOf(held)).filter((id) => present.has(id)).length
    return matching.toSpliced(place, 0, held)
  }

  async function readNearby(): Promise<void> {
    if (around(0).every((id) => sets.value.has(id)) && !scrolled) return
    scrolled = false
    if (around(margin / 3).every((id) => sets.value.has(id))) return
    const wanted = around(margin)
    const fetched = await readSets(wanted.filter((id) => !sets.value.has(id)))
    const known = wanted.flatMap((id) => sets.value.get(id) ?? [])
    sets.value = new Map([...known, ...fetched].map((set) => [set.id, set]))
  }

  function read(): Promise<void> {
    const anew = outdated
    outdated = moved = false
    return anew ? readAnew() : readNearby()
  }

  async function readAll(): Promise<void> {
    while (outdated || moved) await messages.attempt(read)
    reading = null
  }

  function refresh(): Promise<void> {
    outdated = true
    return (reading ??= readAll())
  }

  function watchRows(first: number, last: number): Promise<void> {
    scrolled ||= first !== view.first
    view = { first, last }
    moved = true
    return (reading ??= readAll())
  }

  return { ids, sets, ready, isReading: () => reading !== null, refresh, watchRows }
}

/** Reads any number of sets. */
export async function readSets(ids: number[]): Promise<SetView[]> {
  const pages: SetView[][] = []
  for (let start = 0; start < ids.length; start += mostPerRequest) {
    pages.push(await ask('lexicon.sets', ids.slice(start, start + mostPerRequest)))
  }
  return pages.flat()
}
