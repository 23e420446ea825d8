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
  /** Whether it names the next sound or edge and no more, so that it can join others in a set. */
  isNeighbour: boolean
}

export type Side = 'before' | 'after'

const costs = { broad: 0.6, sound: 0.9, natural: 1, distant: 1.2, further: 0.8 }

const naturalClasses = [
  ...['front', 'back', 'high', 'mid', 'low', 'round', 'nasal', 'long'].map((name) => `${name} V`),
  ...['voiced', 'voiceless', 'nasal', 'labial', 'coronal', 'velar', 'aspirated'].map((name) => `${name} C`),
  ...['voiced obstruent', 'obstruent', 'sonorant C', 'stop', 'fricative', 'affricate', 'liquid', 'glide'],
]

interface Name extends Pick<Context, 'text' | 'cost'> {
  /** The kinds of mark that it names. */
  named: Tiers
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

  /**
   * What holds on one side of a place. `outward` is the rest of the word on that side, the nearest segment first.
   * `changed` is the kind of mark that the rule would change.
   */
  of(side: Side, outward: readonly Phone[], changed: Tiers): Context[] {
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
        ),
      )
      this.#described.set(question, contexts)
    }
    return this.#described.get(question)!
  }

  #describe(side: Side, word: readonly Phone[], seesWordSo: (named: Tiers) => boolean): Context[] {
    const found = new Set<Context>()
    const keep = (context: Context, named: Tiers): void => {
      if (!seesWordSo(named)) return
      if (!this.#contexts.has(context.text)) this.#contexts.set(context.text, context)
      found.add(this.#contexts.get(context.text)!)
    }
    const add = (path: Omit<Name, 'cost'> | null, cost: number, phone: Phone | undefined): void => {
      for (const name of this.#namesOf(phone)) {
        const parts = path ? [path.text, name.text] : [name.text]
        const text = (side === 'before' ? parts.reverse() : parts).join(' ')
        keep({ text, cost: cost + name.cost, isNeighbour: !path }, name.named | (path?.named ?? 0))
      }
    }
    const sounds = word.filter(isSound)
    const isConsonant = ({ kind }: Phone): boolean => kind === 'consonant' || kind === 'glide'
    add(null, 0, sounds[0])
    if (sounds[0]) add(this.#namesOf(sounds[0])[0]!, costs.further, sounds[1])
    if (sounds[0] && isConsonant(sounds[0]) && sounds[1])
      add({ text: written(sounds[0].segment), named: 0 }, costs.distant + costs.further, sounds[1])
    // The next vowel or tone, or the edge if there is none.
    const beyond = sounds.find((phone) => !isConsonant(phone))
    add({ text: 'C₀', named: 0 }, costs.distant, beyond)
    const tone = sounds.findIndex(({ kind }) => kind === 'tone')
    if (side === 'after' && tone > 0 && word.slice(0, tone + 1).every(isSound))
      add({ text: '…', named: 0 }, costs.distant, sounds[tone])
    if (side === 'before' && sounds.length > 0 && sounds.length === word.length) {
      for (const { text, cost, named } of this.#namesOf(sounds.at(-1)))
        keep({ text: `# ${text} …`, cost: cost + costs.distant, isNeighbour: false }, named)
    }
    return [...found]
  }

  /** The classes of a sound, the broadest first, and then the sound itself. */
  #namesOf(phone: Phone | undefined): Name[] {
    if (!phone) return [{ text: '#', cost: costs.broad, named: 0 }]
    if (!this.#names.has(phone)) {
      const own = [...new Set([this.#phonology.unmarked(phone, phone.carried), phone])].map(
        ({ segment, tier }) => ({ text: written(segment), cost: costs.sound, named: tier }),
      )
      // Vowels that share a diacritic, as for creak or a tone, are a class too.
      const marks = phone.kind === 'vowel' ? (phone.key.match(/[^\P{M}\u0303]/gu) ?? []) : []
      const marked = marks.map((mark) => ({ text: `V${mark}`, cost: costs.natural, named: 0 }))
      this.#names.set(phone, [...this.#classes.filter(({ test }) => test(phone)), ...marked, ...own])
    }
    return this.#names.get(phone)!
  }
}
