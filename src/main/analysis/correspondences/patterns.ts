import { cached } from '../../../core/cache.ts'
import { complementFinder, likenessOf } from '../../../core/correspondences/complements.ts'
import { draftedSounds, usefulnessOf } from '../../../core/correspondences/drafting.ts'
import {
  type Aspect,
  aspects,
  contextCounts,
  notationOf,
} from '../../../core/correspondences/environments.ts'
import type { Pattern } from '../../../core/correspondences/postulates.ts'
import type { Site } from '../../../core/correspondences/sites.ts'
import { commonest, tally } from '../../../core/correspondences/tally.ts'
import { kindOf } from '../../../core/phonology/ipa.ts'
import { initialClassOf } from '../../../core/tones/classes.ts'
import type { SyllablePart } from '../../../core/tones/syllables.ts'
import type { Checked } from '../../../shared/contract.ts'
import type {
  PatternDetails,
  PatternList,
  PatternView,
  SiteView,
} from '../../../shared/correspondences/contract.ts'
import type { Replica } from '../replica.ts'
import { coverageOf, outdatedIn, pendingDraft } from './drafts.ts'
import { type Analysis, analysisOf, setsOf, suggesterOf } from './survey.ts'

/** Only this many of the commonest patterns are searched for complementary distribution. */
const searchedForComplements = 300
const similarShown = 6
const complementsShown = 3

/** The patterns in the order in which they are listed, with what is worked out for all of them at once. */
const rankingOf = cached((analysis: Analysis) => {
  const sets = [...analysis.survey.sets.values()]
  const usefulness = usefulnessOf(
    sets.map(({ sites }) => sites),
    analysis.placements,
  )
  const bySize = analysis.patterns.toSorted((left, right) => right.sites.length - left.sites.length)
  const common = bySize.slice(0, searchedForComplements)
  const complementsOf = cached(complementFinder(common))
  const complementary = new Set<Pattern>()
  for (const pattern of common) {
    if (complementsOf(pattern).some(({ other }) => other.proto === null || other.proto !== pattern.proto))
      complementary.add(pattern)
  }
  const score = (pattern: Pattern): number => usefulness.get(pattern)?.score ?? 0
  const progress = {
    ...coverageOf(analysis),
    patterns: bySize.length,
    drafts: sets.filter(pendingDraft).length,
    outdated: outdatedIn(analysis).length,
  }
  const ranked = bySize.toSorted((left, right) => score(right) - score(left))
  return { ranked, bySize, usefulness, complementsOf, complementary, progress }
})
type Ranking = ReturnType<typeof rankingOf>

export function listPatterns(
  replica: Replica,
  { show, part, search, limit }: Checked<'correspondences.patterns'>,
): PatternList {
  const analysis = analysisOf(replica)
  const ranking = rankingOf(analysis)
  const shown: Record<typeof show, (pattern: Pattern) => boolean> = {
    all: () => true,
    open: ({ proto }) => proto === null,
    assigned: ({ proto }) => proto !== null,
    complementary: (pattern) => ranking.complementary.has(pattern),
  }
  const terms = search.normalize().split(/\s+/).filter(Boolean)
  const has = ({ proto, variants }: Pattern, term: string): boolean =>
    (term.startsWith('*') ? [proto] : variants.flat()).some(
      (sound) => sound !== null && (sound.normalize().replaceAll(' ', '') || '∅') === term.replace(/^\*/, ''),
    )
  const found = ranking.ranked.filter(
    (pattern) =>
      shown[show](pattern) &&
      terms.every((term) => has(pattern, term)) &&
      (!part || partOf(pattern, analysis) === part),
  )
  const patterns = found.slice(0, limit).map((pattern) => viewOf(analysis, ranking, pattern))
  return { languages: analysis.survey.languages, progress: ranking.progress, total: found.length, patterns }
}

const isTonal = ({ variants }: Pattern): boolean =>
  kindOf(commonest(variants[0]!.filter(Boolean)) ?? '') === 'tone'

const partOf = cached((pattern: Pattern, analysis: Analysis): SyllablePart =>
  isTonal(pattern) ? 'tone' : commonest(pattern.sites.map((site) => analysis.syllableAt(site).part))!,
)

