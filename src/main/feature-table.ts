import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { parseFeatureTable, type FeatureTable } from '../core/phonology/features.ts'
import { resourcePath } from './resources.ts'

let table: FeatureTable | undefined

/** The bundled PanPhon table, which is read when it is first needed. */
export function loadFeatureTable(): FeatureTable {
  return (table ??= parseFeatureTable(
    gunzipSync(readFileSync(resourcePath('features/ipa_all.csv.gz'))).toString(),
  ))
}
