import { UserError } from '../../../core/errors.ts'
import type { Word } from '../../../core/lexicon/cognates.ts'
import { attestedOnly, type ProtoNode } from '../../../core/family/node.ts'
import { evidenceOf } from '../../../core/lexicon/evidence.ts'
import { nearestReading } from '../../../core/phonology/alternatives.ts'
import { write } from '../../../core/profiles/orthography.ts'
import { isReadable } from '../../../core/training/word-length.ts'
import { followsOldProtoforms } from '../../project/exposures.ts'
import { currentModel, weightsOf } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import { orthographiesOf } from '../../project/queries/orthographies.ts'
import { languagesOf } from '../../project/queries/summary.ts'
import { Trainer } from '../../workers/trainer.ts'
import type { JobContext } from '../workspace/job.ts'
import { guessCount } from './open.ts'
import { predictionsFor } from './predictions.ts'

const header = [
  'Language',
  'Gloss',
  'Predicted reflex (not attested)',
  'Alternatives',
  'From the protoform',
  'Its status',
  'Set',
  'Predicted by',
]
const chunkSize = 64

/**
 * A list to check in the field, language by language: the likely reflexes wherever one of the sets has none.
 * They follow from the set's protoform, else its draft, else the model's proposal. The first row is the header.
 */
export async function missingReflexes(
  project: Project,
  node: ProtoNode,
  ids: readonly number[],
  job: JobContext,
): Promise<string[][]> {
  const { model, saved, daughters } = await project.read((sql) => {
    const model = currentModel(sql, node)
    if (!model)
      throw new UserError('Predicting reflexes needs a model. Accept a few protoforms, or train one.')
    if (followsOldProtoforms(sql, model.id))
      throw new UserError('The model is out of date, so its predictions would mislead. Update it first.')
    return {
      model,
      saved: weightsOf(sql, model.id),
      daughters: languagesOf(sql).filter(({ id }) => attestedOnly(node).witnesses.includes(id)),
    }
  })
  const gaps = (await predictionsFor(project, node, ids)).flatMap(({ set, own, best }) => {
    const protoform = (own ?? best)?.segments
    const languages = daughters
      .map(({ id }) => id)
      .filter((id) => !set.members.some(({ form }) => form.language === id))
    const status = own ? (own.draft ? 'draft' : 'accepted') : 'unreviewed proposal'
    return protoform && isReadable(protoform) && languages.length > 0
      ? [{ set, protoform, languages, status }]
      : []
  })
  const guesses: Word[][][] = []
  await Trainer.with(job, async (trainer) => {
    await trainer.call('load', { ...saved, device: 'cpu' })
    for (let start = 0; start < gaps.length; start += chunkSize) {
      job.progress('Predicting missing reflexes', start / gaps.length)
      const queries = gaps.slice(start, start + chunkSize).map(({ set, protoform, languages }) => ({
        protoform: nearestReading(
          protoform,
          evidenceOf(set.members, node).reflexes.map(({ segments }) => segments),
        ),
        languages,
      }))
      guesses.push(...(await trainer.call('guess', { queries, count: guessCount })))
    }
  })
  const orthographies = await project.read(orthographiesOf, [node.proto!, ...node.witnesses])
  const rows = daughters.flatMap(({ id, name }) =>
    gaps.flatMap(({ set, protoform, languages, status }, index) => {
      const [likeliest, ...others] =
        guesses[index]?.[languages.indexOf(id)]?.map((word) => write(word, orthographies.get(id))) ?? []
      return likeliest
        ? [
            [
              name,
              set.gloss,
              likeliest,
              others.join('; '),
              `*${write(protoform, orthographies.get(node.proto!))}`,
              status,
              set.code,
              model.name,
            ],
          ]
        : []
    }),
  )
  return [header, ...rows]
}
