import type { Word } from '../../../core/lexicon/cognates.ts'
import { type PretrainedName, pretrainedNames, type Shortfall } from '../../../shared/pretrained/weights.ts'
import type { WeightsView } from '../../../shared/pretrained/contract.ts'
import { cacheFolder } from '../../pretrained/cache.ts'
import { contents } from '../../pretrained/contents.ts'
import { install, type Watch } from '../../pretrained/install.ts'
import { sizeOf } from '../../pretrained/releases.ts'
import { addressOf, folderSource, hubSource } from '../../pretrained/sources.ts'
import { folderOf, isPresent } from '../../pretrained/store.ts'
import { openTokenizer, unwritable } from '../../pretrained/tokenizer.ts'
import type { Corpus } from '../training/corpus.ts'

export { free as freeWeights } from '../../pretrained/contents.ts'

/** It needs no network. */
export function weightsView(): WeightsView {
  return {
    folder: cacheFolder(),
    models: pretrainedNames.map((name) => ({
      name,
      bytes: sizeOf(name),
      address: addressOf(name),
      present: isPresent(name),
    })),
    items: contents(),
  }
}

/** Takes a model's files from `folder`, or downloads them if that is null. Answers false if it was cancelled. */
export async function obtainWeights(
  name: PretrainedName,
  folder: string | null,
  watch: Watch,
): Promise<boolean> {
  try {
    await install(name, folder === null ? hubSource(name) : folderSource(name, folder), watch)
    return true
  } catch (error) {
    if (watch.signal.aborted) return false
    throw error
  }
}

/** Counts over the protoforms that could teach and the reflexes that a model would be shown. */
export function shortfallOf(name: PretrainedName, { sets }: Corpus): Shortfall {
  const protoforms = sets.flatMap(({ protoform }) => (protoform ? [protoform] : []))
  const reflexes = sets.flatMap(({ evidence }) => evidence.reflexes.map(({ segments }) => segments))
  const lacking = unwritable(openTokenizer(folderOf(name)), new Set([...protoforms, ...reflexes].flat()))
  const tallies = new Map(lacking.map((character) => [character, { character, protoforms: 0, reflexes: 0 }]))

  function count(kind: 'protoforms' | 'reflexes', words: readonly Word[]): Shortfall['reflexes'] {
    let affected = 0
    for (const word of words) {
      const found = [...new Set(word.join(' ').normalize('NFC'))].flatMap((each) => tallies.get(each) ?? [])
      for (const tally of found) tally[kind] += 1
      if (found.length > 0) affected += 1
    }
    return { affected, total: words.length }
  }

  return {
    protoforms: count('protoforms', protoforms),
    reflexes: count('reflexes', reflexes),
    characters: [...tallies.values()].sort((a, b) => b.protoforms + b.reflexes - a.protoforms - a.reflexes),
  }
}
