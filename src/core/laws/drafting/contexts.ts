import { naturalClass, type Test } from '../classes.ts'
import { type Tiers, tiers } from '../marks.ts'
import { isSound, type Phone, type Phonology } from '../phonology.ts'
import { written } from '../tokens.ts'

/** Something that a rule may ask of one side of a sound. */
export interface Context {
  /** In the notation of rules. */
  text: string
  /** How many sets it must gain to be worth saying. */
  cost: number
  /** What it takes the next sound for, if it asks no more than that. Only such contexts join in a set. */
  neighbour: 'vocalic' | 'consonant' | 'tone' | 'edge' | null
  /** The sound that it names, if it is one neighbour and no class. */
  sound: string | null
  /** Whether it asks the quality of a vowel beyond the next sound, which only a vowel's own quality heeds. */
  isHarmonic: boolean
}

export type Side = 'before' | 'after'

/** What holds on each side of a place. */
export type Surroundings = Record<Side, readonly Context[]>

const costs = { broad: 0.6, sound: 0.9, natural: 1, distant: 1.2, further: 0.8, harmonic: 0.5 }

const naturalClasses = [
  ...['front', 'back', 'high', 'mid', 'low', 'round', 'nasal', 'long'].map((name) => `${name} V`),
  ...['voiced', 'voiceless', 'nasal', 'labial', 'coronal', 'velar', 'aspirated'].map((name) => `${name} C`),
  ...['voiced obstruent', 'obstruent', 'sonorant C', 'stop', 'fricative', 'affricate', 'liquid', 'glide'],
  'glottalised C',
]

interface Name extends Pick<Context, 'text' | 'cost'> {
  /** The kinds of mark that it names. */
  named: Tiers
  sound?: string
}

const isBroad = ({ text }: Name): boolean => ['V', 'C', '#', '[tone]'].includes(text)
const isConsonant = ({ kind }: Phone): boolean => kind === 'consonant' || kind === 'glide'

function neighbourOf(phone: Phone | undefined, { text }: Name): Context['neighbour'] {
  if (!phone) return 'edge'
  if (phone.kind === 'tone') return 'tone'
  const isGlide = phone.kind === 'glide' && (text === '[glide]' || text === written(phone.segment))
  return phone.kind === 'vowel' || isGlide ? 'vocalic' : 'consonant'
}

const tonesAndStress = tiers.tone | tiers.stress

/** Describes the surroundings of places in words. Equal descriptions are one object. */
export class Contexts {
  readonly #phonology: Phonology
  readonly #classes: (Name & { test: Test })[]
  readonly #names = new Map<Phone, Name[]>()
  readonly #contexts = new Map<string, Context>()
  readonly #described = new Map<string, Context[]>()

