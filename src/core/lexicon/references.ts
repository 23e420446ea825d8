/** The references of a source such as `Meier2005[12; 14]; Lee1999;`, which has two. */
export function referencesIn(source: string, separator = ';'): string[] {
  const references: string[] = []
  for (const piece of source.split(separator)) {
    const isInBrackets = /\[[^\]]*$/.test(references.at(-1) ?? '')
    references.push(isInBrackets ? references.pop()! + separator + piece : piece)
  }
  return references.map((reference) => reference.trim()).filter((reference) => reference !== '')
}
