import { fromXsampa } from '../../../core/phonology/xsampa.ts'

export interface PaletteSymbol {
  ipa: string
  /** On a dotted circle, if it is a diacritic. */
  shown: string
  /** Its X-SAMPA, if it has any. */
  code?: string
}

/** What a plain keyboard lacks, in X-SAMPA where there is a code. A ˋ stands for a backtick. */
const groups = {
  Stops: String.raw`tˋ dˋ J\ ɡ G\ ? >\ b_< d_< J\_< g_< G\_< O\ |\ !\ =\ |\|\ ȶ ȡ`,
  Fricatives: String.raw`p\ B T D S Z sˋ zˋ s\ z\ C j\ G X R X\ ?\ h\ K K\ W H\ <\ x\ `,
  Sonorants: String.raw`F nˋ J ȵ N N\ B\ R\ 4 rˋ l\ P r\ r\ˋ M\ H 5 lˋ L L\ `,
  Vowels: String.raw`I Y 2 E 9 { & 1 } @\ 8 @ 3 3\ 6 M U 7 V O A Q @ˋ ɿ ʅ`,
  Modifiers: String.raw`: :\ _h ʱ _w _j _G _?\ _> _n ᵐ ᵑ _l ˋ _ " % ₁ ₂ ₃`,
  Diacritics: String.raw`~ = _^ _0 _v _t _k _} _d _a _m _+ _- _r _o _" _X _A _q`,
  Tones: String.raw`_T _H _M _L _B _R _F ˥ ˦ ˧ ˨ ˩ _1 _2 _3 _4 _5 ^ !`,
}

function symbolOf(written: string): PaletteSymbol {
  const code = written.replace('ˋ', '`')
  const ipa = fromXsampa(code)
  return { ipa, shown: /^\p{M}/u.test(ipa) ? `◌${ipa}` : ipa, code: ipa === code ? undefined : code }
}

export const palette = Object.entries(groups).map(([name, codes]) => ({
  name,
  symbols: codes.trim().split(' ').map(symbolOf),
}))
