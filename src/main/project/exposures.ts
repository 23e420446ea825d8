import { hash } from 'node:crypto'
import type { CognateSet, Reflex } from '../../core/lexicon/cognates.ts'
import { type Sql, unpacked } from './sql.ts'

/** Whether a model learned a set's protoform, or was only tested on it. */
export type Exposure = 'trained' | 'heldOut'

/** A set as a model learned it, or the mark of one that it was only tested on. */
export type Exposed = CognateSet | 'heldOut'

export async function saveExposures(
  sql: Sql,
  model: number,
  sets: ReadonlyMap<number, Exposed>,
): Promise<void> {
  await sql.each(sets, ([id, set]) => {
    sql.run(
      'INSERT INTO exposures (model_id, set_id, exposure, protoform, reflexes) VALUES (?, ?, ?, ?, ?)',
      model,
      id,
      ...(set === 'heldOut'
        ? [set, null, null]
        : ['trained', set.protoform?.join(' ') ?? '', set.reflexes.map(hashOf).join(' ')]),
    )
  })
}

export function exposureOf(sql: Sql, model: number, set: number): Exposure | null {
  return (
    sql.value<Exposure>('SELECT exposure FROM exposures WHERE model_id = ? AND set_id = ?', model, set) ??
    null
  )
}

/** Whether each protoform that the model learned is still taught, by `sets`, with each of its reflexes. */
export function isStillTaught(sql: Sql, model: number, sets: ReadonlyMap<number, CognateSet>): boolean {
  return sql
    .all<{ id: number; protoform: string | null; reflexes: string | null }>(
      `SELECT set_id AS id, protoform, reflexes FROM exposures WHERE model_id = ? AND exposure = 'trained'`,
      model,
    )
    .every(({ id, protoform, reflexes }) => {
      const set = sets.get(id)
      const present = new Set(set?.reflexes.map(hashOf))
      return (
        set?.protoform?.join(' ') === protoform && unpacked(reflexes ?? '').every((each) => present.has(each))
      )
    })
}

function hashOf({ language, segments }: Reflex): string {
  return hash('sha1', `${language} ${segments.join(' ')}`, 'base64url').slice(0, 8)
}
