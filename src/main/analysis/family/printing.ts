import { cached } from '../../../core/cache.ts'
import type { Innovation, State } from '../../../core/family/innovations/innovation.ts'
import { innovationsOf } from '../../../core/family/innovations/table.ts'
import { type Orthography, write } from '../../../core/profiles/orthography.ts'
import type { PrintedInnovation } from '../../formats/dictionary/sound-history.ts'
import type { Replica } from '../replica.ts'
import { materialOf } from './innovations.ts'

const innovationsIn = cached(
  (replica: Replica, outside: readonly number[]) => {
    const material = materialOf(replica, outside)
    return { languages: material.languages, innovations: innovationsOf(material) }
  },
  ({ revision, settings }, outside) => [revision, settings, outside.join()],
)

/** The label with its proto-sounds as the proto-language is written. Laws and whole words are written so already. */
function writtenLabel({ kind, label }: Innovation, orthography?: Orthography): string {
  if (kind === 'law' || kind === 'word') return label
  const sounds = kind === 'sporadic' ? /^\*([^\s,{}]+)/ : /\*([^\s,{}]+)/g
  return label.replace(sounds, (_, sound: string) => `*${write([sound], orthography)}`)
}

/** The shared innovations, for the dictionary. `outside` are the node's ancestors and outgroups. */
export function printedInnovations(
  replica: Replica,
  {
    names,
    outside,
    orthography,
  }: { names: Map<number, string>; outside: number[]; orthography?: Orthography },
): PrintedInnovation[] {
  const { languages, innovations } = innovationsIn(replica, outside)
  const codes = new Map(replica.sets.map(({ id, code }) => [id, code]))
  return innovations.map((innovation) => {
    const { kind, frequency, observations } = innovation
    const seen = observations.map((each, at) => ({ ...each, name: names.get(languages[at]!)! }))
    const where = (state: State): typeof seen => seen.filter((each) => each.state === state)
    const shown = where('shared').flatMap(({ name, sets }) => sets.map((set) => ({ set, name })))
    return {
      ...{ kind, frequency, label: writtenLabel(innovation, orthography) },
      having: where('shared').map(({ name }) => name),
      lacking: where('absent').map(({ name }) => name),
      sets: [...Map.groupBy(shown, ({ set }) => codes.get(set)!)].map(([code, all]) => [
        code,
        [...new Set(all.map(({ name }) => name))],
      ]),
    }
  })
}
