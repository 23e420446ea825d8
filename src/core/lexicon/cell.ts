/** How the forms of one language in one set are written in a cell of the lexicon. */
export function joinCell(texts: readonly string[]): string {
  return texts.join('; ')
}

/** The forms typed into a cell. A semicolon inside brackets belongs to its form. */
export function splitCell(cell: string): string[] {
  const forms = cell.match(/(?:\([^()]*\)|\[[^[\]]*\]|[^;])+/g) ?? []
  return forms.map((form) => form.trim()).filter((form) => form !== '')
}

const noForm = /^(?:[-‐‑‒–—−]+|\?+|\*|\*\?|Ø|∅|#?[nN]\/[aA])$/

/** Whether a cell only says that there is no form. `ø` is a vowel, and `na` a word. */
export function isNoForm(text: string): boolean {
  return text === '' || noForm.test(text)
}

/** The forms of a text that was typed or pasted for one language of one set. */
export function formsIn(cell: string): string[] {
  return cell
    .split('\n')
    .flatMap(splitCell)
    .filter((text) => !isNoForm(text))
}

/** Whether every round bracket has its partner, as those of a note must if it is to follow its form in a cell. */
export function bracketsPair(text: string): boolean {
  let depth = 0
  for (const character of text) {
    if (character === '(') depth++
    else if (character === ')' && --depth < 0) return false
  }
  return depth === 0
}