  constructor(phonology: Phonology) {
    this.#phonology = phonology
    const named = (text: string, names: string, cost: number): Name & { test: Test } => ({
      text,
      cost,
      named: names === 'tone' ? tonesAndStress : 0,
      test: naturalClass(phonology, names.split(' ')),
    })
    this.#classes = [
      named('V', 'V', costs.broad),
      named('C', 'C', costs.broad),
      named('[tone]', 'tone', costs.broad),
      ...naturalClasses.map((names) => named(`[${names}]`, names, costs.natural)),
    ]
  }

  /** What holds around the segments of a word from `start` up to `end`, which are none for an insertion. */
  around(word: readonly Phone[], start: number, end: number): Surroundings {
    const changed = end > start ? word[start]!.tier : 0
    return {
      before: this.#on('before', word.slice(0, start).reverse(), changed),
      after: this.#on('after', word.slice(end), changed),
    }
  }

  /** The names of the classes that hold all of these sounds, the broadest first. */
  classesOf(phones: readonly Phone[]): string[] {
    return this.#classes.filter(({ test }) => phones.every(test)).map(({ text }) => text)
  }

  /** `outward` is the rest of the word on that side, the nearest first. `changed` is the kind of mark that would change. */
  #on(side: Side, outward: readonly Phone[], changed: Tiers): Context[] {
    const end = outward.findIndex(({ kind }) => kind === 'break')
    const word = end < 0 ? outward : outward.slice(0, end)
    const question = `${side} ${changed} ${word.map(({ id }) => id).join()}`
    if (!this.#described.has(question)) {
      const present = word.reduce((all, { tier }) => all | tier, 0) & tonesAndStress
      // A context holds as the word looks to it, and that depends on the marks that it names itself.
      const views = new Set(
        [0, tiers.tone, tiers.stress, present].map((named) => (named | changed) & present),
      )
      const contexts = [...views].flatMap((seen) =>
        this.#describe(
          side,
          word.filter(({ tier }) => !(tier & ~seen)),
          (named) => ((named | changed) & present) === seen,
          changed !== 0,
        ),
      )
      this.#described.set(question, contexts)
    }
    return this.#described.get(question)!
  }

  /**
   * Beyond the next sound, a context tells only the shape of the word, the quality of the next vowel, the syllable's
   * tone or, for a tone, the initial. Anything else that fits at a distance fits by chance.
   */
  #describe(
    side: Side,
    word: readonly Phone[],
    seesWordSo: (named: Tiers) => boolean,
    isForTone: boolean,
  ): Context[] {
    const found = new Set<Context>()
    const keep = (names: readonly Name[], cost: number, traits: Partial<Context> = {}): void => {
      if (!seesWordSo(names.reduce((all, { named }) => all | named, 0))) return
      const text = (side === 'before' ? names.toReversed() : names).map((name) => name.text).join(' ')
      if (!this.#contexts.has(text)) {
        const whole = cost + names.at(-1)!.cost
        this.#contexts.set(text, {
          text,
          cost: whole,
          neighbour: null,
          sound: null,
          isHarmonic: false,
          ...traits,
        })
      }
      found.add(this.#contexts.get(text)!)
    }
    const sign = (text: string): Name => ({ text, cost: 0, named: 0 })
    const beyond = (path: Name, cost: number, phone: Phone | undefined, isOverConsonants: boolean): void => {
      for (const name of this.#namesOf(phone)) {
        if (isBroad(name) || phone?.kind === 'tone') keep([path, name], cost)
        else if (phone?.kind === 'vowel' && isOverConsonants)
          keep([path, name], cost + costs.harmonic, { isHarmonic: true })
      }
    }
    const sounds = word.filter(isSound)
    const [next, second] = sounds
    for (const name of this.#namesOf(next))
      keep([name], 0, { neighbour: neighbourOf(next, name), sound: name.sound ?? null })
    if (next) beyond(this.#namesOf(next)[0]!, costs.further, second, isConsonant(next))
    if (next && second && isConsonant(next)) {
      const [own, broadest] = [this.#namesOf(next), this.#namesOf(second)[0]!]
      for (const name of own.filter(({ text, sound }) => sound ?? text === '[nasal C]'))
        keep([name, broadest], costs.distant + costs.further)
    }
    beyond(
      sign('C₀'),
      costs.distant,
      sounds.find((phone) => !isConsonant(phone)),
      true,
    )
    const tone = sounds.findIndex(({ kind }) => kind === 'tone')
    if (side === 'after' && tone > 0 && word.slice(0, tone + 1).every(isSound))
      beyond(sign('…'), costs.distant, sounds[tone], false)
    if (side === 'before' && isForTone && next && sounds.length === word.length) {
      for (const name of this.#namesOf(sounds.at(-1)))
        keep([sign('…'), name, sign('#')], name.cost + costs.distant)
    }
    return [...found]
  }

  /** The classes of a sound, the broadest first, and then the sound itself. */
  #namesOf(phone: Phone | undefined): Name[] {
    if (!phone) return [{ text: '#', cost: costs.broad, named: 0 }]
    if (!this.#names.has(phone)) {
      const own = [...new Set([this.#phonology.unmarked(phone, phone.carried), phone])].map(
        ({ segment, tier }) => ({ text: written(segment), cost: costs.sound, named: tier, sound: segment }),
      )
      // Vowels that share a diacritic, as for creak or a tone, are a class too.
      const marks = phone.kind === 'vowel' ? (phone.key.match(/[^\P{M}\u0303]/gu) ?? []) : []
      const marked = marks.map((mark) => ({ text: `V${mark}`, cost: costs.natural, named: 0 }))
      this.#names.set(phone, [...this.#classes.filter(({ test }) => test(phone)), ...marked, ...own])
    }
    return this.#names.get(phone)!
  }
}
