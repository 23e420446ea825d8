/**
 * The inputs of `T5`. Tokens lie end to end, so the large products see no padding. Attention alone spreads them
 * over a grid with a row for each prompt.
 */
import { hidden } from '../../graph/attention.ts'
import { vector, type Feeds } from '../../graph/session.ts'
import { marks, type Config } from './pretrained.ts'

/** A token that the decoder is given. The words written for one prompt form a tree, and each sees only its branch. */
export interface Place {
  token: number
  /** The prompt that it answers. */
  row: number
  /** The indices of the places before it in its word. */
  before: readonly number[]
}

/** A prompt, and words that answer it, without their end marks. */
export interface Example {
  source: readonly number[]
  targets: readonly (readonly number[])[]
}

export function sizeOf({ source, targets }: Example): number {
  return targets.reduce((size, target) => size + target.length + 1, source.length)
}

export function placesOf(examples: readonly Example[]): Place[] {
  const places: Place[] = []
  examples.forEach(({ targets }, row) => {
    for (const target of targets) {
      const first = places.length
      for (const token of [marks.start, ...target])
        places.push({ token, row, before: indices(first, places.length) })
    }
  })
  return places
}

export function sourceFeeds(sources: readonly (readonly number[])[], config: Config): Feeds {
  let end = 0
  const rows = sources.map(({ length }) => indices(end, (end += length)))
  const width = widthOf(rows)
  const byOffset = Int32Array.from({ length: 2 * width }, (_, at) => bucketOf(at - width, true, config))
  const buckets = new Int32Array(rows.length * width * width).fill(config.relative_attention_num_buckets)
  const mask = new Float32Array(rows.length * width).fill(hidden)
  rows.forEach(({ length }, row) => {
    mask.fill(0, row * width, row * width + length)
    for (let query = 0; query < length; query++)
      buckets.set(byOffset.subarray(width - query, width - query + length), (row * width + query) * width)
  })
  return {
    ...gridFeeds('source', rows, config.num_heads),
    'source.tokens': vector(Int32Array.from(sources.flat())),
    'source.buckets': { data: buckets, shape: [rows.length, width, width] },
    'source.mask': { data: mask, shape: [rows.length, 1, width] },
  }
}

/** For the places from `first` on. Those before it are the decoder's past. */
export function targetFeeds(
  places: readonly Place[],
  first: number,
  rowCount: number,
  config: Config,
): Feeds {
  const keys = Array.from({ length: rowCount }, (): number[] => [])
  const columns = places.map(({ row }, index) => (keys[row] as number[]).push(index) - 1)
  const queries = keys.map((row) => row.filter((index) => index >= first))
  const [height, width] = [widthOf(queries), widthOf(keys)]
  const buckets = new Int32Array(rowCount * height * width).fill(config.relative_attention_num_buckets)
  queries.forEach((members, row) =>
    members.forEach((index, query) => {
      const { before } = places[index] as Place
      for (const [position, seen] of [...before, index].entries()) {
        const cell = (row * height + query) * width + (columns[seen] as number)
        buckets[cell] = bucketOf(position - before.length, false, config)
      }
    }),
  )
  const fresh = queries.map((row) => row.map((index) => index - first))
  return {
    ...gridFeeds('target', fresh, config.num_heads),
    ...gridFeeds('written', keys, config.num_heads),
    'target.tokens': vector(Int32Array.from(places.slice(first), ({ token }) => token)),
    'target.buckets': { data: buckets, shape: [rowCount, height, width] },
  }
}

/**
 * The class of a key's offset from its query (Raffel et al. 2020, section 2.1): one for each short distance, then
 * ranges that grow logarithmically. The encoder gives half of the classes to each direction.
 */
export function bucketOf(offset: number, bothWays: boolean, config: Config): number {
  const count = config.relative_attention_num_buckets / (bothWays ? 2 : 1)
  const [distance, exact] = [Math.abs(offset), count / 2]
  const far = Math.log2(distance / exact) / Math.log2(config.relative_attention_max_distance / exact)
  const bucket = distance < exact ? distance : Math.min(count - 1, exact + Math.floor(far * (count - exact)))
  return bucket + (offset > 0 ? count : 0)
}

/** Which head of which token each cell of heads × rows × places holds, the reverse, and which cells are in use. */
function gridFeeds(name: string, rows: readonly (readonly number[])[], heads: number): Feeds {
  const shape = [heads, rows.length, widthOf(rows)] as const
  const spread = new Int32Array(shape[0] * shape[1] * shape[2])
  const used = new Float32Array(spread.length)
  const collect = new Int32Array(heads * rows.reduce((total, { length }) => total + length, 0))
  rows.forEach((tokens, row) =>
    tokens.forEach((token, place) => {
      for (let head = 0; head < heads; head++) {
        const cell = (head * shape[1] + row) * shape[2] + place
        spread[cell] = token * heads + head
        collect[token * heads + head] = cell
        used[cell] = 1
      }
    }),
  )
  return {
    [`${name}.spread`]: { data: spread, shape },
    [`${name}.collect`]: vector(collect),
    [`${name}.used`]: { data: used, shape: [used.length, 1] },
  }
}

function widthOf(rows: readonly (readonly number[])[]): number {
  return rows.reduce((most, { length }) => Math.max(most, length), 0)
}

function indices(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, offset) => start + offset)
}
