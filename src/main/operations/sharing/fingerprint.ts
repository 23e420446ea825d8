import { createHash } from 'node:crypto'
import type { Fingerprint, ModelView } from '../../../shared/training/contract.ts'
import { currentTranscription } from '../../project/queries/transcriptions.ts'
import type { Sql } from '../../project/sql.ts'
import type { Corpus } from '../training/corpus.ts'

/** Stands for all that a model was shown: the reflexes of the sets up to `lastSet`, and the protoforms of the `exposed`. */
export function fingerprintOf(
  { sets, languages }: Pick<Corpus, 'sets' | 'languages'>,
  exposed: { has(set: number): boolean },
  lastSet = sets.at(-1)?.id ?? 0,
): Fingerprint {
  const hash = createHash('sha256')
  const attested = new Set<number>()
  for (const { id, evidence, protoform } of sets) {
    if (id > lastSet || evidence.reflexes.length === 0) continue
    hash.update(JSON.stringify([id, evidence.reflexes, exposed.has(id) ? protoform : null]))
    for (const { language } of evidence.reflexes) attested.add(language)
  }
  const names = languages.flatMap(({ id, name }) => (attested.has(id) ? `${id} ${name}` : []))
  return { lastSet, digest: hash.update(JSON.stringify(names.sort())).digest('base64url') }
}

/** Whether all that a model was shown is still in the project as it was. New sets and new protoforms do not matter. */
export function holdsOnlyPresent(sql: Sql, model: ModelView, corpus: Corpus): boolean {
  const { id, fingerprint, target, transcription } = model
  if (!fingerprint || target !== corpus.target || transcription !== currentTranscription(sql)) return false
  const exposed = new Set(sql.column<number>('SELECT set_id FROM exposures WHERE model_id = ?', id))
  return fingerprintOf(corpus, exposed, fingerprint.lastSet).digest === fingerprint.digest
}
