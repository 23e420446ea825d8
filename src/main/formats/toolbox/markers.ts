// The markers of Multi-Dictionary Formatter (Coward & Grimes 2000, "Making dictionaries").
import type { ColumnRole } from '../../../shared/import/preview.ts'

const byRole: [ColumnRole, string][] = [
  ['form', 'lx lex hw'],
  ['id', 'id guid uuid ref rec no'],
  ['homonym', 'hm'],
  ['partOfSpeech', 'ps pos'],
  ['sense', 'sn'],
  ['gloss', 'ge gl gloss eng'],
  ['definition', 'de def'],
  ['note', 'nt note'],
  // What an etymologist wants beside an entry.
  ['extra', 'lc ph va mr lt bw et eg es ec sc so'],
  [
    'ignore',
    'a u mb dt st se pn gv gn gr dv dn dr re rn rr we wn wr rf xv xe xn xr xg uv ue un ur ev ee en er ov oe on or ' +
      'lf lv le ln lr sy an cf ce cn cr mn ve vn vr pd pdl pdv pde sg pl rd tb sd is th bb pc na nd ng np nq ns',
  ],
]

const roles: ReadonlyMap<string, ColumnRole> = new Map(
  byRole.flatMap(([role, markers]) => markers.split(' ').map((marker) => [marker, role] as const)),
)

/** Undefined for a marker of the linguist's own. */
export const roleOfMarker = (marker: string): ColumnRole | undefined => roles.get(marker.toLowerCase())

/** Where a dictionary has no English, these give its glosses and definitions in the national or regional language. */
export const otherGlosses: Readonly<Partial<Record<ColumnRole, readonly string[]>>> = {
  gloss: ['gn', 'gr'],
  definition: ['dn', 'dr'],
}
