import { declaredTones } from '../../../core/tones/declared.ts'

const tones = /[\p{N}˥-˩꜀-꜖]/gu
const signs = /[\p{P}\p{Z}*†+=<>◦ˈˌːˑ]|\u035C|\u0361/gu
const collator = new Intl.Collator('en', { numeric: true })
const letterCollator = new Intl.Collator('en', { sensitivity: 'base' })

function lettersOf(form: string): string {
  const toneless = declaredTones().reduceRight((rest, tone) => rest.replaceAll(tone, ''), form.normalize())
  return toneless.replace(tones, '').replace(signs, '').replaceAll('ɡ', 'g').normalize('NFKD')
}

/**
 * Sorts by the Unicode Collation Algorithm (UTS #10), which puts an IPA letter after the Latin letter that it
 * resembles. Asterisks, brackets, boundaries, stress, length and tone only settle ties. Equal forms keep their order.
 */
export function sortedByForm<Item>(items: readonly Item[], formOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, form: formOf(item), letters: lettersOf(formOf(item)) }))
    .sort((one, other) => collator.compare(one.letters, other.letters) || compareText(one.form, other.form))
    .map(({ item }) => item)
}

/** The order of glosses and other ordinary text. */
export function compareText(one: string, other: string): number {
  return collator.compare(one, other) || Number(one > other) - Number(one < other)
}

/** The letter that a form is filed under; empty if it has none. */
export function initialOf(form: string): string {
  const [initial = ''] = lettersOf(form)
  return initial.toLowerCase()
}

export function isSameLetter(one: string, other: string): boolean {
  return letterCollator.compare(one, other) === 0
}
