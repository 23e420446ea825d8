/** X-SAMPA (Wells 1995) and the IPA, in pairs. A dotted circle only carries a diacritic, and ˋ stands for a backtick. */
const chart = String.raw`
  A ɑ  B β  C ç  D ð  E ɛ  F ɱ  G ɣ  H ɥ  I ɪ  J ɲ  K ɬ  L ʎ  M ɯ  N ŋ  O ɔ  P ʋ  Q ɒ  R ʁ  S ʃ  T θ
  U ʊ  V ʌ  W ʍ  X χ  Y ʏ  Z ʒ  @ ə  { æ  } ʉ  1 ɨ  2 ø  3 ɜ  4 ɾ  5 ɫ  6 ɐ  7 ɤ  8 ɵ  9 œ  & ɶ  ? ʔ

  h\ ɦ  j\ ʝ  l\ ɺ  p\ ɸ  r\ ɹ  s\ ɕ  v\ ʋ  x\ ɧ  z\ ʑ  B\ ʙ  G\ ɢ  H\ ʜ  I\ ᵻ  J\ ɟ  K\ ɮ  L\ ʟ  M\ ɰ
  N\ ɴ  O\ ʘ  R\ ʀ  U\ ᵿ  X\ ħ  @\ ɘ  3\ ɞ  ?\ ʕ  <\ ʢ  >\ ʡ  !\ ǃ  |\ ǀ  |\|\ ǁ  =\ ǂ  -\ ‿  || ‖

  dˋ ɖ  lˋ ɭ  nˋ ɳ  rˋ ɽ  r\ˋ ɻ  sˋ ʂ  tˋ ʈ  zˋ ʐ  @ˋ ɚ  3ˋ ɝ  ˋ ˞
  b_< ɓ  d_< ɗ  g_< ɠ  J\_< ʄ  G\_< ʛ

  " ˈ  % ˌ  : ː  :\ ˑ  ' ʲ  ^ ꜛ  ! ꜜ  ~ ◌̃  = ◌̩  _ ◌͡
  _h ʰ  _j ʲ  _w ʷ  _G ˠ  _?\ ˤ  _> ʼ  _l ˡ  _n ⁿ
  _~ ◌̃  _= ◌̩  _0 ◌̥  _v ◌̬  _t ◌̤  _k ◌̰  _^ ◌̯  _} ◌̚  _" ◌̈  _+ ◌̟  _- ◌̠  _x ◌̽  _X ◌̆  _e ◌̴
  _a ◌̺  _d ◌̪  _m ◌̻  _N ◌̼  _A ◌̘  _q ◌̙  _O ◌̹  _c ◌̜  _o ◌̞  _r ◌̝
  _T ◌̋  _H ◌́  _M ◌̄  _L ◌̀  _B ◌̏  _R ◌̌  _/ ◌̌  _F ◌̂  _\ ◌̂  _1 ¹  _2 ²  _3 ³  _4 ⁴  _5 ⁵  _6 ⁶
`

const symbols: ReadonlyMap<string, string> = new Map(
  Array.from(chart.matchAll(/(\S+) ◌?(\S+)/g), ([, code = '', ipa = '']) => [code.replace('ˋ', '`'), ipa]),
)

const longestCode = new RegExp(
  [...symbols.keys()]
    .sort((first, second) => second.length - first.length)
    .map((code) => code.replace(/[\\^$*+?{}|]/g, '\\$&'))
    .join('|'),
  'g',
)

/**
 * Turns X-SAMPA into IPA, in NFC: `t_S_ha:` gives `t͡ʃʰaː`. An underscore that starts no diacritic is a tie bar.
 * Everything else stays as it is, including the letter `g`.
 */
export function fromXsampa(text: string): string {
  return text.replace(longestCode, (code) => symbols.get(code) ?? code).normalize('NFC')
}
