import { cached } from '../cache.ts'
import type { Postulate } from '../correspondences/postulates.ts'
import { commonest, tally } from '../correspondences/tally.ts'
import { UserError } from '../errors.ts'
import { pathTo } from '../family/node.ts'
import type { Word } from '../lexicon/cognates.ts'
import { sameWord } from '../lexicon/evidence.ts'
import { optionsOf, tokenFor } from '../phonology/alternatives.ts'
import { kindOf } from '../phonology/ipa.ts'
import { analysed } from '../phonology/segments.ts'
import { type Branch, revisedLaws } from './branches.ts'
import { Deriver } from './deriver.ts'
import type { Names } from './law-text.ts'
import { lawsAfterMerge, lawsAfterRename, lawsAfterSplit } from './laws.ts'
import { inventoryOf, type Place, type Reconstruction, soundsIn } from './reconstruction.ts'
import type { Merge, Rename, Revision, SplitByEnvironment, SplitByPattern } from './revision.ts'
import { partsByEnvironment, partsByPattern, postulateAfter, readEnvironment } from './splitting.ts'
import { checkSymbols, symbolsOf } from './symbols.ts'

/** A reconstruction with what derives reflexes from its protoforms. */
export interface State extends Reconstruction {
  deriver: Deriver
}

/** What a sound becomes: one other, or several that are left open. Undefined if it stays. */
type Heirs = (sound: string) => readonly string[] | undefined

function changedToken(token: string, heirs: Heirs): string {
  if (soundsIn(token).every((sound) => heirs(sound) === undefined)) return token
  const options = optionsOf(analysed(token)).flatMap((option) =>
    option.reduce<Word[]>(
      (starts, sound) =>
        starts.flatMap((start) => (heirs(sound.normalize()) ?? [sound]).map((heir) => [...start, heir])),
      [[]],
    ),
  )
  const changed = tokenFor([...new Map(options.map((option) => [option.join(), option])).values()])
  return changed === analysed(token).normalize() ? token : changed
}

const changedProto = (proto: string | null, heirs: Heirs): string | null =>
  proto &&
  proto
    .split(' ')
    .map((token) => changedToken(token, heirs))
    .join(' ')

const changedPostulate = (postulate: Postulate, heirs: Heirs): Postulate => ({
  ...postulate,
  proto: changedProto(postulate.proto, heirs),
  splits: postulate.splits.map((split) => ({ ...split, proto: changedProto(split.proto, heirs) })),
})

/** `change` gives each segment's successor. Laws follow only where there are any, or `always`. */
function changed(
  before: State,
  change: (token: string, form: number, at: number) => string,
  postulates: () => readonly Postulate[],
  lawsAfter: (branch: Branch) => readonly string[],
  always = false,
): State {
  const protoforms = new Map(
    [...before.protoforms].map(([form, word]) => {
      const after = word.map((token, at) => change(token, form, at))
      return [form, sameWord(word, after) ? word : after]
    }),
  )
  const deriver = new Deriver(before.deriver.attestation, protoforms, before.deriver.tones)
  const laws =
    before.laws.size > 0 || always
      ? revisedLaws(before.laws, [before.deriver, deriver], lawsAfter)
      : before.laws
  return { protoforms, postulates: postulates(), laws, deriver }
}

function substituted(
  before: State,
  names: Names,
  lawsAfter: (branch: Branch) => readonly string[],
  always = false,
): State {
  const heirs: Heirs = (sound) => (names.has(sound) ? [names.get(sound)!] : undefined)
  const postulates = (): Postulate[] =>
    before.postulates.map((postulate) => changedPostulate(postulate, heirs))
  return changed(before, (token) => changedToken(token, heirs), postulates, lawsAfter, always)
}

/** One sound at a time, since each may leave the laws at another line, unless one takes another's symbol. */
function rename(before: State, { names }: Pick<Rename, 'names'>): State {
  const pairs = names.map(({ from, to }) => [from, to] as const)
  const isChain = names.some(({ to }) => names.some(({ from }) => from === to))
  return (isChain ? [new Map(pairs)] : pairs.map((pair) => new Map([pair]))).reduce(
    (state, each) => substituted(state, each, (branch) => lawsAfterRename(branch, each)),
    before,
  )
}

function merge(before: State, { sounds, into, condition }: Merge): State {
  if (!inventoryOf(before).has(into)) {
    if (sounds.length < 2)
      throw new UserError(`No protoform has *${into}. Choose a second sound to merge, or rename the first.`)
    const renamed = rename(before, { names: [{ from: sounds.at(-1)!, to: into }] })
    return merge(renamed, { kind: 'merge', sounds: sounds.slice(0, -1), into, condition })
  }
  if (condition)
    readEnvironment(condition, into, before.deriver.phonology(before.deriver.attestation.node.proto!))
  return sounds.reduceRight((state, sound, index) => {
    const own = index === 0 ? condition : undefined
    return substituted(
      state,
      new Map([[sound, into]]),
      (branch) => lawsAfterMerge(branch, sound, into, own),
      Boolean(own),
    )
  }, before)
}

