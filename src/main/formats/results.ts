import { comparisonHeader, comparisonLatexStart } from './comparison-table.ts'
import type { Format } from './format.ts'
import { opening } from './signatures.ts'
import { tabbedEndings } from './table/delimited.ts'

/** Version 0.1.0 wrote these columns alone. */
const firstCandidateColumns =
  'ID RANK PROTOFORM SCORE GLOSS BEAM_RANK BEAM_SCORE REFLEX_SCORE DERIVES PREDICTED CONFIDENCE'.split(' ')
export const candidatesHeader = [...firstCandidateColumns, 'ALTERNATIVES', 'TEXT']

export const cognatesHeader = 'ID COGID CONFIDENCE DOCULECT CONCEPT FORM TOKENS COGIDS SPANS'.split(' ')

export const revisionsHeader = 'RANK KIND SOUNDS SCORE CONDITION REASON SETS OTHER_SETS'.split(' ')

export const findsHeader = 'ID RANK SET SCORE CHANCE VERDICT DOCULECT FORM GLOSS SET_GLOSS'.split(' ')

export const reflexesHeader = 'ID LANGUAGE RANK REFLEX SCORE CONFIDENCE GLOSS TEXT'.split(' ')

const startsWithLine = (line: string) => (bytes: Buffer) => opening(bytes).startsWith(`${line}\n`)

/** The outputs whose content an operation makes for itself. */
export const results = {
  candidates: {
    name: 'a tab-separated table of candidates',
    endings: tabbedEndings,
    isOwn: (bytes: Buffer) =>
      [candidatesHeader, firstCandidateColumns].some((header) => startsWithLine(header.join('\t'))(bytes)),
  },
  revisions: {
    name: 'a tab-separated table of revisions',
    endings: tabbedEndings,
    isOwn: startsWithLine(revisionsHeader.join('\t')),
  },
  cognates: {
    name: 'a tab-separated table of cognates',
    endings: tabbedEndings,
    isOwn: startsWithLine(cognatesHeader.join('\t')),
  },
  finds: {
    name: 'a tab-separated table of finds',
    endings: tabbedEndings,
    isOwn: startsWithLine(findsHeader.join('\t')),
  },
  'comparison-tsv': {
    name: 'a tab-separated comparison',
    endings: tabbedEndings,
    isOwn: startsWithLine(comparisonHeader.join('\t')),
  },
  'comparison-latex': {
    name: 'a comparison in LaTeX',
    endings: ['tex', 'txt'],
    isOwn: startsWithLine(comparisonLatexStart),
  },
  reflexes: {
    name: 'a tab-separated table of predicted reflexes',
    endings: tabbedEndings,
    isOwn: startsWithLine(reflexesHeader.join('\t')),
  },
  predictions: { name: 'a comma-separated table of predictions', endings: ['csv', 'txt'] },
  profile: { name: 'a tab-separated profile', endings: tabbedEndings },
  project: { name: 'a project', endings: ['urform'] },
} satisfies Record<string, Format>
