import { naturalClass, type Test } from '../classes.ts'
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

type Name = Pick<Context, 'text' | 'cost'>

/** Describes the surroundings of places in words. Equal descriptions are one object. */
export class Contexts {
  readonly #classes: (Name & { test: Test })[]
  readonly #names = new Map<Phone, Name[]>()
  readonly #contexts = new Map<string, Context>()
  readonly #described = new Map<string, Context[]>()

  constructor(phonology: Phonology) {
    const named = (text: string, names: string, cost: number): Name & { test: Test } => ({
      text,
      cost,
      test: naturalClass(phonology, names.split(' ')),
    })
    this.#classes = [
      named('V', 'V', costs.broad),
      named('C', 'C', costs.broad),
      named('[tone]', 'tone', costs.broad),
      ...naturalClasses.map((names) => named(`[${names}]`, names, costs.natural)),
    ]
  }

  /** What holds on one side of a place. `outward` is the rest of the word on that side, the nearest segment first. */
  of(side: Side, outward: readonly Phone[]): Context[] {
    const end = outward.findIndex(({ kind }) => kind === 'break')
    const word = end < 0 ? outward : outward.slice(0, end)
    const question = `${side} ${word.map(({ id }) => id).join()}`
    if (!this.#described.has(question)) this.#described.set(question, this.#describe(side, word))
    return this.#described.get(question)!
  }

  #describe(side: Side, word: readonly Phone[]): Context[] {
    const found = new Set<Context>()
    const add = (path: string[], cost: number, phone: Phone | undefined): void => {
      for (const name of this.#namesOf(phone)) {
        const parts = [...path, name.text]
        const text = (side === 'before' ? parts.reverse() : parts).join(' ')
        const context = { text, cost: cost + name.cost, isNeighbour: path.length === 0 }
        if (!this.#contexts.has(text)) this.#contexts.set(text, context)
        found.add(this.#contexts.get(text)!)
      }
    }
    const sounds = word.filter(isSound)
    const isConsonant = ({ kind }: Phone): boolean => kind === 'consonant' || kind === 'glide'
    add([], 0, sounds[0])
    if (sounds[0]) add([this.#namesOf(sounds[0])[0]!.text], costs.further, sounds[1])
    if (sounds[0] && isConsonant(sounds[0]) && sounds[1])
      add([written(sounds[0].segment)], costs.distant + costs.further, sounds[1])
    // The next vowel or tone, or the edge if there is none.
    const beyond = sounds.find((phone) => !isConsonant(phone))
    add(['C₀'], costs.distant, beyond)
    const tone = sounds.findIndex(({ kind }) => kind === 'tone')
    if (side === 'after' && tone > 0 && word.slice(0, tone + 1).every(isSound))
      add(['…'], costs.distant, sounds[tone])
    if (side === 'before' && sounds.length > 0 && sounds.length === word.length) {
      for (const { text, cost } of this.#namesOf(sounds.at(-1))) {
        const initial = { text: `# ${text} …`, cost: cost + costs.distant, isNeighbour: false }
        if (!this.#contexts.has(initial.text)) this.#contexts.set(initial.text, initial)
        found.add(this.#contexts.get(initial.text)!)
      }
    }
    return [...found]
  }

  /** The classes of a sound, the broadest first, and then the sound itself. */
  #namesOf(phone: Phone | undefined): Name[] {
    if (!phone) return [{ text: '#', cost: costs.broad }]
    if (!this.#names.has(phone)) {
      const own = { text: written(phone.segment), cost: costs.sound }
      // Vowels that share a diacritic, as for creak or a tone, are a class too.
      const marks = phone.kind === 'vowel' ? (phone.key.match(/[^\P{M}\u0303]/gu) ?? []) : []
      const marked = marks.map((mark) => ({ text: `V${mark}`, cost: costs.natural }))
      this.#names.set(phone, [...this.#classes.filter(({ test }) => test(phone)), ...marked, own])
    }
    return this.#names.get(phone)!
  }
}
