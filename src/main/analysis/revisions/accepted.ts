import { align, type EditCosts } from '../../../core/alignment/pairwise.ts'
import { cached } from '../../../core/cache.ts'
import { signatureOf } from '../../../core/correspondences/postulates.ts'
import { type Site, typicalSound } from '../../../core/correspondences/sites.ts'
import { withOpenPlaces } from '../../../core/lexicon/brackets.ts'
import { isStanding } from '../../../core/lexicon/dataset.ts'
import { isInherited, positedPart } from '../../../core/lexicon/evidence.ts'
import { cognateSpans, covers } from '../../../core/lexicon/extent.ts'
import { analysed } from '../../../core/phonology/segments.ts'
import { isIncomplete } from '../../../core/phonology/signs.ts'
import { soundSimilarity } from '../../../core/phonology/sound-classes.ts'
import { Deriver } from '../../../core/revisions/deriver.ts'
import {
  type Attestation,
  type FormOnRecord,
  isPublished,
  type Start,
  type Place,
  soundsIn,
} from '../../../core/revisions/reconstruction.ts'
import type { State } from '../../../core/revisions/revise.ts'
import { Stages } from '../../../core/revisions/stages.ts'
import { loadFeatureTable } from '../../feature-table.ts'
import { analysisOf } from '../correspondences/survey.ts'
import { daughtersOf, materialOf } from '../laws/daughters.ts'
import type { Replica } from '../replica.ts'
import { preformKey } from '../../../core/preforms/preform.ts'
import { placesOfPreform } from '../preforms/places.ts'

/** A protoform's segment with its index, or what stands for a site. */
interface Slot {
  sound: string
  at: number
}

const costs: EditCosts<Slot> = {
  gap: () => 1,
  substitution: ({ sound: own }, { sound }) =>
    own === sound || soundsIn(own).includes(sound) ? 0 : 1.9 - 1.4 * soundSimilarity(own, sound),
}

/** Only the preferred accepted protoform has columns. Drafts and rivals are laid against them. */
function placesIn(replica: Replica): Map<number, (Place | undefined)[]> {
  const { survey, placements } = analysisOf(replica)
  const places = new Map<number, (Place | undefined)[]>()
  const correspondence = (sounds: Site['sounds']): Place['reflexes'] =>
    signatureOf(sounds, survey.languages).reflexes
  for (const { sites, members, aligned } of survey.sets.values()) {
    for (const member of members) {
      if (member.preform?.place === 'here')
        places.set(
          preformKey(member.id),
          placesOfPreform(member, member.preform.segments, sites, survey.languages),
        )
      const { id, language, segments, origin } = member.form
      if (language !== replica.settings.node.proto || !isStanding(member)) continue
      const spans = cognateSpans(segments, member)
      const own = withOpenPlaces(member.form).flatMap((token, at): Slot | [] =>
        soundsIn(token).length === 0 || (spans && !covers(spans, at)) ? [] : { sound: analysed(token), at },
      )
      const columns = sites.flatMap((site, at) => {
        const assigned = placements.get(site)?.pattern.proto
        const isOwn = member.id === aligned.protoform?.member
        const sounds = isOwn ? site.proto! : (assigned ?? (site.proto || typicalSound(site)))
        return sounds === '' ? [] : sounds.split(' ').map((sound) => ({ sound, at }))
      })
      const found = places.get(id) ?? []
      places.set(id, found)
      for (const [segment, column] of align(own, columns, costs)) {
        if (!segment || !column) continue
        const site = sites[column.at]!
        const { pattern, expected } = placements.get(site) ?? {}
        found[segment.at] ??= {
          reflexes: correspondence(site.sounds),
          pattern: expected ? correspondence(expected) : null,
          postulate: pattern?.postulate.id ?? null,
          environment: site,
          signature: origin === 'pattern' ? pattern?.postulate.signatures[0]?.reflexes : undefined,
        }
      }
    }
  }
  return places
}

/** A branch that has met this many pairs of a word and a rule starts afresh. */
const mostRemembered = 1_000_000

const stagesIn = cached<Replica, [], Map<number, Stages>>(() => new Map())

function stagesOf(replica: Replica, language: number): Stages {
  const known = stagesIn(replica)
  if ((known.get(language)?.size ?? Infinity) > mostRemembered) known.set(language, new Stages())
  return known.get(language)!
}

/** The accepted reconstruction, drafts included, with what it is judged by. */
export const acceptedState = cached(
  (replica: Replica): State => {
    const { node, postulates, laws } = replica.settings
    const material = materialOf(replica)
    const protoforms = new Map<number, readonly string[]>()
    const forms = new Map<number, FormOnRecord>()
    const sets = new Map<number, Start>()
    for (const { id: set, gloss, code, members } of replica.sets) {
      const name = gloss || code
      for (const member of members) {
        if (member.preform?.place === 'here') {
          const [key, { text, segments, label }] = [preformKey(member.id), member.preform]
          const own = `${name} (${label || 'pre-form'})`
          protoforms.set(key, withOpenPlaces({ text, segments }))
          forms.set(key, { set, name: own, published: false })
          sets.set(key, { name: own, form: key, spans: null })
        }
        const { id, language, text, segments } = member.form
        if (language !== node.proto || !isStanding(member)) continue
        protoforms.set(id, withOpenPlaces(member.form))
        if (!forms.has(id)) forms.set(id, { set, name, published: isPublished(member.form) })
        const isStart =
          isInherited(member) && !isIncomplete(text) && positedPart(member.form, member).length > 0
        if (isStart && !sets.has(set))
          sets.set(set, { name, form: id, spans: cognateSpans(segments, member) })
      }
    }
    let places: ReturnType<typeof placesIn> | undefined
    const attestation: Attestation = {
      node,
      forms,
      sets,
      reflexes: new Map(
        daughtersOf(replica).map(({ language }) => [language, material.get(language)?.descents ?? []]),
      ),
      soundsOf: (language) => material.get(language)?.sounds ?? [],
      isUsedElsewhere: (segment) =>
        replica.sets.some(({ members }) =>
          members.some(({ form }) => form.language !== node.proto && form.segments.includes(segment)),
        ),
      places: () => (places ??= placesIn(replica)),
      features: loadFeatureTable,
      stagesOf: (language) => stagesOf(replica, language),
    }
    return { protoforms, postulates, laws, deriver: new Deriver(attestation, protoforms) }
  },
  ({ revision, settings }) => [revision, settings],
)
