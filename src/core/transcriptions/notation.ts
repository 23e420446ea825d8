// eSpeak NG's "IPA" is its own phoneme names, mapped letter by letter unless a voice's table gives a symbol. What is
// left of those names means different things in different voices. The rules here follow the tables of version 1.51.

export interface Notation {
  /** IPA by the phoneme as it is printed. */
  printed?: Record<string, string>
  /** IPA by eSpeak NG's own name, for phonemes that it prints as another or as `?`. */
  named?: Record<string, string>
  /** Signs that mark a variant of a sound, and no other sound. */
  variants?: RegExp
  /** A sound that the voice gives as two phonemes, and the one that it is. They are IPA, with a space between. */
  pairs?: Record<string, string>
  /** Whether tones are pitch contours, of which only the first digit is printed, or the numbers of categories. */
  tones?: 'contours' | 'categories'
  /** Spellings that the voice is known to misread, each with what goes wrong. */
  faults?: [RegExp, string][]
}

const aspirated = (...sounds: string[]): Record<string, string> =>
  Object.fromEntries(sounds.map((sound) => [`${sound} h`, `${sound}ʰ`]))
const rudimentary: Notation = {
  tones: 'categories',
  faults: [[/./, 'this voice misreads many vowels and tone marks']],
}

/** By the language of the voice. */
const notations: Record<string, Notation> = {
  am: { faults: [[/[ጸ-ፇ]/u, 'the ejective of ጸ and ፀ comes as t s']] },
  ar: { named: { Z: 'ðˤ', 's[': 'sˤ', 't[': 'tˤ' }, variants: /(?<=[aiu])\./ },
  chr: { tones: 'contours', variants: /`/ },
  cmn: { tones: 'contours', printed: { 'i.': 'ʅ', i̪: 'ɿ', 'o-': 'ɤ', onɡ: 'oŋ' } },
  da: { printed: { '?a': 'ʔa', '?ɑ': 'ʔɑ' } },
  de: { named: { UR: 'ʊɾ', iR: 'iɾ' } },
  et: { printed: { 's^': 'sʲ', 't^': 'tʲ', 'd^': 'dʲ' } },
  fr: { variants: /-/ },
  hak: { tones: 'categories', printed: { 'i.': 'ɨ', 'o-': 'ɤ' } },
  // Its stops without aspiration are the ejectives.
  ka: { printed: { p: 'pʼ', t: 'tʼ', k: 'kʼ', q: 'qʼ', ts: 'tsʼ', c: 'tʃʼ', tʃ: 'tʃʰ' } },
  ko: {
    printed: { 'p-': 'p͈', 't-': 't͈', 'd-': 't͈', 'k-': 'k͈', 'q-': 'k͈', 's-': 's͈' },
    named: { 'tS;-': 'tɕ͈' },
    pairs: { ...aspirated('t', 'tɕ'), 'tʃ h': 'tɕʰ' },
  },
  ky: { printed: { oe: 'œ', 'oe:': 'œː' }, variants: /-/ },
  lv: { variants: /[`-]/ },
  mk: { printed: { 'k^': 'c' } },
  ml: { printed: { 'r.': 'ɻ' } },
  my: rudimentary,
  om: { named: { y: 'j' } },
  pa: { tones: 'categories' },
  qu: {
    pairs: {
      ...aspirated('p', 't', 'tʃ', 'k', 'q'),
      ...Object.fromEntries(['pʼ', 'tʼ', 'tʃʼ', 'kʼ', 'qʼ'].map((sound) => [`${sound} ʔ`, sound])),
    },
    faults: [[/ch['’ʼ]/i, 'ch’ may be spelled out as letters']],
  },
  ru: { variants: /\^/ },
  shn: { tones: 'categories' },
  sv: { printed: { sx: 'ɧ' }, faults: [[/rt/i, 'the retroflex of rt may come as plain t']] },
  th: rudimentary,
  tn: { printed: { K: 'tɬʰ' }, variants: /-/ },
  vi: { tones: 'categories', printed: { t: 'tʰ', 'e-': 'ĕ', 'ɔ-': 'oj', 'ə-': 'əj' }, variants: /[+-]/ },
  // Its names are the letters of Jyutping.
  yue: {
    tones: 'categories',
    printed: {
      ...{ b: 'p', p: 'pʰ', d: 't', t: 'tʰ', ɡ: 'k', k: 'kʰ', z: 'ts', c: 'tsʰ', nɡ: 'ŋ' },
      ...{
        aa: 'aː',
        aai: 'aːi',
        aau: 'aːu',
        a: 'ɐ',
        ai: 'ɐi',
        au: 'ɐu',
        oe: 'œ',
        eo: 'ɵ',
        eoi: 'ɵy',
        yu: 'y',
      },
      ...{ anɡ: 'ɐŋ', aanɡ: 'aːŋ', enɡ: 'eŋ', inɡ: 'iŋ', onɡ: 'oŋ', unɡ: 'uŋ', oenɡ: 'œŋ' },
    },
  },
}

const regular: Notation = {}

export function notationOf(voice: string): Notation {
  return notations[voice === 'ltg' ? 'lv' : voice.split('-')[0]!] ?? regular
}

const retroflex: Record<string, string> = { t: 'ʈ', d: 'ɖ', n: 'ɳ', s: 'ʂ', z: 'ʐ', l: 'ɭ', r: 'ɽ', ts: 'ʈʂ' }
const leftovers: Record<string, string> = {
  ...{ S: 'ʃ', Z: 'ʒ', N: 'ŋ', X: 'χ', A: 'ɑ', K: 'ɬ', Φ: 'ɸ' },
  ...{ ':': 'ː', '[': '\u032A', 'u"': 'ʉ', 'n^': 'ɲ', 'ɣ^': 'ɰ' },
}

/** A printed phoneme with the signs that mean the same in every voice turned into IPA. */
export function withIpaSigns(phoneme: string): string {
  return phoneme
    .replace(/[SZNXAKΦ:[]|u"|[nɣ]\^/g, (sign) => leftovers[sign]!)
    .replace(/(ts|[tdnszlr])\./, (_, sound: string) => retroflex[sound]!)
    .replace(/(?<=[ptckqsʃ])`/, 'ʼ')
    .replace(/(?<=[mnɲŋlr])#/, '\u0325')
    .replace(/(?<=[mnŋlr])-/, '\u0329')
    .replace(/(?<=[ptʈckqsʃɕʂ])‗?h/, 'ʰ')
    .replace(/(\p{Lm})\1+/gu, '$1')
}
