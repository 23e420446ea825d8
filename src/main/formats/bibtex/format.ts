import type { Format } from '../format.ts'

export const isBibtexName = (path: string): boolean => /\.bib(tex)?$/i.test(path)

export const bibtex: Format = {
  name: 'a BibTeX bibliography',
  endings: ['bib', 'bibtex', 'txt'],
  recognise: ({ kind, path }) => kind === 'text' && isBibtexName(path),
  refusal: 'It has no forms. Open a project, and import it under File › Bibliography.',
}
