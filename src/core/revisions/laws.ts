// What a revision does to the laws of one branch. Each way to rewrite them is tried on the reflexes.
import { soundsAlike } from '../laws/phonology.ts'
import type { Word } from '../lexicon/cognates.ts'
import type { Branch, Case } from './branches.ts'
import { distanceOf } from './deriver.ts'
import { inserted, inverse, isAbout, isRuleFor, type LawText, type Names, ruleFor } from './law-text.ts'

type Lines = readonly string[]

/** How many lines can have the new names: none that may meet a sound which an earlier one has yielded under its old name. */
function reachOf(text: LawText, lines: Lines, names: Names): number {
  const yielded = new Set<string>()
  for (const [at, line] of lines.entries()) {
    if ([...yielded].some((sound) => text.has(line, sound, 'context'))) return at
    if (isRuleFor(line, names)) return at + 1
    for (const [from, to] of names)
      if (!names.has(to) && text.has(text.renamed(line, names), from, 'result')) yielded.add(from)
  }
  return lines.length
}

/** The lines with the new names up to `reach`, and there perhaps a law back to the old. A law that gave the new names goes. */
function renamedUpTo(text: LawText, lines: Lines, names: Names, reach: number, leadsBack: boolean): string[] {
  const head = lines
    .slice(0, reach)
    .flatMap((line) => (isRuleFor(line, names) ? [] : text.renamed(line, names)))
  const whole = [...head, ...lines.slice(reach)]
  return leadsBack ? inserted(whole, head.length, ruleFor(inverse(names), text.write)) : whole
}

/**
 * Every reflex comes out as before. The laws take the new names as far down as that allows, and if the sound is still
 * there at that point, a law gives it its old value.
 */
export function lawsAfterRename(branch: Branch, names: Names): Lines {
  const { text, cases, before, isBare } = branch
  const old = inverse(names)
  const isChain = [...old.keys()].some((to) => names.has(to))
  const unnamed = (word: Word): Word => (isChain ? word : word.map((sound) => old.get(sound) ?? sound))
  const harmedBy = (lines: Lines): ((reflex: Case) => boolean) => {
    const after = branch.after(lines)
    return (reflex) => {
      const [was, is] = [before(reflex), after(reflex)]
      if (was.isRight || isBare) return was.isRight && !is.isRight
      if (was.result.isLike(is.result)) return false
      return (
        !soundsAlike(unnamed(was.result.word), unnamed(is.result.word)) || distanceOf(is) > distanceOf(was)
      )
    }
  }
  const upTo = (reach: number, leadsBack = true): Lines =>
    renamedUpTo(text, text.lines, names, reach, leadsBack)
  let reach = reachOf(text, text.lines, names)
  if (!cases.some(harmedBy(upTo(reach, false)))) return upTo(reach, false)
  for (let harmed; reach > 0 && (harmed = cases.find(harmedBy(upTo(reach))));) {
    let safe = 0
    while (reach - safe > 1) {
      const middle = (safe + reach) >> 1
      if (harmedBy(upTo(middle))(harmed)) reach = middle
      else safe = middle
    }
    reach = safe
  }
  return upTo(reach)
}

/** The lines without those that change only this sound before anything has yielded it. */
function withoutLawsOf(text: LawText, lines: Lines, sound: string): Lines {
  const yielding = lines.findIndex((line) => !isAbout(line, sound) && text.has(line, sound, 'result'))
  return lines.filter((line, at) => !isAbout(line, sound) || (yielding >= 0 && at > yielding))
}

/** The merged sound goes by the laws of either sound or of both, or a `condition` parts the two again. */
export function lawsAfterMerge(branch: Branch, sound: string, into: string, condition?: string): Lines {
  const { text } = branch
  const names = new Map([[sound, into]])
  const renamed = (lines: Lines, leadsBack = false): Lines =>
    renamedUpTo(text, lines, names, reachOf(text, lines, names), leadsBack)
  const ownDropped = withoutLawsOf(text, text.lines, sound)
  const othersDropped = withoutLawsOf(text, text.lines, into)
  const plain = [renamed(ownDropped), ownDropped, renamed(othersDropped), renamed(text.lines)]
  const cases = branch.casesWith([sound, into])
  if (!condition)
    return branch.best([...plain, ...(branch.isBare ? [] : [renamed(othersDropped, true)])], cases)
  const law = `${ruleFor(inverse(names), text.write)} / ${condition}`
  return branch.best([...plain.slice(0, 2), [law, ...text.lines]], cases, true)
}

/**
 * The parts fall together again in a first law, unless the branch tells them apart. Then one part inherits the laws,
 * and each other gets a law for its commonest reflex. `reflexes` has that for each part, the commonest part first.
 */
export function lawsAfterSplit(
  branch: Branch,
  sound: string,
  reflexes: ReadonlyMap<string, string | undefined>,
): Lines {
  const { text } = branch
  const parts = [...reflexes.keys()]
  const rule = (from: string, to: string): string => ruleFor(new Map([[from, to]]), text.write)
  const cases = branch.casesWith([sound, ...parts])
  const rejoined = [...parts.filter((part) => part !== sound).map((part) => rule(part, sound)), ...text.lines]
  const plain = [text.lines, rejoined]
  if (new Set([...reflexes.values()].filter((reflex) => reflex !== undefined)).size < 2)
    return branch.best(plain, cases)

  const withOwnLaw = (lines: Lines, part: string): Lines[] => {
    const reflex = reflexes.get(part)
    if (reflex === undefined || reflex === part) return [lines]
    return [lines, [rule(part, reflex), ...lines], inserted(lines, Infinity, rule(part, reflex))]
  }
  const inherited = [...parts, null].map((heir) => {
    const names = new Map(heir === null || heir === sound ? [] : [[sound, heir]])
    let lines: Lines =
      heir === null
        ? withoutLawsOf(text, text.lines, sound)
        : renamedUpTo(text, text.lines, names, reachOf(text, text.lines, names), false)
    for (const part of parts) {
      const joining = heir === null || part === heir ? [] : [[rule(part, heir), ...lines]]
      lines = branch.best([...withOwnLaw(lines, part), ...joining], branch.casesWith([part]))
    }
    return lines
  })
  const best = branch.best([...plain, ...inherited.sort((one, other) => one.length - other.length)], cases)
  // A law that is added or renamed may meet other words too.
  return plain.includes(best) ? best : branch.best([rejoined, best], branch.cases)
}
