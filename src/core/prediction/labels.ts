import type { Word } from '../lexicon/cognates.ts'
import { similarityOf, type Sound, soundOf } from '../phonology/sound-classes.ts'

/** The label of no segments: a gap, or the edge of a word. */
export const nothing = 0

/** What a word's shape is made of. */
export const shapes = { edge: 0, consonant: 1, vowel: 2, tone: 3, boundary: 4 } as const

/** Numbers for what a word can have in one slot: nothing, a segment, or several segments. */
export class Labels {
  /** By label, the labels of its single segments. */
  readonly parts: number[][] = [[]]
  /** By label, what its first segment has: its shape, sound class, letters and diacritics, each as a number. */
  readonly shape: number[] = [shapes.edge]
  readonly soundClass: number[] = [0]
  readonly letters: number[] = [0]
  readonly marks: number[] = [0]
  readonly #words: Word[] = [[]]
  readonly #sounds: (Sound | null)[] = [null]
  readonly #ids = new Map([['', nothing]])
  readonly #names = new Map([['', 0]])
  readonly #similarities: number[][] = [[]]

  of(segments: Word): number {
    const text = segments.join(' ')
    const known = this.#ids.get(text)
    if (known !== undefined) return known
    const parts = segments.length > 1 ? segments.map((segment) => this.of([segment])) : [this.#words.length]
    const sound = soundOf(segments[0]!)
    const { kind } = sound
    this.#ids.set(text, this.#words.length)
    this.parts.push(parts)
    this.shape.push(shapes[kind === 'glide' || kind === 'other' ? 'consonant' : kind])
    this.soundClass.push(this.#numbered(sound.soundClass))
    this.letters.push(this.#numbered(sound.letters || sound.segment))
    const marks = sound.segment.normalize('NFD').replace(/[^\P{L}\p{Lm}]/gu, '_')
    this.marks.push(this.#numbered(`${this.shape.at(-1)} ${marks}`))
    this.#sounds.push(segments.length === 1 ? sound : null)
    this.#similarities.push([])
    return this.#words.push(segments) - 1
  }

  wordOf(labels: readonly number[]): Word {
    return labels.flatMap((label) => this.#words[label]!)
  }

  /** From 0 to 1. Only single segments are like anything but themselves. */
  similarity(left: number, right: number): number {
    const known = this.#similarities[left]![right]
    if (known !== undefined) return known
    const [one, other] = [this.#sounds[left], this.#sounds[right]]
    return (this.#similarities[left]![right] =
      one && other ? similarityOf(one, other) : Number(left === right))
  }

  #numbered(name: string): number {
    return this.#names.get(name) ?? this.#names.set(name, this.#names.size).size - 1
  }
}
