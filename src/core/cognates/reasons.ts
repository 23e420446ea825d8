// A form's place in a group, explained by the correspondences that it makes there.
import { Scores } from '../alignment/scores.ts'
import { analysed } from '../phonology/segments.ts'
import type { Analysis } from './analysis.ts'
import { alignStretches, type Cells, soundPlaces, type Stretch } from './columns.ts'
import { soundFor } from './corpus.ts'
import { type Grouping, linkBetween } from './grouping.ts'
import type { Case, ListedForm, Part, Reason, Suggestion } from './wordlist.ts'

/** A correspondence is regular if so many other groups have it. */
const fewestExamples = 2
/** A group has it if this share of the languages that are in both agree. */
const leastAgreement = 0.75

type Member = ListedForm & Stretch
type Example = Reason['examples'][number]
/** By language, its sound in one column of a group. */
type Column = Map<number, string>
type Answer = readonly [language: number, sound: string]
type Site = { column: Column; example: Example }

/** A stress mark is written on a sound, but belongs to its syllable. */
const unstressed = (token: string): string => analysed(token).replace(/[ˈˌ]/g, '') || token

/** The first form of each language answers. Beyond its ends by more than a column it says nothing, nor of a tone that it lacks. */
function columnsOf(members: readonly Member[], rows: readonly Cells[]): Column[] {
  const columns = rows[0]!.map((): Column => new Map())
  const heard = new Set<number>()
  members.forEach(({ language, segments }, index) => {
    if (heard.has(language)) return
    heard.add(language)
    const cells = rows[index]!
    const [first, last] = [cells.findIndex((at) => at !== null), cells.findLastIndex((at) => at !== null)]
    const end = cells.length - last > 2 ? last + 1 : cells.length
    for (let at = first > 1 ? first : 0; at < end; at++)
      columns[at]!.set(language, unstressed(segments[cells[at] ?? -1] ?? '-'))
  })
  return columns.map((column) =>
    column.values().some((sound) => sound !== '-' && soundFor(sound).kind === 'tone')
      ? new Map([...column].filter(([, sound]) => sound !== '-'))
      : column,
  )
}

function agrees({ column }: Site, answers: readonly Answer[]): boolean {
  let [shared, agreeing] = [0, 0]
  for (const [language, sound] of answers) {
    const theirs = column.get(language)
    if (theirs !== undefined) shared++
    if (theirs === sound) agreeing++
  }
  return agreeing >= Math.max(1, leastAgreement * shared)
}

/** Whether most of the sites that have the language have this sound in it. */
function bearOut(sites: readonly Site[], [language, sound]: Answer): boolean {
  const theirs = sites.flatMap(({ column }) => column.get(language) ?? [])
  return theirs.filter((each) => each === sound).length > theirs.length / 2
}

const examplesIn = (sites: readonly Site[]): Example[] => [...new Set(sites.map(({ example }) => example))]

/** What the sites that a sound has elsewhere say of the sounds that answer to it here. */
function claimOf(
  sound: string,
  all: readonly Answer[],
  known: readonly Site[],
): Pick<Reason, 'isRegular' | 'examples'> & { answers: readonly Answer[] } {
  const sites = known.filter((site) => agrees(site, all))
  // A claim names only what its examples bear out, and an example of r : l has an l.
  const answers = all.filter((answer) => bearOut(sites, answer))
  const unlike = answers.filter(([, theirs]) => theirs !== sound)
  const examples = examplesIn(
    sites.filter(({ column }) => unlike.some(([language, theirs]) => column.get(language) === theirs)),
  )
  if (examples.length >= fewestExamples) return { answers, isRegular: true, examples }

  // A sound that half of the others share is not to blame for those that differ.
  const same = all.filter(([, theirs]) => theirs === sound)
  const alike = (some: readonly Site[]): Example[] => examplesIn(some.filter((site) => agrees(site, same)))
  return same.length >= all.length / 2 || alike(sites).length >= fewestExamples
    ? { answers: same, isRegular: true, examples: alike(known) }
    : { answers: all, isRegular: false, examples: examples.length > 0 ? examples : alike(sites) }
}

export class Reasons {
  readonly #analysis: Analysis
  readonly #forms: Map<number, ListedForm>
  readonly #scores: Scores
  /** By a group's words, its columns. Few groups change with a decision, so the next `Reasons` takes them over. */
  readonly #aligned = new Map<string, Column[]>()
  /** By language and sound, the columns that it has in all groups. */
  readonly #sites = new Map<string, Site[]>()

