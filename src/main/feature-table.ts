import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { parseFeatureTable, type FeatureTable } from '../core/phonology/features.ts'
import { resourcePath } from './resources.ts'

/** Reads the bundled PanPhon table, anew on each call. */
export function loadFeatureTable(): FeatureTable {
  return parseFeatureTable(gunzipSync(readFileSync(resourcePath('features/ipa_all.csv.gz'))).toString())
}
