export interface Field {
  line: number
  /** Without its backslash. */
  marker: string
  text: string
}

/** The fields of a file in Standard Format. A line without a marker continues the field above it. */
export function parseFields(text: string): Field[] {
  const fields: Field[] = []
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const [, marker, rest = ''] = /^\s*\\(\S+)(.*)$/s.exec(line) ?? []
    if (marker) fields.push({ line: index + 1, marker, text: rest })
    else if (fields.length > 0) fields.at(-1)!.text += ` ${line}`
  }
  // The header, as in `\_sh v3.0`, is about the file. `|fv{le-}` only sets a word in another font.
  return fields
    .filter(({ marker }) => !marker.startsWith('_'))
    .map((field) => ({
      ...field,
      text: field.text
        .replace(/\|\w+\{([^{}]*)\}/g, '$1')
        .replace(/\s+/g, ' ')
        .trim(),
    }))
}
