// Finds the cognate part of each word in a set. A word is held against its cognates, one at a time: each says which
// stretch of the word it has a counterpart for, and how well sound change accounts for the rest. A cut is made where
// their verdicts outweigh how unlikely a cut is there. What is cut in one set is evidence in the others.
import { cached } from '../cache.ts'
import type { Span } from '../cognates/wordlist.ts'
import { cutScore, type Listing } from './cuts.ts'
import { leftoversOf, stretchesBeside } from './leftovers.ts'
import { longestWord, Match, type Stretch, stretchOf } from './matching.ts'
import { type Cognate, Morphology } from './morphology.ts'
import { range } from './words.ts'

export const finding = {
  /** What some cognates share may still be an affix, so losing a match costs only this share of its score. */
  lostMatch: 0.45,
  /** The most that one cognate can hold against a root. */
  worstVerdict: -9,
  /** The share of the say that the protoforms have among them. */
  protoformShare: 0.7,
  mostWitnesses: 8,
  rounds: 2,
}

export interface FoundPart {
  word: Cognate
  /** The numbers of the cognate sounds. */
  root: readonly number[]
  /** The share of the weight that this root has among all that the word could have. It is not calibrated. */
  likelihood: number
}

export const isLikely = ({ likelihood }: { likelihood: number }): boolean => likelihood >= 0.85

interface Witness {
  stretch: Stretch
  weight: number
}

function comparable(
  { scores }: Morphology,
  { language, sounds, shape }: Cognate,
  root: readonly number[],
): Stretch {
  const phones = root.map((at) => scores.phone(language, [sounds[at]!]))
  return stretchOf(language, phones, root.map((at) => shape[at]).join(''))
}

const rootOf = cached((part: FoundPart, model: Morphology) => comparable(model, part.word, part.root))

/** The protoforms, and reflexes from all over the set. */
function witnessesFor(model: Morphology, word: Cognate, parts: readonly FoundPart[]): Witness[] {
  const others = parts.filter((part) => part.word !== word && part.root.length > 0)
  const spread = (voice: Cognate['voice'], most: number): FoundPart[] => {
    const all = others.filter((part) => part.word.voice === voice && part.root.length <= longestWord)
    if (all.length <= most) return all
    const first = parts.findIndex((part) => part.word === word)
    return range(0, most).map((at) => all[(first + Math.floor((at * all.length) / most)) % all.length]!)
  }
  const protoforms = spread('protoform', 2)
  const reflexes = spread('reflex', finding.mostWitnesses - protoforms.length)
  const share = protoforms.length === 0 ? 0 : reflexes.length === 0 ? 1 : finding.protoformShare
  const witnesses = (some: FoundPart[], together: number): Witness[] =>
    some.map((part) => ({ stretch: rootOf(part, model), weight: together / some.length }))
  return [...witnesses(protoforms, share), ...witnesses(reflexes, 1 - share)]
}

/** Where an infix may be: after the first consonant, if a cognate goes on there as the word does after it. */
function infixesIn(model: Morphology, word: Cognate, whole: Stretch, witnesses: readonly Witness[]): Span[] {
  const { marks, shape } = word
  const [first = 0, second] = marks
  if (second && !shape.slice(0, first).includes('V')) return [[first, second]]
  const fit = (from: number, { phones }: Stretch): number =>
    model.scores.between(whole.phones[from]!, phones[1]!) +
    model.scores.between(whole.phones[from + 1]!, phones[2]!)
  const resumes = ({ stretch }: Witness): boolean =>
    stretch.phones.length > 2 && fit(3, stretch) > Math.max(3, fit(1, stretch))
  return /^C(VC|CV)../.test(shape) && witnesses.some(resumes) ? [[1, 3]] : []
}

