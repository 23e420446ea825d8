export const pretrainedNames = ['flan-t5-small', 'flan-t5-base'] as const
export type PretrainedName = (typeof pretrainedNames)[number]

/** In decimal units, as Hugging Face gives them. */
export function formatBytes(bytes: number): string {
  if (bytes >= 999.5e6) return `${(bytes / 1e9).toFixed(1)} GB`
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`
}

/** Something that takes up room in the cache. */
export interface CacheItem {
  /** A pretrained model's name, the hash of tuned weights, or `unfinished`. */
  id: string
  kind: 'pretrained' | 'tuned' | 'unfinished'
  bytes: number
  /** An ISO 8601 time. */
  stored: string
}

/** How far a tokenizer falls short of a project's forms. */
export interface Shortfall {
  /** Those that it cannot write, the one in most forms first. */
  characters: { character: string; protoforms: number; reflexes: number }[]
  protoforms: { affected: number; total: number }
  reflexes: { affected: number; total: number }
}

/** Puts a combining mark on a dotted circle, and a tie bar on two, so that it can be seen alone. */
export function visible(character: string): string {
  return character.replace(/^\p{M}/u, '◌$&').replace(/[\u035c-\u0362]/, '$&◌')
}

/** What the shortfall means for training, a sentence each for protoforms and reflexes. */
export function consequences({ protoforms, reflexes }: Shortfall): string[] {
  const share = ({ affected, total }: Shortfall['reflexes']): string =>
    `${affected.toLocaleString('en')} of ${total.toLocaleString('en')}`
  return [
    protoforms.affected > 0
      ? `They are in ${share(protoforms)} protoforms, which it cannot spell in full.`
      : 'They are in no protoform.',
    reflexes.affected > 0
      ? `They are in ${share(reflexes)} reflexes, which it cannot read in full.`
      : 'They are in no reflex.',
  ]
}