  constructor(
    analysis: Analysis,
    forms: readonly ListedForm[],
    suggestions: readonly Suggestion[],
    earlier?: Reasons,
  ) {
    this.#analysis = analysis
    this.#forms = new Map(forms.map((form) => [form.id, form]))
    this.#scores = earlier ? earlier.#scores : new Scores()
    this.#survey(suggestions, earlier ? earlier.#aligned : this.#aligned)
  }

  of(concept: string, groups: readonly (readonly Part[])[]): Case[][] {
    const grouping = this.#analysis.groupings.find((each) => each.concept.name === concept)
    if (!grouping || groups.flat().some(({ form }) => this.#forms.get(form)?.concept !== concept))
      return groups.map((parts) => parts.map(() => ({ rival: null, reasons: [] })))
    const members = groups.map((parts) => this.#membersOf(parts))
    const aligned = members.map((group) => alignStretches(group, this.#scores))
    const pieces = members.map((group) => group.flatMap((member) => this.#piecesOf(grouping, member)))
    return members.map((group, index): Case[] => {
      if (group.length !== 1) {
        const { rows } = aligned[index]!
        const columns = columnsOf(group, rows)
        return group.map((member, at) => ({
          rival: null,
          reasons: this.#reasons(member, rows[at]!, columns),
        }))
      }
      const lone = group[0]!
      const [nearest] = [...members.keys()]
        .filter((at) => members[at]!.some(({ language }) => language !== lone.language))
        .filter((at) => members[at]!.every(({ id }) => id !== lone.id))
        .map((at) => ({ at, link: linkBetween(grouping, pieces[index]!, pieces[at]!) || 0 }))
        .sort((one, other) => other.link - one.link)
      if (!nearest) return [{ rival: null, reasons: [] }]
      const rows = aligned[nearest.at]!.withStranger(lone)
      const reasons = this.#reasons(lone, rows.at(-1)!, columnsOf(members[nearest.at]!, rows))
      return [{ rival: nearest.at, reasons }]
    })
  }

  #membersOf(parts: readonly Part[]): Member[] {
    return parts.map(({ form, spans }) => ({ ...this.#forms.get(form)!, spans }))
  }

  /** The detector's pieces that have some of a member's sounds. */
  #piecesOf({ concept, pieces }: Grouping, member: Member): number[] {
    const { items } = this.#analysis.family.matcher.corpus
    const places = soundPlaces(member)
    const isShared = (item: number): boolean =>
      items[concept.first + item]!.places.some((at) => places.includes(at))
    return [...pieces.keys()].filter(
      (at) => pieces[at]!.form.id === member.id && pieces[at]!.items.some(isShared),
    )
  }

  #reasons({ concept, language, segments }: Member, cells: Cells, columns: readonly Column[]): Reason[] {
    return cells.flatMap((segment, at): Reason | Reason[] => {
      const all = [...columns[at]!].filter(([other]) => other !== language)
      if (segment === null || all.length === 0) return []
      const sound = unstressed(segments[segment]!)
      const known = (this.#sites.get(`${language} ${sound}`) ?? []).filter(
        ({ example }) => example.concept !== concept,
      )
      const { answers, ...claim } = claimOf(sound, all, known)
      const sounds = [[language, sound] as const, ...answers].map(([language, sound]) => ({
        language,
        sound,
      }))
      return { segment, sounds, ...claim }
    })
  }

  #survey(suggestions: readonly Suggestion[], known: ReadonlyMap<string, Column[]>): void {
    for (const { concept, groups } of suggestions) {
      for (const group of groups) {
        const members = this.#membersOf(group.members).filter(({ loan }) => !loan)
        if (members.length < 2) continue
        const key = JSON.stringify(
          members.map(({ language, segments, spans }) => [language, segments, spans]),
        )
        const columns = known.get(key) ?? columnsOf(members, alignStretches(members, this.#scores).rows)
        this.#aligned.set(key, columns)
        const example = { concept, set: group.set, forms: [...new Set(members.map(({ id }) => id))] }
        for (const column of columns) {
          const site = { column, example }
          for (const [language, sound] of column) {
            const name = `${language} ${sound}`
            ;(this.#sites.get(name) ?? this.#sites.set(name, []).get(name)!).push(site)
          }
        }
      }
    }
  }
}