/** Up to half of the sets shown are irregular ones, which follow the regular ones. */
export function patternDetails(
  replica: Replica,
  { key, limit }: Checked<'correspondences.pattern'>,
): PatternDetails | null {
  const analysis = analysisOf(replica)
  const ranking = rankingOf(analysis)
  const pattern = analysis.patterns.find((other) => other.key === key)
  if (!pattern) return null
  const complements = new Map(ranking.complementsOf(pattern).map((found) => [found.other, found]))
  const closeness = (other: Pattern): number =>
    likenessOf(pattern.variants[0]!, other.variants[0]!) * Math.log2(1 + other.sites.length) ** 0.5
  const similar = ranking.bySize
    .filter(({ postulate }) => postulate !== pattern.postulate)
    .map((other) => ({ other, closeness: closeness(other), complement: complements.get(other) }))
    .filter((found) => found.closeness > 0)
    .sort((left, right) => right.closeness - left.closeness)
  const places = pattern.sites.map((site) => ({ ...site, ...analysis.syllableAt(site) }))
  const contexts = (side: Aspect): PatternDetails['contexts'][Aspect] =>
    [...contextCounts(places, side)]
      .map(([context, count]) => ({ context, count }))
      .sort((left, right) => right.count - left.count)
  const attested = ({ sounds }: Site): number => sounds.filter((sound) => sound !== null).length
  const fullestFirst = [...Map.groupBy(pattern.sites, attested)]
    .sort(([left], [right]) => right - left)
    .flatMap(([, sites]) => sites)
  const byRegularity = Map.groupBy(fullestFirst, (site) => deviantAt(analysis, site).length === 0)
  const [regular = [], irregular = []] = [byRegularity.get(true), byRegularity.get(false)]
  const regularShown = Math.max(limit / 2, limit - irregular.length)
  return {
    pattern: viewOf(analysis, ranking, pattern),
    isTonal: isTonal(pattern),
    merged: pattern.postulate.signatures.length > 1,
    contexts: Object.fromEntries(aspects.map((side) => [side, contexts(side)])) as PatternDetails['contexts'],
    similar: [
      ...similar.filter(({ complement }) => complement).slice(0, complementsShown),
      ...similar.filter(({ complement }) => !complement).slice(0, similarShown),
    ].map(({ other, complement }) => ({
      pattern: viewOf(analysis, ranking, other),
      complement: complement
        ? { condition: notationOf(complement.condition), conditionsOther: complement.conditionsOther }
        : null,
    })),
    totalSites: pattern.sites.length,
    sites: [...regular.slice(0, regularShown), ...irregular]
      .slice(0, limit)
      .map((site) => siteView(analysis, site)),
  }
}

function viewOf(analysis: Analysis, { usefulness, complementary }: Ranking, pattern: Pattern): PatternView {
  const { key, variants, proto, sites, split, postulate } = pattern
  const condition = split === null ? null : notationOf(postulate.splits[split]!.condition)
  const broad = (sound: string): string => (sound === '#' ? sound : kindOf(sound) === 'vowel' ? 'V' : 'C')
  const neighboursOf = ({ preceding, following }: Site): string => `${broad(preceding)}_${broad(following)}`
  function initialAt(site: Site): string {
    const name = initialClassOf(analysis.syllableAt(site).initial)
    return name === 'none' ? 'no initial' : name
  }
  return {
    key,
    variants,
    condition: condition ?? (postulate.splits.length > 0 ? 'elsewhere' : null),
    proto,
    suggestion: suggesterOf(analysis.survey).suggestionFor(pattern),
    sets: setsOf(sites).length,
    irregular: setsOf(sites.filter((site) => deviantAt(analysis, site).length > 0)).length,
    completes: usefulness.get(pattern)?.completes ?? 0,
    environments: tally(sites.map(isTonal(pattern) ? initialAt : neighboursOf)).map(([name]) => name),
    complementary: complementary.has(pattern),
  }
}

/** The positions of the languages in which a site differs from its pattern. */
function deviantAt({ placements }: Analysis, site: Site): number[] {
  const { expected } = placements.get(site)!
  const found: number[] = []
  site.sounds.forEach((sound, at) => {
    if (sound !== null && expected[at] !== null && sound !== expected[at]) found.push(at)
  })
  return found
}

function siteView(analysis: Analysis, site: Site): SiteView {
  const { survey, placements } = analysis
  const { set, name, aligned, sites } = survey.sets.get(site.set)!
  const draftedAt = draftedSounds(sites, placements)
  return {
    set,
    name,
    column: site.column,
    aside: aligned.aside,
    forms: survey.languages.map(
      (id) =>
        aligned.rows.find((row) => row.regular && row.language === id)?.cells.map((cell) => cell.join(' ')) ??
        null,
    ),
    deviant: deviantAt(analysis, site),
    draft: sites
      .filter(({ compared }) => compared)
      .map((other) => ({ column: other.column, proto: draftedAt(other) })),
    accepted: aligned.protoform?.cells.flat() ?? null,
  }
}