function split(before: State, revision: SplitByPattern | SplitByEnvironment): State {
  const { sound } = revision
  const { node, forms, places } = before.deriver.attestation
  const byPattern = revision.kind === 'splitByPattern' ? partsByPattern(revision) : null
  const byEnvironment =
    revision.kind === 'splitByEnvironment'
      ? partsByEnvironment(revision, before.deriver.phonology(node.proto!))
      : null
  const decided = [...before.protoforms].flatMap(([form, segments]) =>
    segments.flatMap((token, at) => {
      if (!soundsIn(token).includes(sound)) return []
      const place = places().get(form)?.[at]
      const parts =
        byPattern?.(place?.signature ?? place?.reflexes ?? {}) ??
        byEnvironment!({ ...forms.get(form)!, segments }, at)
      return { key: `${form} ${at}`, place, parts }
    }),
  )
  const empty = revision.parts.find(
    ({ to }) => !decided.some(({ parts }) => parts.length === 1 && parts[0] === to),
  )
  if (empty)
    throw new UserError(
      'environment' in empty
        ? `No protoform has *${sound} in the environment ${empty.environment}. Change it, or if such sets were deleted, do without this revision.`
        : `No set shows the patterns of *${empty.to} and no others. Choose other patterns, or if its sets were deleted, do without this revision.`,
    )

  const to =
    (parts: readonly string[]): Heirs =>
    (each) =>
      each === sound ? parts : undefined
  const certain = decided.flatMap(({ place, parts }): { place: Place; to: string } | [] =>
    place && parts.length === 1 ? { place, to: parts[0]! } : [],
  )
  const byPostulate = Map.groupBy(certain, ({ place }) => place.postulate)
  const postulates = (): Postulate[] =>
    before.postulates.map((postulate) =>
      byPattern
        ? changedPostulate(postulate, to(byPattern(postulate.signatures[0]?.reflexes ?? {})))
        : postulateAfter(postulate, byPostulate.get(postulate.id) ?? [], (proto, part) =>
            changedProto(proto, to([part])),
          ),
    )
  const sounds = tally(decided.flatMap(({ parts }) => parts)).map(([part]) => part)
  const reflexesIn = (language: number): Map<string, string | undefined> => {
    const below = node.witnesses.filter((witness) => pathTo(node, witness).includes(language))
    const reflexOf = (part: string, languages: number[]): string | undefined =>
      commonest(
        certain.flatMap(({ place, to }) =>
          to === part ? languages.flatMap((id) => place.reflexes[id] ?? []) : [],
        ),
      )
    return new Map(sounds.map((part) => [part, reflexOf(part, [language]) ?? reflexOf(part, below)]))
  }
  const partsAt = new Map(decided.map(({ key, parts }) => [key, parts]))
  return changed(
    before,
    (token, form, at) =>
      partsAt.has(`${form} ${at}`) ? changedToken(token, to(partsAt.get(`${form} ${at}`)!)) : token,
    postulates,
    (branch) => lawsAfterSplit(branch, sound, reflexesIn(branch.language)),
  )
}

/** A capital that is given to a tone is a tone, unless another language has it as a sound. */
function withTones(state: State, revision: Revision): State {
  const { attestation, protoforms, tones } = state.deriver
  const isTone = (sound: string): boolean => tones.includes(sound) || kindOf(sound) === 'tone'
  const { old, made } = symbolsOf(revision)
  const inventory = inventoryOf(state)
  const added = made.filter(
    (symbol, at) =>
      isTone(old[revision.kind === 'rename' ? at : 0]!) &&
      /^\p{Lu}/u.test(symbol) &&
      !(isTone(symbol) || inventory.has(symbol) || attestation.isUsedElsewhere(symbol)),
  )
  return added.length > 0
    ? { ...state, deriver: new Deriver(attestation, protoforms, [...tones, ...added]) }
    : state
}

/** A reconstruction after a `tidied` revision. One that cannot be made is refused, with what to do about it. */
export function revise(state: State, revision: Revision): State {
  checkSymbols(revision, inventoryOf(state))
  const before = withTones(state, revision)
  if (revision.kind === 'rename') return rename(before, revision)
  return revision.kind === 'merge' ? merge(before, revision) : split(before, revision)
}

/** Each witness's reflexes, with what a reconstruction makes of them. All states of one node list them in one order. */
export const outcomesOf = cached(({ deriver, laws }: State) =>
  [...deriver.attestation.reflexes].flatMap(([language, reflexes]) => {
    const judge = deriver.judge(laws, language)
    return reflexes.map((each) => ({
      language,
      set: each.set,
      preform: each.preform,
      reflex: each.reflex,
      outcome: judge(each),
    }))
  }),
)