function bestRoot(
  model: Morphology,
  word: Cognate,
  witnesses: readonly Witness[],
  isListed: Listing,
): FoundPart {
  const all = range(0, word.sounds.length)
  const infixes = infixesIn(model, word, comparable(model, word, all), witnesses)
  const readings = [all, ...infixes.map(([start, end]) => all.toSpliced(start, end - start))].map(
    (sounds) => {
      const own = comparable(model, word, sounds)
      const matches = witnesses.map(({ stretch }) => new Match(own, stretch, model.scores, model.overhangs))
      return { sounds, matches }
    },
  )
  const bests = witnesses.map((_, at) => Math.max(...readings.map(({ matches }) => matches[at]!.score)))
  const candidates: { sounds: number[]; start: number; end: number; verdict: number }[] = []
  for (const { sounds, matches } of readings)
    for (let start = 0; start < (sounds === all ? sounds.length : 1); start++)
      for (let end = start + (sounds === all ? 1 : 3); end <= sounds.length; end++) {
        let verdict = 0
        matches.forEach((match, at) => {
          const loss = match.roots[start * (sounds.length + 1) + end]! - bests[at]!
          const losesMatch = start > match.start || end < match.end
          verdict +=
            witnesses[at]!.weight *
            Math.max(finding.worstVerdict, losesMatch ? finding.lostMatch * loss : loss)
        })
        candidates.push({ sounds, start, end, verdict })
      }

  // A cut gains little by itself, so a root that the cognates like much less than the whole word is out of the race.
  const uncut = candidates[all.length - 1]!
  const scored = candidates
    .filter((each) => each === uncut || each.verdict > uncut.verdict - 1)
    .map(({ sounds, start, end, verdict }) => {
      const root = sounds.slice(start, end)
      const cuts = stretchesBeside(word, root).map((stretch) =>
        cutScore(model, word, stretch, root, isListed),
      )
      return { root, score: cuts.reduce((sum, cut) => sum + cut, verdict) }
    })
  const best = scored.reduce((one, other) => (other.score > one.score ? other : one))
  const total = scored.reduce((sum, { score }) => sum + Math.exp(2 * (score - best.score)), 0)
  return { word, root: best.root, likelihood: 1 / total }
}

const isSought = ({ settled, sounds }: Cognate): boolean =>
  settled === null && sounds.length > 1 && sounds.length <= longestWord

/** The root of each of a set's words. Once some have lost their affixes, they show those of the others. */
export function findParts(model: Morphology, words: readonly Cognate[], isListed: Listing): FoundPart[] {
  const parts = words.map((word): FoundPart => ({
    word,
    root: word.settled ?? range(0, word.sounds.length),
    likelihood: 1,
  }))
  const heard = new Map<Cognate, Witness[]>()
  for (let pass = 0; pass < 2; pass++)
    for (const [at, word] of words.entries()) {
      const witnesses = isSought(word) ? witnessesFor(model, word, parts) : []
      if (witnesses.every(({ stretch }, index) => stretch === heard.get(word)?.[index]?.stretch)) continue
      heard.set(word, witnesses)
      const part = bestRoot(model, word, witnesses, isListed)
      if (part.root.join() === parts[at]!.root.join()) parts[at]!.likelihood = part.likelihood
      else parts[at] = part
    }
  return parts
}

/** Counts how a word corresponds to the roots of its cognates, and what it has beyond them up to its nearest marks. */
function observePairs(next: Morphology, model: Morphology, word: Cognate, parts: readonly FoundPart[]): void {
  const sounds = word.settled ?? range(0, word.sounds.length)
  if (word.voice === 'none' || sounds.length === 0 || sounds.length > longestWord) return
  const own = comparable(model, word, sounds)
  const marks = word.settled ? [] : word.marks
  for (const { stretch } of witnessesFor(model, word, parts)) {
    const match = new Match(own, stretch, model.scores, model.overhangs)
    if (match.score <= 0) continue
    for (const [one, other] of match.counterparts())
      next.scores.observe(
        next.scores.phone(word.language, [one.sound!.segment]),
        next.scores.phone(stretch.language, [other.sound!.segment]),
      )
    const edges: Span[] = [
      [marks.findLast((cut) => cut <= match.start) ?? 0, match.start],
      [match.end, marks.find((cut) => cut >= match.end) ?? sounds.length],
    ]
    for (const edge of [0, 1] as const) {
      const beyond = sounds.slice(...edges[edge]!)
      const shape = beyond.map((at) => word.shape[at]).join('')
      next.overhangs.observe(
        word.language,
        stretch.language,
        edge,
        shape,
        beyond.map((at) => word.sounds[at]).join(' '),
      )
    }
  }
}

/** Learns the sound changes from whole words, and then by turns finds the roots and learns from them. */
export function learnMorphology(sets: readonly (readonly Cognate[])[]): Morphology {
  const isListed = (): boolean => false
  let model = new Morphology()
  for (let round = 0; round <= finding.rounds; round++) {
    const next = new Morphology()
    for (const words of sets) {
      const parts =
        round > 0
          ? findParts(model, words, isListed)
          : words.map((word) => ({ word, root: word.settled ?? range(0, word.sounds.length), likelihood: 1 }))
      for (const { word, root } of parts) {
        observePairs(next, model, word, parts)
        if (round > 0 || word.settled) next.observe(word, root, leftoversOf(word, root, isListed))
      }
    }
    model = next
  }
  return model
}
