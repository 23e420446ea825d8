export type Position = 'superscript' | 'subscript'

const range = (first: number, last: number): string =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, at) => first + at))

/** Each of `shifted` under the character that Unicode derives it from. */
function byPlainForm(shifted: string, others: Record<string, string>): Map<string, string> {
  const derived = [...shifted].map((each) => [each.normalize('NFKC'), each] as const)
  return new Map([...derived.filter(([plain, each]) => plain !== each), ...Object.entries(others)])
}

const forms: Record<Position, Map<string, string>> = {
  superscript: byPlainForm(
    [
      range(0x10783, 0x107ba),
      range(0x1d2c, 0x1d61),
      range(0x1d9b, 0x1dbf),
      'ʰʱʲʳʴʵʶʷʸˠˡˢˣˤᵸⁱⁿⱽꟲꟳꟴꟸꟹꭩ⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾',
    ].join(''),
    { ʔ: 'ˀ', '-': '⁻' },
  ),
  subscript: byPlainForm('ₐₑₒₓₔₕₖₗₘₙₚₛₜᵢᵣᵤᵥᵦᵧᵨᵩᵪⱼ₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎', { '-': '₋' }),
}

/** What means the same at any height, or is raised or lowered already. */
const unmoved = /[\s\p{M}\p{Lm}\p{Sk}\p{No}'’*,.⁺-⁾₊-₎]/u

/** Raised or lowered text in Unicode's own characters, `h` as `ʰ`. Those that it is `lacking` stay on the line. */
export function shift(text: string, position: Position): { text: string; lacking: string[] } {
  const lacking: string[] = []
  const shifted = [...text].map((character) => {
    const [base = '', ...marks] = character.normalize('NFD')
    const form = forms[position].get(base)
    if (form) return form + marks.join('')
    if (!unmoved.test(character)) lacking.push(character)
    return character
  })
  return { text: shifted.join(''), lacking }
}
