// The list of words to ask for in the field.
import { parse } from 'node:path'
import { UserError } from '../../../core/errors.ts'
import { pathTo, type ProtoNode } from '../../../core/family/node.ts'
import { editDistance } from '../../../core/alignment/pairwise.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { isBoundary } from '../../../core/phonology/segments.ts'
import { promiseOf, type Stake, stakesOf, survivalIn, worthOf } from '../../../core/prediction/fieldwork.ts'
import { fewestWords, type Guess } from '../../../core/prediction/predictor.ts'
import { write } from '../../../core/profiles/orthography.ts'
import type {
  FieldChoice,
  FieldList,
  FieldQuestion,
  QuestionnaireFormat,
} from '../../../shared/prediction/contract.ts'
import type { Project } from '../../project/project.ts'
import { orthographiesOf } from '../../project/queries/orthographies.ts'
import { languagesOf } from '../../project/queries/summary.ts'
import { type Destination, guardOutput, projectInputs } from '../export/guard.ts'
import { printed, type Printer } from '../export/printing.ts'
import type { JobContext } from '../workspace/job.ts'
import { learnable, predictGaps, setsWithGaps, type SetWithGaps } from './gaps.ts'

interface Gap {
  set: SetWithGaps
  language: number
  stakes: Stake[]
  promise: number
}

const [guessesAsked, alternativesShown, cognatesShown] = [8, 2, 3]
/** A rarer alternative only distracts. */
const leastConfidence = 0.02

async function gapsIn(
  project: Project,
  sets: readonly SetWithGaps[],
  node: ProtoNode,
  languages: readonly number[],
  chosen: readonly number[] | null,
): Promise<Gap[]> {
  const survival = survivalIn(sets)
  const branchOf = (language: number): number => pathTo(node, language)[0]!
  const wanted = chosen && new Set(chosen)
  const gaps: Gap[] = []
  await project.read(async (sql) => {
    for (const set of sets.filter(({ id }) => wanted?.has(id) ?? true)) {
      for (const language of set.missing.filter((each) => languages.includes(each))) {
        const stakes = stakesOf(set, language, branchOf)
        gaps.push({ set, language, stakes, promise: promiseOf(set, stakes, survival(set, language)) })
      }
      await sql.pause()
    }
  })
  return gaps.sort((one, other) => other.promise - one.promise)
}

/** It learns from every set, and stores nothing. */
export async function fieldList(
  project: Project,
  node: ProtoNode,
  choice: FieldChoice,
  job: JobContext,
): Promise<FieldList> {
  const sets = await setsWithGaps(project, node)
  const names = new Map((await project.read(languagesOf)).map(({ id, name }) => [id, name]))
  const { enough, tooFew } = learnable(sets, node)
  const isChosen = (language: number): boolean => (choice.language ?? language) === language
  const languages = enough.filter(isChosen)
  if (languages.length === 0)
    throw new UserError(
      `To predict a language, Urform needs ${fewestWords} of its words in sets with a cognate. Add some to sets first.`,
    )
  const most = choice.most ?? Infinity
  const byLanguage = Map.groupBy(
    await gapsIn(project, sets, node, languages, choice.sets),
    ({ language }) => language,
  )
  const bySet = [
    ...Map.groupBy(
      [...byLanguage.values()].flatMap((gaps) => gaps.slice(0, most)),
      ({ set }) => set,
    ),
  ]
  const questions = bySet.map(([set, gaps]) => ({ set, languages: gaps.map(({ language }) => language) }))
  const answers = questions.length > 0 ? await predictGaps(sets, node, questions, guessesAsked, job) : []
  const orthographies = await project.read(orthographiesOf, [...names.keys()])
  const written = (language: number, segments: Word): string =>
    (language === node.proto || node.reconstructed.includes(language) ? '*' : '') +
    write(segments, orthographies.get(language))

  function questionOf({ set, language, stakes }: Gap, [best, ...others]: readonly Guess[]): FieldQuestion {
    const expected = written(language, best!.segments)
    const likely = others
      .filter(({ confidence }) => (confidence ?? 1) >= leastConfidence)
      .toSorted((one, other) => (other.confidence ?? 0) - (one.confidence ?? 0))
    // A boundary cannot be heard.
    const [, ...alternatives] = Map.groupBy([best!, ...likely], ({ segments }) =>
      written(
        language,
        segments.filter((segment) => !isBoundary(segment)),
      ),
    ).values()
    const distanceOf = (word: { language: number; segments: Word }): number =>
      word.language === node.proto ? -1 : editDistance(word.segments, best!.segments)
    return {
      ...{ set: set.id, code: set.code, gloss: set.gloss, stakes, expected, confidence: best!.confidence },
      alternatives: alternatives
        .slice(0, alternativesShown)
        .map(([first]) => written(language, first!.segments)),
      cognates: set.words
        .toSorted((one, other) => distanceOf(one) - distanceOf(other))
        .slice(0, cognatesShown)
        .map((word) => ({
          language: word.language === node.proto ? '' : names.get(word.language)!,
          text: written(word.language, word.segments),
        })),
    }
  }

  const predicted = bySet
    .flatMap(([, gaps], place) => gaps.map((gap, at) => ({ gap, guesses: answers[place]![at]! })))
    .filter(({ guesses }) => guesses.length > 0)
    .map((each) => ({ ...each, worth: worthOf(each.gap.promise, each.guesses[0]!) }))
    .sort((one, other) => other.worth - one.worth)
  const listed = Map.groupBy(predicted, ({ gap }) => gap.language)
  return {
    languages: languages
      .filter((language) => listed.has(language))
      .map((language) => ({
        name: names.get(language)!,
        missing: byLanguage.get(language)!.length,
        questions: listed.get(language)!.map(({ gap, guesses }) => questionOf(gap, guesses)),
      })),
    tooFew: tooFew.filter(isChosen).map((language) => names.get(language)!),
  }
}

export async function saveFieldList(
  project: Project,
  list: FieldList,
  destination: Destination,
  format: QuestionnaireFormat,
  printer: Printer,
): Promise<void> {
  const output = await guardOutput(destination, format, projectInputs(project))
  const { name } = parse(project.path)
  const content = await project.pool.run(
    'formats',
    'formatQuestionnaire',
    { list, name, format },
    project.closing,
  )
  await output.write(format === 'pdf' ? await printed(String(content), printer, project.closing) : content)
}
