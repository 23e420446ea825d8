import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Tokenizer as Library } from '@huggingface/tokenizers'
import { onFile } from '../file-errors.ts'

/** What is used of the library, whose own types do not resolve under Node's rules. */
export interface Tokenizer {
  encode(text: string, options: { add_special_tokens: boolean }): { ids: (number | undefined)[] }
  decode(ids: (number | undefined)[]): string
  token_to_id(token: string): number | undefined
  id_to_token(id: number): string | undefined
}

export function openTokenizer(folder: string): Tokenizer {
  const path = join(folder, 'tokenizer.json')
  const definition = JSON.parse(onFile('read', path, () => readFileSync(path, 'utf8'))) as object
  // Tidying the spaces around punctuation would join segments such as ' and ? to their neighbours.
  return new Library(definition, { clean_up_tokenization_spaces: false })
}

/**
 * The characters of `segments`, composed (NFC), that do not survive encoding and decoding, in order of first use.
 * Flan-T5 has no token for ŋ, and it turns ʰ into h.
 */
export function unwritable(tokenizer: Tokenizer, segments: Iterable<string>): string[] {
  const characters = new Set([...segments].flatMap((segment) => [...segment.normalize('NFC')]))
  return [...characters].filter((character) => {
    const { ids } = tokenizer.encode(character, { add_special_tokens: false })
    return ids.length === 0 || tokenizer.decode(ids).trim() !== character.trim()
  })
}
