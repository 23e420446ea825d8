export interface Named {
  name: string
  /** Other names that a tree may use for it, such as its CLDF id and its Glottocode. */
  aliases?: readonly string[]
}

const folded = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .trim()
const lettersOf = (name: string): string => folded(name).replace(/[^\p{L}\p{M}\p{N}]|[ʼʻ]/gu, '')

/** A name without case, punctuation or diacritics. */
export const nameKey = (name: string): string => lettersOf(name).normalize('NFKD').replace(/\p{M}/gu, '')

/** Glottolog writes `Chuukese [chuu1238][chk]-l-`. */
export function glottologLabel(label: string): { name: string; code?: string } {
  const [, name = label, code] = /^(.+?)\s*\[([a-z\d]{4}\d{4})\](?:\[\w{3}\])?(?:-l-)?$/.exec(label) ?? []
  return { name, code }
}

/** Finds the languages that a label may mean: those that fit it in the strictest way in which any does. */
export function nameMatcher<Language extends Named>(
  languages: readonly Language[],
): (label: string) => Language[] {
  const by = (key: (name: string) => string, namesOf = ({ name }: Named): readonly string[] => [name]) => {
    const entries = languages.flatMap((language) =>
      [...new Set(namesOf(language).map(key))].filter(Boolean).map((name) => ({ name, language })),
    )
    const index = Map.groupBy(entries, ({ name }) => name)
    return (label = ''): Language[] | undefined => index.get(key(label))?.map(({ language }) => language)
  }
  const [exact, caseless, byLetters, loose] = [by(String), by(folded), by(lettersOf), by(nameKey)]
  const byAlias = by(folded, ({ aliases = [] }) => aliases)
  return (label) => {
    const { name, code } = glottologLabel(label)
    return (
      exact(label) ?? caseless(name) ?? byAlias(name) ?? byLetters(name) ?? byAlias(code) ?? loose(name) ?? []
    )
  }
}

/** Those of a language's kept columns that identify it. */
export function aliasesIn(extra: Readonly<Record<string, string>> = {}): string[] {
  return Object.keys(extra).flatMap((header) =>
    /^(id|glottocode|glottolog_?name|iso(639p3code)?|abbr(eviation)?)$/i.test(header) ? extra[header]! : [],
  )
}

/** Whether a name says that its language is reconstructed. "Old" and "Middle" do not. */
export const isProtoName = (name: string): boolean => /^(\*|(pre[- _]?)?proto)/i.test(name.trim())
