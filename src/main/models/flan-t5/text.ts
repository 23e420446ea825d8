import type { Evidence, Reflex, Word } from '../../../core/lexicon/cognates.ts'
import type { Tokenizer } from '../../pretrained/tokenizer.ts'
import { inOrder, placesOf } from '../witnesses/canonical-order.ts'
import { marks } from './pretrained.ts'

/** The words of Dinu et al. (2024). */
const instruction = 'What is the etymon given the following cognates:'

/** How SentencePiece marks the start of a word. */
const wordStart = '▁'

/** What reading back pays for passing over a character that belongs to no segment. */
const strayCost = 1000

/** How a project's words become text. It is saved with a model. */
export interface Conventions {
  /** Whether words are cut into the tokenizer's own pieces, and not into letters. */
  subwords: boolean
  /** The most tokens in a prompt. */
  promptLength: number
  /** The id and the name of each language, in the order in which a prompt has them. */
  names: readonly (readonly [number, string])[]
  /** Each segment of the training protoforms, and how often it occurs there. */
  inventory: readonly (readonly [string, number])[]
}

/** Turns cognate sets into prompts, protoforms into tokens, and tokens back into the project's segments. */
export class Text {
  private readonly tokenizer: Tokenizer
  private readonly conventions: Conventions
  private readonly names: Map<number, string>
  private readonly places: Map<number, number>
  private readonly encoded = new Map<string, number[]>()
  private readonly spellings: { segment: string; text: string; cost: number }[]

  constructor(tokenizer: Tokenizer, conventions: Conventions) {
    this.tokenizer = tokenizer
    this.conventions = conventions
    this.names = new Map(conventions.names)
    this.places = placesOf([...this.names.keys()])
    const total = conventions.inventory.reduce((sum, [, count]) => sum + count, 0)
    this.spellings = conventions.inventory
      .map(([segment, count]) => ({
        segment,
        text: this.textOf(this.letters([segment])),
        cost: Math.log(total / count),
      }))
      .filter(({ text }) => text !== '')
  }

  /** The instruction, then "Language: word" for each daughter's main form. A long prompt loses its end. */
  prompt({ reflexes }: Evidence): number[] {
    const lines = [...Map.groupBy(inOrder(reflexes, this.places), ({ language }) => language)].flatMap(
      ([language, [main]]) => [
        ...this.pieces(`${this.names.get(language) ?? `Language ${language}`}:`),
        ...this.word((main as Reflex).segments),
      ],
    )
    return [...[...this.pieces(instruction), ...lines].slice(0, this.conventions.promptLength - 1), marks.end]
  }

  word(segments: Word): number[] {
    return this.conventions.subwords ? this.pieces(segments.join('')) : this.letters(segments)
  }

  /** A token for each character, or whatever the tokenizer makes of one that has none. */
  letters(segments: Word): number[] {
    return segments
      .flatMap((segment) => [...segment.normalize('NFC')])
      .flatMap((character) => {
        const own = this.tokenizer.token_to_id(character)
        if (own !== undefined && own !== marks.unknown) return [own]
        return this.pieces(character).filter((token) => this.tokenizer.id_to_token(token) !== wordStart)
      })
  }

  /** The likeliest segments, by their frequency, that are spelled as these tokens are. */
  segmentsOf(tokens: readonly number[]): Word {
    const text = this.textOf(tokens)
    const best = [{ segments: [] as Word, cost: 0 }]
    for (let end = 1; end <= text.length; end++) {
      const before = best[end - 1] as (typeof best)[number]
      let found = { segments: before.segments, cost: before.cost + strayCost }
      for (const spelling of this.spellings) {
        const start = text.endsWith(spelling.text, end) ? best[end - spelling.text.length] : undefined
        if (start && start.cost + spelling.cost < found.cost)
          found = { segments: [...start.segments, spelling.segment], cost: start.cost + spelling.cost }
      }
      best.push(found)
    }
    return best.at(-1)?.segments ?? []
  }

  private pieces(text: string): number[] {
    const tokens =
      this.encoded.get(text) ??
      this.tokenizer
        .encode(text.normalize('NFC'), { add_special_tokens: false })
        .ids.map((token) => token ?? marks.unknown)
    this.encoded.set(text, tokens)
    return tokens
  }

  private textOf(tokens: readonly number[]): string {
    const piece = (token: number): string =>
      token === marks.unknown ? '\uFFFD' : (this.tokenizer.id_to_token(token) ?? '')
    return tokens.map(piece).join('').replaceAll(wordStart, '')
  }
}
