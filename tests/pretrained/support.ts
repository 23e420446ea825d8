import { once } from 'node:events'
import { mkdirSync, truncateSync, writeFileSync } from 'node:fs'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import type { Release } from '../../src/main/pretrained/releases.ts'

/** A stand-in for the hub on this computer. Tests replace `answer`. */
export async function mockHub() {
  const server = createServer((request, response) => {
    hub.asked.push(request.url!)
    hub.answer(request.url!.split('/').at(-1)!, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const hub = {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    asked: [] as string[],
    answer: (_file: string, response: ServerResponse): unknown => response.writeHead(404).end(),
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
  return hub
}

/** A tokenizer of T5's kind that knows only these letters. */
export function toyTokenizer(letters: string): string {
  return JSON.stringify({
    added_tokens: [{ id: 0, content: '<unk>', special: true }],
    normalizer: { type: 'NFKC' },
    pre_tokenizer: { type: 'Metaspace', replacement: '▁', add_prefix_space: true },
    post_processor: null,
    decoder: { type: 'Metaspace', replacement: '▁', add_prefix_space: true },
    model: { type: 'Unigram', unk_id: 0, vocab: ['<unk>', '▁', ...letters].map((piece) => [piece, -1]) },
  })
}

/** Makes a model count as present, with a toy tokenizer and empty files of the pinned sizes. */
export function plant(folder: string, { files }: Release, letters: string): void {
  mkdirSync(folder, { recursive: true })
  for (const { name, bytes } of files) {
    const tokenizer = Buffer.from(toyTokenizer(letters))
    const padded = () => Buffer.concat([tokenizer, Buffer.alloc(bytes - tokenizer.length, ' ')])
    writeFileSync(join(folder, name), name === 'tokenizer.json' ? padded() : '')
    truncateSync(join(folder, name), bytes)
  }
}
