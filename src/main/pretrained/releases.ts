import type { PretrainedName } from '../../shared/pretrained/weights.ts'

export interface PinnedFile {
  name: string
  bytes: number
  sha256: string
}

/** The files of a model, as its makers published them on Hugging Face. */
export interface Release {
  repository: string
  /** The commit whose files have these hashes. */
  revision: string
  /** The small ones come first, so that a wrong source is refused at once. */
  files: PinnedFile[]
}

const tokenizer: PinnedFile = {
  name: 'tokenizer.json',
  bytes: 2_424_064,
  sha256: 'fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a',
}

export const releases: Record<PretrainedName, Release> = {
  'flan-t5-small': {
    repository: 'google/flan-t5-small',
    revision: '0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab',
    files: [
      {
        name: 'config.json',
        bytes: 1401,
        sha256: '439aa0fecf5a5546a1def68b1fc45e538e2c94528ce805378daf091e2bf6e4de',
      },
      tokenizer,
      {
        name: 'model.safetensors',
        bytes: 307_867_048,
        sha256: '495fa51e204676f1a857a9fc13c4c89f3f5ba9f480b898cebca02add25e6d749',
      },
    ],
  },
  'flan-t5-base': {
    repository: 'google/flan-t5-base',
    revision: '7bcac572ce56db69c1ea7c8af255c5d7c9672fc2',
    files: [
      {
        name: 'config.json',
        bytes: 1404,
        sha256: '7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940',
      },
      tokenizer,
      {
        name: 'model.safetensors',
        bytes: 990_345_061,
        sha256: '1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8',
      },
    ],
  },
}

export function sizeOf(name: PretrainedName): number {
  return releases[name].files.reduce((sum, { bytes }) => sum + bytes, 0)
}
