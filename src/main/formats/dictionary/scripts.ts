/** A writing system that Charis SIL does not cover. */
export interface Script {
  /** As fontspec names it. */
  name: string
  /** The class of its characters, for a regular expression with the flag `v`. */
  letters: string
  isRightToLeft: boolean
  /** The best first: Noto, which Linux and Overleaf have, then those of macOS and Windows. */
  fonts: string[]
  /** The font that Word has for it on Windows. */
  wordFont?: string
}

/** Its name in Unicode, which is Noto's too; its font on Windows; other fonts; and its name in fontspec, if that differs. */
type Row = [unicode: string, windows?: string, others?: string[], fontspec?: string]

const [historic, indic, times] = ['Segoe UI Historic', 'Nirmala UI', 'Times New Roman']

const rightToLeft: Row[] = [
  ['Arabic', times, ['Scheherazade New', 'Amiri', 'Geeza Pro']],
  ['Hebrew', times, ['Ezra SIL', 'Arial Hebrew']],
  ['Syriac', historic, ['Estrangelo Edessa']],
  ['Thaana', 'MV Boli'],
  ['NKo', 'Ebrima', [], "N'Ko"],
  ['Adlam', 'Ebrima'],
  ['Kharoshthi', historic, [], 'Kharosthi'],
  ...[
    ...['Phoenician', 'Imperial Aramaic', 'Old South Arabian', 'Old Turkic'],
    ...['Inscriptional Pahlavi', 'Inscriptional Parthian', 'Lydian'],
  ].map((name): Row => [name, historic]),
  ...[
    ...['Avestan', 'Mandaic', 'Samaritan', 'Old North Arabian', 'Nabataean', 'Palmyrene'],
    ...['Manichaean', 'Sogdian', 'Hanifi Rohingya', 'Old Hungarian'],
  ].map((name): Row => [name]),
]

const leftToRight: Row[] = [
  ['Greek', times, ['Gentium Plus', 'DejaVu Serif']],
  ['Ethiopic', 'Ebrima', ['Abyssinica SIL', 'Kefa', 'Nyala']],
  ['Tibetan', 'Microsoft Himalaya', ['Jomolhari', 'Kailasa']],
  ['Myanmar', 'Myanmar Text', ['Padauk', 'Myanmar MN']],
  ['Thai', 'Leelawadee UI', ['Thonburi']],
  ['Lao', 'Leelawadee UI', ['Lao MN']],
  ['Khmer', 'Leelawadee UI', ['Khmer MN']],
  ['Armenian', 'Sylfaen', ['Mshtakan']],
  ['Georgian', 'Sylfaen', ['Helvetica Neue']],
  ['Hangul', 'Malgun Gothic', ['AppleMyungjo']],
  ['Mongolian', 'Mongolian Baiti'],
  ['Cherokee', 'Gadugi', ['Plantagenet Cherokee']],
  ['Canadian Aboriginal', 'Gadugi', ['Euphemia UCAS'], 'Canadian Syllabics'],
  ['Tifinagh', 'Ebrima'],
  ['Vai', 'Ebrima'],
  ['Yi', 'Microsoft Yi Baiti'],
  ['Javanese', 'Javanese Text'],
  ['Tai Le', 'Microsoft Tai Le'],
  ['New Tai Lue', 'Microsoft New Tai Lue', [], 'Tai Lu'],
  ['Meetei Mayek', indic, [], 'Meitei Mayek'],
  ['Cuneiform', historic, [], 'Sumero-Akkadian Cuneiform'],
  ['Old Persian', historic, [], 'Old Persian Cuneiform'],
  ['Ugaritic', historic, [], 'Ugaritic Cuneiform'],
  ['Bengali', indic, ['Bangla Sangam MN']],
  ...[
    'Devanagari',
    'Gurmukhi',
    'Gujarati',
    'Oriya',
    'Tamil',
    'Telugu',
    'Kannada',
    'Malayalam',
    'Sinhala',
  ].map((name): Row => [name, indic, [`${name} Sangam MN`]]),
  ...[
    ...['Coptic', 'Gothic', 'Runic', 'Ogham', 'Glagolitic', 'Old Italic', 'Lycian', 'Carian', 'Brahmi'],
    'Egyptian Hieroglyphs',
  ].map((name): Row => [name, historic]),
  ...[
    ...['Linear B', 'Anatolian Hieroglyphs', 'Tangut', 'Lisu', 'Miao', 'Lepcha', 'Limbu', 'Newa', 'Ol Chiki'],
    ...['Chakma', 'Ahom', 'Cham', 'Kayah Li', 'Tai Tham', 'Tai Viet', 'Balinese', 'Sundanese', 'Batak'],
    ...['Buginese', 'Tagalog', 'Hanunoo', 'Grantha', 'Bamum', 'Osage'],
  ].map((name): Row => [name]),
]

/** Noto has a good face with serifs for these. */
const seriffed = new Set([
  ...['Ahom', 'Armenian', 'Balinese', 'Bengali', 'Devanagari', 'Ethiopic', 'Georgian', 'Grantha', 'Gujarati'],
  ...['Gurmukhi', 'Hebrew', 'Kannada', 'Khmer', 'Lao', 'Malayalam', 'Sinhala', 'Tamil', 'Tangut'],
  ...['Telugu', 'Thai', 'Tibetan'],
])
const ownNoto: Record<string, string[]> = {
  Arabic: ['Noto Naskh Arabic', 'Noto Sans Arabic'],
  Greek: ['Noto Serif'],
  Hangul: ['Noto Serif CJK KR', 'Noto Sans CJK KR'],
}

function scriptOf([unicode, wordFont, others = [], name = unicode]: Row, isRightToLeft: boolean): Script {
  const property = unicode === 'NKo' ? 'Nko' : unicode.replaceAll(' ', '_')
  const noto = ownNoto[unicode] ?? [
    ...(seriffed.has(unicode) ? [`Noto Serif ${unicode}`] : []),
    `Noto Sans ${unicode}`,
  ]
  return {
    name,
    letters: String.raw`\p{scx=${property}}`,
    isRightToLeft,
    fonts: [...noto, ...others, ...(wordFont ? [wordFont] : [])],
    wordFont,
  }
}

/** Chinese characters, with kana and their punctuation. No font has them all. */
export const han: Script = {
  name: 'CJK',
  letters: String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Bopomofo}\u3000\uFF01-\uFF60]`,
  isRightToLeft: false,
  fonts: [
    ...['Noto Serif CJK TC', 'Source Han Serif TC', 'Songti TC', 'PMingLiU', 'SimSun', 'SimSun-ExtB'],
    ...['Noto Sans CJK TC', 'Hiragino Mincho ProN', 'Yu Mincho', 'HanaMinB'],
  ],
}

/** A character that several scripts share goes to the first, unless it follows a letter of another. */
export const scripts: readonly Script[] = [
  han,
  ...rightToLeft.map((row) => scriptOf(row, true)),
  ...leftToRight.map((row) => scriptOf(row, false)),
]
