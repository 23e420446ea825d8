// The list of words to ask for in the field, on paper or as a table.
import {
  type FieldList,
  type FieldQuestion,
  type QuestionnaireFormat,
  stakeLabels,
} from '../../../shared/prediction/contract.ts'
import { bold, type Document, italic, joined, type Run, type Section } from '../dictionary/document.ts'
import { docx, pdf } from '../dictionary/format.ts'
import { formatDelimited } from '../table/delimited.ts'

const advice =
  'The words that would settle most come first. Ask for the meaning, and for related meanings, before you say an expected form aloud. ' +
  'No expected form is attested. Its percentage is the chance that it is exactly right, if the language has kept the word.'

const percent = ({ confidence }: FieldQuestion): string =>
  confidence === null ? '' : `${Math.round(100 * confidence)}%`
const why = ({ stakes }: FieldQuestion): string => stakes.map((stake) => stakeLabels[stake]).join(', ')

function rowOf(question: FieldQuestion, place: number): Run[][] {
  const { gloss, code, expected, alternatives, cognates } = question
  return [
    [String(place + 1)],
    [gloss ? `${gloss} (${code})` : `set ${code}`],
    [
      bold(expected),
      ` ${percent(question)}`,
      ...(alternatives.length > 0 ? ['; or ', alternatives.join(', ')] : []),
    ],
    joined(
      cognates.map(({ language, text }) => [language && `${language} `, italic(text)]),
      ', ',
    ),
    [],
  ]
}

function sectionOf({ name, missing, questions }: FieldList['languages'][number]): Section {
  return {
    title: name,
    blocks: [
      {
        kind: 'text',
        runs: [
          `Missing words: ${questions.length} of ${missing}. Speaker, place and date: ${'_'.repeat(50)}`,
        ],
      },
      {
        kind: 'table',
        shares: [0.06, 0.19, 0.22, 0.28, 0.25],
        header: ['No.', 'Meaning (set)', 'Expected', 'Compare', 'Heard'].map((text) => [text]),
        rows: questions.map(rowOf),
      },
    ],
  }
}

function documentOf({ languages }: FieldList, name: string): Document {
  return { title: `${name}: a questionnaire`, subtitle: advice, sections: languages.map(sectionOf) }
}

function tableOf({ languages }: FieldList): string[][] {
  return [
    [
      'Language',
      'Gloss',
      'Predicted reflex (not attested)',
      'Alternatives',
      'Confidence',
      'Compare',
      'Would settle',
      'Set',
    ],
    ...languages.flatMap(({ name, questions }) =>
      questions.map((question) => [
        name,
        question.gloss,
        question.expected,
        question.alternatives.join('; '),
        percent(question),
        question.cognates.map(({ language, text }) => `${language} ${text}`.trim()).join('; '),
        why(question),
        question.code,
      ]),
    ),
  ]
}

/** For a PDF, it is the page to print. */
export function formatQuestionnaire(order: {
  list: FieldList
  name: string
  format: QuestionnaireFormat
}): string | Promise<Uint8Array> {
  const { list, name, format } = order
  return format === 'predictions'
    ? formatDelimited(tableOf(list), ',')
    : { docx, pdf }[format].writeDocument(documentOf(list, name))
}
